// Reads and writes the family's stories in a `.tatons` file. Each has a text file and, once a line of it is recorded,
// a voice pack. That pack only stores the recordings: the engine builds the one that a bag plays.

import { about } from "../../../given.js";
import { encodeUtf8 } from "../bytes.js";
import { Refusal } from "../refusal.js";
import { decodeText } from "../story/text-file.js";
import { NO_VOICE, readPack, writePack } from "../voice/pack.js";

/** @typedef {import("../bytes.js").Bytes} Bytes */
/**
 * @typedef {object} Story
 * @property {string} id Its name in the family's file, which stays the same when its title changes.
 * @property {string} text The text as it was typed, which may have mistakes.
 * @property {Bytes} codebook
 * @property {Map<string, import("../voice/pack.js").Take>} takes The recordings, by their words. A recording stays when
 *   its words leave the text, so that a slip in typing cannot erase it.
 */

const FILE = about.own.file;
const STORY_ID = new RegExp(`^${FILE.STORY_ID}$`);

/**
 * The whole file is written again after each key that is typed, so the pack of unchanged recordings is remembered.
 * @type {WeakMap<Story["takes"], Bytes>}
 */
const packs = new WeakMap();

/**
 * @param {string} text
 * @returns {Story}
 */
export function newStory(text) {
  const digits = crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
  return { id: `story_${digits}`, text, codebook: NO_VOICE.codebook, takes: new Map() };
}

/**
 * Returns the archive's entries for these stories, or throws a Refusal if they exceed a limit.
 * @param {Story[]} stories
 * @returns {[string, Bytes][]}
 */
export function entriesOf(stories) {
  if (stories.length > FILE.MAX_STORIES) throw new Refusal("many_stories", { limit: FILE.MAX_STORIES });
  return stories.flatMap((story) => {
    const text = encodeUtf8(story.text);
    if (text.length > FILE.MAX_STORY_BYTES) throw new Refusal("long_story", { limit: FILE.MAX_STORY_BYTES / 1000 });
    /** @type {[string, Bytes][]} */
    const entries = [[`${story.id}.txt`, text]];
    if (story.takes.size) entries.push([`${story.id}.pack`, recordingsOf(story)]);
    return entries;
  });
}

/** @param {Story} story */
function recordingsOf({ codebook, takes }) {
  const numbered = new Map([...takes.values()].map((take, index) => [String(index + 1), take]));
  const pack = packs.get(takes) ?? writePack({ ...NO_VOICE, codebook, takes: numbered }, "many_recordings");
  packs.set(takes, pack);
  return pack;
}

/**
 * Returns whether a description's list of stories is valid.
 * @param {unknown} ids
 */
export const areStoryIds = (ids) =>
  Array.isArray(ids) &&
  ids.length <= FILE.MAX_STORIES &&
  new Set(ids).size === ids.length &&
  ids.every((id) => typeof id === "string" && STORY_ID.test(id));

/**
 * @param {string} id
 * @param {(part: string, limit: number) => Promise<Bytes | null>} read Reads one entry of the archive.
 * @returns {Promise<Story>}
 */
export async function readStory(id, read) {
  const text = await read(`${id}.txt`, FILE.MAX_STORY_BYTES);
  if (!text) throw new Refusal("damaged_part", { part: `${id}.txt` });
  const pack = await read(`${id}.pack`, about.own.pack.max_bytes);
  const { codebook, takes } = pack ? readPack(pack, `${id}.pack`) : NO_VOICE;
  const byWords = new Map([...takes.values()].map((take) => [take.words, take]));
  return { id, text: decodeText(text), codebook, takes: byWords };
}
