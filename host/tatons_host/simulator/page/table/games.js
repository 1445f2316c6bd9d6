// The choice of games, as pictures. Between games, a row shows as many as fit, and a dialog holds them all. During a
// game the row gives way to one button, which opens that dialog.

import { $, html, rebuild } from "../dom.js";
import { art, declaredSetting } from "../given.js";
import { act } from "../link/link.js";
import { mayEndGame } from "../panels/dialogs.js";
import { redraw } from "../view.js";
import { isScreenAlone } from "../ways.js";
import { say, valueName } from "../words.js";
import { isBetweenGames } from "./layout.js";

/** @import { BagState, Game, ViewWithBag } from "../types.js" */

/** This mode only keeps the time and rolls the die for a game on the table, so the screen alone cannot play it. */
const TIMER = "timer";
/** This mode is not offered by itself, because a feature offers each story. */
const STORY = "story";

/**
 * The features' lists of games.
 * @type {((bag: BagState) => Game[])[]}
 */
export const gameSources = [];

const row = /** @type {HTMLElement} */ ($("games"));
const dialog = /** @type {HTMLDialogElement} */ ($("game-choice"));
/** @type {Game[]} */
let games = [];
let columnCount = 1;

/** @param {ViewWithBag} view */
export function draw(view) {
  games = listGames(view);
  const isChoosing = isBetweenGames(view.bag);
  document.body.classList.toggle("choosing", isChoosing);
  rebuild(row, [games, columnCount], () =>
    games.length <= columnCount ? games.map(gameButton) : [...firstFew(columnCount - 1).map(gameButton), moreButton()],
  );
  rebuild($("all-games"), games, () => games.map(gameButton));
  $("open-games")?.querySelector("img")?.setAttribute("src", games.find(isChosen)?.picture ?? "");
}

/** @param {Game} game */
const isChosen = (game) => game.isChosen;

/** @param {ViewWithBag} view */
function listGames(view) {
  const { bag } = view;
  /** @type {string[]} */
  const modes = declaredSetting("mode").choices;
  /** @type {(mode: string) => Game} */
  const asGame = (mode) => ({
    id: mode,
    name: valueName("mode", mode),
    picture: art(mode === TIMER ? "sandglass" : `card_${mode}`) ?? "",
    isChosen: bag.mode === mode,
    start: () => act(`set mode ${mode}`),
  });
  return [
    ...modes.filter((mode) => ![TIMER, STORY].includes(mode)).map(asGame),
    ...gameSources.flatMap((list) => list(bag)),
    ...(isScreenAlone(view) && bag.mode !== TIMER ? [] : [asGame(TIMER)]),
  ];
}

/**
 * Returns the first games, among which the chosen one always has a place.
 * @param {number} count
 */
function firstFew(count) {
  const chosenIndex = games.findIndex(isChosen);
  return chosenIndex < count ? games.slice(0, count) : [...games.slice(0, Math.max(count - 1, 0)), games[chosenIndex]];
}

/** @param {Game} game */
function gameButton({ id, name, picture, isChosen }) {
  const onclick = async () => {
    if (!(await mayEndGame())) return;
    dialog.close();
    games.find((game) => game.id === id)?.start();
  };
  return html(
    "button",
    { class: "game", "data-game": id, "aria-pressed": isChosen, "aria-label": name, onclick },
    html("img", { src: picture, alt: "", draggable: false }),
    html("small", {}, name),
  );
}

const openDialog = () => dialog.showModal();

const moreButton = () =>
  html(
    "button",
    { class: "game", "aria-haspopup": "dialog", "aria-label": say("games.more"), onclick: openDialog },
    html("span", { class: "more", "aria-hidden": true }),
    html("small", {}, say("games.more")),
  );

$("open-games")?.addEventListener("click", openDialog);
new ResizeObserver(() => {
  if (!row.clientWidth) return;
  columnCount = getComputedStyle(row).gridTemplateColumns.split(" ").length;
  queueMicrotask(redraw);
}).observe(row);
