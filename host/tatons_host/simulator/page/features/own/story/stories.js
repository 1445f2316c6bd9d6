// Knows which of the family's stories is open in the dialog, and what the engine's parser has said of each.

import { remembered } from "../../../dom.js";
import { ask } from "../../../link/link.js";
import { redraw } from "../../../view.js";
import { say } from "../../../words.js";
import { game } from "../storage/game.js";

/** @import { Story } from "../storage/stories.js" */
/** @import { Game } from "../storage/file.js" */
/**
 * @typedef {object} Line One thing to record.
 * @property {string} key The name under which its recording is kept: its words, and who says them.
 * @property {string} words
 * @property {boolean} ogre
 */
/**
 * @typedef {object} Summary What the parser says of a text. tatons_host/story/pack.py has the fields.
 * @property {{ line: number, message: string, code: string, values: object }[]} mistakes
 * @property {string | null} name The name of its pack on a bag, or null if it has mistakes.
 * @property {string | null} title
 * @property {string} language
 * @property {string | null} picture
 * @property {Line[]} lines
 * @property {number} paths
 * @property {number} play_seconds
 * @property {number} speech_seconds
 */

/** A text is parsed once the typing has paused for this long. */
const TYPING_PAUSE_MS = 400;

let openId = remembered("story_open");
/**
 * The latest summary of each story, with the text from which it was made.
 * @type {Map<string, { text: string, summary: Summary }>}
 */
const checks = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @returns {Story | undefined} */
export const openStory = () => game.stories.find(({ id }) => id === openId) ?? game.stories[0];

/** @param {string} id */
export function chooseStory(id) {
  openId = id;
  remembered("story_open", id);
}

/**
 * Returns the edit that changes one story. It changes nothing if another tab has deleted that story.
 * @param {string} id
 * @param {(story: Story) => Partial<Story>} change
 * @returns {(game: Game) => Partial<Game>}
 */
export const withStory =
  (id, change) =>
  ({ stories }) => ({ stories: stories.map((story) => (story.id === id ? { ...story, ...change(story) } : story)) });

/**
 * Returns the latest summary, which lags behind the text while someone types.
 * @param {Story} story
 */
export const summaryOf = ({ id }) => checks.get(id)?.summary;

/** @param {Story} story */
export const titleOf = (story) => summaryOf(story)?.title ?? say("own.write.untitled");

/**
 * A bag knows a story by its title, so it cannot hold two that have the same.
 * @param {Story} story
 */
export function sharesTitle(story) {
  const name = summaryOf(story)?.name;
  return Boolean(name) && game.stories.some((other) => other.id !== story.id && summaryOf(other)?.name === name);
}

/**
 * @param {string} text
 * @returns {Promise<{ value?: Summary, problem?: string }>}
 */
export const parse = (text) => ask("check_story", { text: text.normalize() });

/** Parses each text that has changed. Returns why the engine could not, or "". */
export async function checkStories() {
  for (const { id, text } of game.stories) {
    if (checks.get(id)?.text === text) continue;
    const { value, problem } = await parse(text);
    if (!value) return problem ?? "";
    checks.set(id, { text, summary: value });
  }
  return "";
}

export function checkStoriesSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => checkStories().then(redraw), TYPING_PAUSE_MS);
}
