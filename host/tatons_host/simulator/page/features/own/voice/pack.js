// Reads and writes a voice pack. docs/voice.md has the format.

import { fromBase64 } from "../../../base64.js";
import { about } from "../../../given.js";
import { concatBytes, crc32, decodeUtf8, encodeUtf8, readUint, uintBytes } from "../bytes.js";
import { Refusal } from "../refusal.js";

/** @typedef {import("../bytes.js").Bytes} Bytes */
/** @typedef {{ words: string, frames: Bytes }} Take One encoded recording. Two phrases may share the same object. */
/** @typedef {{ language: string, codebook: Bytes, takes: Map<string, Take> }} Voice */

const PACK = about.own.pack;
const CODEBOOK = fromBase64(PACK.codebook);
const LANGUAGES = Object.keys(about.own.words);
const [CRC_OFFSET, LANGUAGE_OFFSET, INDEX_LENGTH_OFFSET, CODEBOOK_OFFSET] = [8, 12, 14, 16];
const INDEX_OFFSET = CODEBOOK_OFFSET + CODEBOOK.length;

/** @type {Voice} */
export const NO_VOICE = { language: LANGUAGES[0], codebook: CODEBOOK, takes: new Map() };

/**
 * Returns the length of these takes in seconds. A take that is shared counts once.
 * @param {Iterable<Take>} takes
 */
export function secondsOf(takes) {
  const bytes = [...new Set(takes)].reduce((sum, { frames }) => sum + frames.length, 0);
  return ((bytes / PACK.frame_bytes) * PACK.frame_samples) / about.speaker.rate;
}

/**
 * @param {Voice} voice
 * @param {string} [refusal] The key of the Refusal to throw if the takes do not fit.
 */
export function writePack({ language, codebook, takes }, refusal = "no_room") {
  const noRoom = new Refusal(refusal, { limit: PACK.max_seconds });
  if (secondsOf(takes.values()) > PACK.max_seconds) throw noRoom;
  const body = [
    encodeUtf8(`${JSON.stringify(Object.fromEntries([...takes].map(([name, { words }]) => [name, words])))}\n`),
  ];
  const offsets = new Map();
  let [lines, end] = ["\n", body[0].length];
  for (const [name, take] of takes) {
    if (!offsets.has(take)) {
      offsets.set(take, end);
      body.push(take.frames);
      end += take.frames.length;
    }
    lines += `${name} ${offsets.get(take)} ${take.frames.length / PACK.frame_bytes}\n`;
  }
  const index = encodeUtf8(lines);
  const checksummed = concatBytes([encodeUtf8(language), uintBytes(index.length, 2), codebook, index, ...body]);
  if (index.length > PACK.max_index_bytes || LANGUAGE_OFFSET + checksummed.length > PACK.max_bytes) throw noRoom;
  return concatBytes([encodeUtf8(PACK.magic), uintBytes(crc32(checksummed), 4), checksummed]);
}

/**
 * Returns the pack's CRC as text, which tells one pack from another, or "" if there is no pack.
 * @param {Bytes | null} pack
 */
export const checksumOf = (pack) => (pack ? String(readUint(pack, CRC_OFFSET, 4)) : "");

/**
 * @param {Bytes} pack
 * @param {string} [part] The pack's name in the family's file.
 * @returns {Voice}
 */
export function readPack(pack, part = about.own.file.VOICE) {
  const damaged = new Refusal("damaged_part", { part });
  if (
    decodeUtf8(pack.subarray(0, CRC_OFFSET)) !== PACK.magic ||
    checksumOf(pack) !== String(crc32(pack.subarray(LANGUAGE_OFFSET)))
  )
    throw damaged;
  const bodyOffset = INDEX_OFFSET + readUint(pack, INDEX_LENGTH_OFFSET, 2);
  const body = pack.subarray(bodyOffset);
  const words = parseWords(body);
  const [takes, shared] = [new Map(), new Map()];
  for (const line of decodeUtf8(pack.subarray(INDEX_OFFSET, bodyOffset)).split("\n").filter(Boolean)) {
    const [, name, offset, count] = /^(\S+) (\d+) ([1-9]\d*)$/.exec(line) ?? [];
    const end = Number(offset) + Number(count) * PACK.frame_bytes;
    if (!(end <= body.length)) throw damaged;
    const take = {
      words: typeof words[name] === "string" ? words[name] : "",
      frames: body.subarray(Number(offset), end),
    };
    const key = `${offset} ${count} ${take.words}`;
    takes.set(name, shared.get(key) ?? shared.set(key, take).get(key));
  }
  if (!takes.size) throw damaged;
  const language =
    LANGUAGES.find((each) => each === decodeUtf8(pack.subarray(LANGUAGE_OFFSET, INDEX_LENGTH_OFFSET))) ?? LANGUAGES[0];
  return { language, codebook: pack.subarray(CODEBOOK_OFFSET, INDEX_OFFSET), takes };
}

/**
 * Returns the words of each phrase, from the JSON line that begins the pack's body. The bag never reads that line, so a
 * pack in which it is damaged is still accepted.
 * @param {Bytes} body
 */
function parseWords(body) {
  try {
    return Object(JSON.parse(decodeUtf8(body.subarray(0, body.indexOf(10)))));
  } catch {
    return {};
  }
}
