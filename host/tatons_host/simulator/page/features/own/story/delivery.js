// Gives the family's stories to the simulated bag. A real bag gets them over USB instead, in steps/story-shelf.js.

import { toBase64 } from "../../../base64.js";
import { site } from "../../../given.js";
import { ask } from "../../../link/link.js";
import { engineReported, engineStarting } from "../../../signals.js";
import { redraw } from "../../../view.js";
import { dialog } from "../panel.js";
import { game, gameChanged, loadGame } from "../storage/game.js";
import { checkStories, summaryOf } from "./stories.js";

/** @import { Story } from "../storage/stories.js" */

/**
 * Each story as the engine last received it, by its id.
 * @type {Map<string, Story>}
 */
const delivered = new Map();
/** @type {Promise<unknown>} */
let lastDelivery = Promise.resolve();

/** @param {Story} story */
const requestFor = ({ id, text, codebook, takes }) => ({
  id,
  text: text.normalize(),
  codebook: toBase64(codebook),
  takes: Object.fromEntries([...takes].map(([key, { frames }]) => [key, toBase64(frames)])),
});

/**
 * Returns the stories that can be played.
 * @returns {import("../../../types.js").StoryOnOffer[]}
 */
export const ownStories = () =>
  game.stories.flatMap((story) => {
    const { name, title, language = "", picture = null } = summaryOf(story) ?? {};
    return name && title && delivered.has(story.id) ? [{ name, title, language, picture }] : [];
  });

/**
 * Sends what has changed. Returns why a story could not be sent, by its id.
 * @returns {Promise<Map<string, string>>}
 */
export const deliverStories = () => (lastDelivery = lastDelivery.then(sendChanges, sendChanges));

async function sendChanges() {
  const problems = new Map();
  for (const id of delivered.keys()) {
    if (game.stories.some((story) => story.id === id)) continue;
    if (!(await ask("put_story", { id, text: "" })).problem) delivered.delete(id);
  }
  for (const story of game.stories.filter((each) => delivered.get(each.id) !== each)) {
    const { problem } = await ask("put_story", requestFor(story));
    delivered.delete(story.id);
    if (problem) problems.set(story.id, problem);
    else delivered.set(story.id, story);
  }
  await checkStories();
  if (game.stories.length) redraw();
  return problems;
}

// The bag in this page needs the stories before it boots, to go on with one that was being told before a reload.
engineStarting.subscribe(async () => {
  await loadGame();
  delivered.clear();
  for (const story of game.stories) delivered.set(story.id, story);
  return game.stories.map(requestFor);
});
engineReported.subscribe(({ log }) => {
  if (log && !site) delivered.clear(); // `tatons play` may have been started again since the last connection.
  if (log) deliverStories();
});
gameChanged.subscribe(() => void (dialog.open || deliverStories()));
