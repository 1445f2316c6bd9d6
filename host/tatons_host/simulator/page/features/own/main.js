// Lets a family use its own terrains, tiles, voice and stories. Buttons in the menu open one dialog, with a step for
// each part.
//
// storage/ holds the family's game, and steps/ edits it. appearance.js shows it in the page, while bag-circuit.js,
// voice/delivery.js and story/delivery.js send it to the bag.

import { setCustomisation } from "../../customisation.js";
import { $, html, rebuild, setText } from "../../dom.js";
import { addMenuButton, provideService } from "../../feature.js";
import { viewChanged } from "../../signals.js";
import { preview } from "../../sound/voice.js";
import { redraw, view } from "../../view.js";
import { say } from "../../words.js";
import { customPicture, customText, hasTiles, isGameCustomised, isOwnGameShown } from "./appearance.js";
import { customTiles, recogniseCircuits, syncCircuit } from "./bag-circuit.js";
import { cardName, saveCardName } from "./cards.js";
import { dialog, element, isGameUnderWay, onClick, runAction } from "./panel.js";
import * as circuit from "./steps/circuit.js";
import * as file from "./steps/file.js";
import * as recorder from "./steps/recorder.js";
import * as lines from "./steps/story-lines.js";
import * as shelf from "./steps/story-shelf.js";
import * as write from "./steps/story-text.js";
import * as terrains from "./steps/terrains.js";
import * as tiles from "./steps/tiles.js";
import * as voice from "./steps/voice.js";
import { game, isUnsaved, loadGame, pack, storageState } from "./storage/game.js";
import { deliverStories, ownStories } from "./story/delivery.js";
import { chooseStory, openStory, titleOf } from "./story/stories.js";
import { toggleOwnGame } from "./switching.js";
import { drawUndo } from "./undo.js";
import { syncVoice } from "./voice/delivery.js";
import { noteOnWaitingCircuit, warnings } from "./warnings.js";

/**
 * The dialog's steps. `next` returns true if the step has moved on within itself, and so stays open.
 * @type {Record<string, { draw?(): void, enter?(): void, next?(): boolean, drop?(files: File[]): unknown }>}
 */
const STEPS = { stickers: {}, terrains, tiles, circuit, voice, write, lines, shelf, file };
/** The dialog shows the steps of one topic at a time, in this order. */
const TOPICS = {
  game: ["stickers", "terrains", "tiles", "circuit", "voice", "file"],
  stories: ["write", "lines", "shelf", "file"],
};

/** @type {keyof typeof TOPICS} */
let topic = "game";
let currentStep = TOPICS[topic][0];

function releaseDevices() {
  recorder.leave();
  terrains.leave();
  preview(null);
}

/** @param {string} wanted */
function goToStep(wanted) {
  releaseDevices();
  currentStep = wanted;
  STEPS[currentStep].enter?.();
  dialog.scrollTop = 0;
}

/** @param {string} wanted */
async function open(wanted) {
  await loadGame();
  topic = TOPICS.game.includes(wanted) ? "game" : "stories";
  dialog.dataset.topic = topic;
  goToStep(storageState === "unread" ? "file" : wanted);
  dialog.showModal();
  await runAction(recogniseCircuits);
}

function draw() {
  const [waiting, warningText] = [noteOnWaitingCircuit(), warnings().join(" ")];
  // During a game the board needs the room, so the other warnings wait.
  const notice = isGameUnderWay()
    ? view.bag?.phase !== "search" && waiting
    : warningText && `${warningText} ${say("own.warning.where")}`;
  setText(element("notice"), notice || "");
  syncVoice();
  syncCircuit();
  if (!dialog.open) return;
  setText(element("title"), say(topic === "game" ? "own.title" : "own.stories_title"));
  element("warning").hidden = topic !== "game";
  setText(element("warning"), `${isGameUnderWay() ? waiting : ""} ${warningText}`.trim());
  drawUndo(currentStep);
  rebuild(element("steps"), [topic, currentStep], () =>
    TOPICS[topic].map((name) =>
      html(
        "button",
        { "aria-pressed": name === currentStep, onclick: () => runAction(() => goToStep(name)) },
        say(`own.${name}.title`),
      ),
    ),
  );
  for (const name in STEPS) element(`step-${name}`).hidden = name !== currentStep;
  element("swap").hidden = topic !== "game" || !(isGameCustomised() || pack);
  setText(element("swap"), say(isOwnGameShown ? "own.show_ours" : "own.show_mine"));
  element("offer").hidden = !isUnsaved();
  setText(element("offer-text"), say(storageState === "unkept" ? "own.file.unkept" : "own.file.offer"));
  drawStoryChoice();
  STEPS[currentStep].draw?.();
}

function drawStoryChoice() {
  element("story-row").hidden = game.stories.length < 2 || !["write", "lines"].includes(currentStep);
  const titles = game.stories.map((story) => [story.id, titleOf(story)]);
  rebuild(element("story"), titles, () => titles.map(([value, title]) => html("option", { value }, title)));
  if (element("story").value !== openStory()?.id) element("story").value = openStory()?.id;
}

addMenuButton("own.door", "circuit", () =>
  open(hasTiles() ? "circuit" : isGameCustomised() ? "terrains" : TOPICS.game[0]),
);
addMenuButton("own.voice_door", "card_voice", () => open("voice"));
addMenuButton("own.write.door", "card_story", () => open("write"));
addMenuButton("own.shelf.door", "bag", () => open("shelf"));
provideService("ownStories", ownStories);
viewChanged.subscribe(draw);
setCustomisation({ text: customText, picture: customPicture, tiles: customTiles, cardName, saveCardName });
$("guide-text")?.append(html("p", { id: "own-notice" }));

onClick("swap", toggleOwnGame);
for (const button of dialog.querySelectorAll("[data-next]")) {
  button.addEventListener("click", () =>
    runAction(() => {
      if (STEPS[currentStep].next?.()) dialog.scrollTop = 0;
      else goToStep(TOPICS[topic][TOPICS[topic].indexOf(currentStep) + 1]);
    }),
  );
}
element("story").addEventListener("change", () => {
  chooseStory(element("story").value);
  goToStep(currentStep);
});
dialog.addEventListener("close", () => {
  releaseDevices();
  deliverStories();
  syncCircuit(true);
  redraw();
});
document.addEventListener("visibilitychange", () => (document.hidden ? releaseDevices() : dialog.open && redraw()));
dialog.addEventListener("dragover", (event) => event.preventDefault());
dialog.addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  if (files[0].name.toLowerCase().endsWith(file.EXTENSION) || !STEPS[currentStep].drop) goToStep("file");
  STEPS[currentStep].drop?.(files);
});

loadGame();
