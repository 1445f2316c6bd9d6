// Reads a story's text file, in whichever encoding its editor saved it.

import { about } from "../../../given.js";
import { readBytes } from "../bytes.js";
import { Refusal } from "../refusal.js";

const { MAX_STORY_BYTES } = about.own.file;
/** A word processor's file either starts as RTF does, or holds control characters. */
const NOT_PLAIN_TEXT = /^\{\\rtf|^%PDF|(?![\s\x1a\x1b\x7f-\x9f])\p{Cc}/u; // eslint-disable-line no-control-regex

/**
 * A browser has no detector of encodings. UTF-16 starts with a byte order mark, or has a zero in its first character.
 * @param {Uint8Array} bytes
 */
export function decodeText(bytes) {
  const [first, second] = bytes;
  const wide = first === 0xfe || first === 0 ? "utf-16be" : (first === 0xff || second === 0) && "utf-16le";
  if (wide) return new TextDecoder(wide).decode(bytes).replace(/[\0\ufeff]/g, ""); // This reads UTF-32 as well.
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * Returns the file's text with the line ends that a text box uses, or throws a Refusal.
 * @param {File} file
 */
export async function readStoryFile(file) {
  if (file.size > MAX_STORY_BYTES) throw new Refusal("long_story", { limit: MAX_STORY_BYTES / 1000 });
  const text = decodeText(await readBytes(file).catch(() => Promise.reject(new Refusal("not_plain_text"))));
  if (NOT_PLAIN_TEXT.test(text)) throw new Refusal("not_plain_text");
  return text.replace(/\r{0,2}\n|\r/g, "\n");
}
