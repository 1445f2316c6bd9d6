// The step in which the family lays its tiles and places the line, and then plays that circuit or puts it on a card.

import { html, image, rebuild, setText } from "../../../dom.js";
import { about, declaredSetting } from "../../../given.js";
import { newCardsTag, noteOnTag } from "../../../panels/cards.js";
import { mayEndGame } from "../../../panels/dialogs.js";
import { view } from "../../../view.js";
import { say } from "../../../words.js";
import { hasTiles, nameOf, showOwnGame } from "../appearance.js";
import { LINE_FIRST, markBagCircuitReplaceable } from "../bag-circuit.js";
import { saveCard } from "../cards.js";
import { EMPTY_LAYOUT, labelOf, placesBeforeLine, placesOf, randomLayout, toggleTile } from "../circuits.js";
import { dialog, element, onClick, runAction, sendCommands, showStatus } from "../panel.js";
import { Refusal } from "../refusal.js";
import { game, loadGame, updateGame } from "../storage/game.js";
import { offerUndo } from "../undo.js";
import { noteOnMissingTiles } from "../warnings.js";
import { icon } from "./terrains.js";
import { FACES, faceButton, placesOn } from "./tiles.js";

/** @typedef {import("../circuits.js").Layout} Layout */

/** Returns the layout that the step shows: the draft if there is one, or else the circuit in play. */
const shownLayout = () => game.draft ?? game.circuit ?? EMPTY_LAYOUT;

/**
 * Stores each change at once, so that the draft survives a change of step or a closed tab. A draft that equals the
 * circuit in play is dropped.
 * @param {(layout: Layout) => Layout} transform
 */
function editDraft(transform) {
  return updateGame(({ circuit }) => {
    const draft = transform(shownLayout());
    return { draft: JSON.stringify(draft) === JSON.stringify(circuit ?? EMPTY_LAYOUT) ? null : draft };
  });
}

/**
 * Replaces the whole draft, and offers to undo that.
 * @param {Layout} layout
 */
async function replaceLayout(layout) {
  const old = shownLayout();
  const { draft } = game;
  await editDraft(() => layout);
  if (draft?.laid.length) offerUndo("layout", old.laid.map(labelOf).join(" "), () => ({ draft }));
}

export function draw() {
  const layout = shownLayout();
  element("untaught").hidden = hasTiles();
  rebuild(element("lay"), layout, () =>
    FACES.map((each) => {
      const order = layout.laid.findIndex(({ tile, face }) => tile === each.tile && face === each.face) + 1;
      const button = faceButton(
        each,
        order > 0,
        () => editDraft((old) => toggleTile(old, each)),
        order ? String(order) : "",
      );
      return Object.assign(button, { disabled: !order && !placesOn(each).length });
    }),
  );
  rebuild(element("ring"), layout, () => {
    const first = placesBeforeLine(game.tiles, layout);
    let count = 0;
    return layout.laid.map((each) =>
      html(
        "li",
        {},
        labelOf(each),
        ...placesOn(each).map((terrain, place) =>
          placeButton(terrain, { tile: each.tile, place }, count, count++ === first),
        ),
      ),
    );
  });
  const names = placesOf(game.tiles, layout).map(nameOf);
  setText(
    element("line"),
    names.length ? say("own.circuit.line_between", { before: names.at(-1), after: names[0] }) : "",
  );
  setText(element("missing"), noteOnMissingTiles(layout));
  element("revert").hidden = !(game.draft && game.circuit);
  setText(element("tag"), view.bag ? noteOnTag() : "");
  for (const name of ["play", "card"]) element(name).disabled = !view.bag;
}

/**
 * @param {string} terrain
 * @param {Layout["line"]} line
 * @param {number} index
 * @param {boolean} isFirst
 */
function placeButton(terrain, line, index, isFirst) {
  const label = say("own.circuit.line_before", { place: index + 1, name: nameOf(terrain) });
  const onclick = () => runAction(() => editDraft(({ laid }) => ({ laid, line })));
  return html(
    "button",
    { "aria-label": label, "aria-pressed": isFirst, onclick },
    icon(terrain),
    isFirst && image("line"),
  );
}

/**
 * Returns the shown layout and its places, once every pending change is stored. It throws a Refusal if the circuit is
 * too short.
 */
async function playableLayout() {
  await loadGame();
  const layout = shownLayout();
  const places = placesOf(game.tiles, layout);
  if (places.length < about.min_places) throw new Refusal("short_circuit", { least: about.min_places });
  return { layout, places };
}

/**
 * Returns a list of one mode that uses a circuit, or an empty list if the bag's present mode already does.
 * @returns {string[]}
 */
function modeWithBoard() {
  const { modes } = declaredSetting("circuit");
  return modes.includes(view.bag?.settings.mode) ? [] : modes.slice(0, 1);
}

element("card-name").maxLength = about.own.file.MAX_NAME_CHARACTERS;
onClick("shuffle", () => replaceLayout(randomLayout(game.tiles)));
onClick("clear", () => replaceLayout(EMPTY_LAYOUT));
onClick("revert", () => replaceLayout(game.circuit ?? EMPTY_LAYOUT));
onClick("play", async () => {
  const { layout, places } = await playableLayout();
  const commands = [
    `set line ${LINE_FIRST}`,
    ...modeWithBoard().map((mode) => `set mode ${mode}`),
    `set circuit ${places.join(" ")}`,
  ];
  if (!(await mayEndGame())) return;
  markBagCircuitReplaceable();
  await updateGame(() => ({ circuit: layout, draft: null }));
  await showOwnGame();
  if (await sendCommands(...commands)) dialog.close();
});
onClick("card", async () => {
  const { layout, places } = await playableLayout();
  const [words, tag] = [`circuit=${places.join(",")} line=${LINE_FIRST} new_game`, newCardsTag()];
  if (!tag) return showStatus(say("cards.no_tag"), true);
  // The name is stored first, so that the guide can announce it.
  await saveCard(tag, words, element("card-name").value, layout);
  if (!(await sendCommands(`card ${tag} ${words}`))) return;
  element("card-name").value = "";
  showStatus(say("own.circuit.card_made"));
});
