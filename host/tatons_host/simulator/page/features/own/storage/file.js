// Reads and writes a family's game as a `.tatons` file. The browser stores the same bytes. docs/own-game.md has the
// format.

import { about, declaredSetting } from "../../../given.js";
import { encodeUtf8 } from "../bytes.js";
import { Refusal } from "../refusal.js";
import { NO_VOICE, readPack, writePack } from "../voice/pack.js";
import { areStoryIds, entriesOf, readStory } from "./stories.js";
import { unzip, zip } from "./zip.js";

/** @typedef {import("../bytes.js").Bytes} Bytes */
/** @typedef {{ name: string, player?: number, terrain?: string }} Phrase */
/** @typedef {import("../circuits.js").Layout} Layout */
/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string} words The card's commands, as the bag stores them. A tag that is given other words is a new card.
 * @property {Layout | null} circuit
 */
/**
 * @typedef {object} Game
 * @property {Record<string, string>} names The family's name for each terrain.
 * @property {Record<string, Bytes>} pictures A JPEG file for each terrain.
 * @property {string[][][]} tiles The terrains, indexed as tiles[tile][face][place]. A face that is not taught is empty.
 * @property {Layout | null} circuit The tiles in play.
 * @property {Layout | null} draft Tiles that are being laid, and are not in play yet.
 * @property {Record<string, Card>} cards The cards, by UID.
 * @property {import("../voice/pack.js").Voice} voice
 * @property {string | null} chosenVoice A value of the bag's `voice` setting. If it is null, the setting is left alone.
 * @property {import("./stories.js").Story[]} stories
 */

const FILE = about.own.file;
/** @type {string[]} */
export const TERRAINS = about.terrains;
/**
 * The phrases, in the order in which they are recorded.
 * @type {Phrase[]}
 */
export const PHRASES = about.own.phrases;
export const MAX_FACE_PLACES = Math.floor(about.max_places / about.own.tiles);
/** @type {Game} */
export const EMPTY_GAME = {
  names: {},
  pictures: {},
  tiles: Array(about.own.tiles).fill([[], []]),
  circuit: null,
  draft: null,
  cards: {},
  voice: NO_VOICE,
  chosenVoice: null,
  stories: [],
};
/** @type {string[]} */
const VOICES = declaredSetting("voice").choices;

/**
 * Puts a name on one line, and removes control characters, including those that could reverse the text around it.
 * @param {string} name
 */
export const cleanName = (name) => name.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, " ").trim();

/**
 * @param {Game} game
 * @param {string} terrain
 */
export const isTerrainCustomised = ({ names, pictures }, terrain) => Boolean(names[terrain] || pictures[terrain]);

/**
 * Returns the game's voice pack, or null if nothing is recorded. The built-in phrases about a customised terrain would
 * describe the wrong thing, so each that is not yet recorded borrows the take of the terrain's name.
 * @param {Game} game
 */
export function packOf(game) {
  const takes = new Map(game.voice.takes);
  for (const { name, terrain = "" } of PHRASES) {
    const take = takes.get(terrain);
    if (take && isTerrainCustomised(game, terrain) && !takes.has(name)) takes.set(name, take);
  }
  return takes.size ? writePack({ ...game.voice, takes }) : null;
}

/** @param {Game} game */
export function writeFile(game) {
  const { names, pictures, tiles, circuit, draft, cards, chosenVoice, stories } = game;
  const optional = {
    circuit,
    draft,
    cards: Object.keys(cards).length ? cards : null,
    voice: chosenVoice,
    stories: stories.length ? stories.map(({ id }) => id) : null,
  };
  const description = encodeUtf8(
    JSON.stringify({ version: FILE.VERSION, names, tiles, ...optional }, (_, value) => value ?? undefined),
  );
  if (description.length > FILE.MAX_DESCRIPTION_BYTES) throw new Refusal("many_cards");
  const files = new Map([[FILE.DESCRIPTION, description], ...entriesOf(stories)]);
  for (const terrain of TERRAINS) if (pictures[terrain]) files.set(`${terrain}.jpg`, pictures[terrain]);
  const pack = packOf(game);
  return zip(pack ? files.set(FILE.VOICE, pack) : files);
}

/**
 * Reads a `.tatons` file, or throws a Refusal that says what is wrong with it.
 * @param {Bytes} bytes
 * @returns {Promise<Game>}
 */
export async function readFile(bytes) {
  const read = unzip(bytes, FILE.MAX_ENTRIES);
  const description = await read(FILE.DESCRIPTION, FILE.MAX_DESCRIPTION_BYTES);
  if (!description) throw new Refusal("not_ours");
  const { storyIds, ...parsed } = parseDescription(description);
  /** @type {Game["pictures"]} */
  const pictures = {};
  for (const terrain of TERRAINS) {
    const picture = await read(`${terrain}.jpg`, FILE.MAX_PICTURE_BYTES);
    if (picture) pictures[terrain] = picture;
  }
  const pack = await read(FILE.VOICE, about.own.pack.max_bytes);
  const voice = pack ? readPack(pack) : NO_VOICE;
  // The takes that `packOf` borrowed are dropped, so that they do not pass for recordings of those phrases.
  for (const { name, terrain } of PHRASES) {
    if (terrain && name !== terrain && voice.takes.get(name) === voice.takes.get(terrain)) voice.takes.delete(name);
  }
  const stories = await Promise.all(storyIds.map((id) => readStory(id, read)));
  return { ...parsed, pictures, voice, stories };
}

/**
 * Parses and validates the JSON file in the archive.
 * @param {Bytes} bytes
 */
function parseDescription(bytes) {
  let json;
  try {
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    json = null;
  }
  const { version, names, tiles } = json ?? {};
  if (!(Number.isInteger(version) && version > 0)) throw new Refusal("damaged_part", { part: FILE.DESCRIPTION });
  if (version > FILE.VERSION) throw new Refusal("later", { version });
  /** @param {[string, unknown]} entry */
  const isName = ([terrain, name]) =>
    TERRAINS.includes(terrain) && typeof name === "string" && [...name].length <= FILE.MAX_NAME_CHARACTERS;
  if (names?.constructor !== Object || !Object.entries(names).every(isName))
    throw new Refusal("names", { limit: FILE.MAX_NAME_CHARACTERS });
  /** @param {unknown} face */
  const isFace = (face) =>
    Array.isArray(face) && face.length <= MAX_FACE_PLACES && face.every((place) => TERRAINS.includes(place));
  /** @param {unknown} tile */
  const isTile = (tile) => Array.isArray(tile) && tile.length === 2 && tile.every(isFace);
  if (!(Array.isArray(tiles) && tiles.length === about.own.tiles && tiles.every(isTile))) {
    throw new Refusal("tiles", { count: about.own.tiles, limit: MAX_FACE_PLACES });
  }
  return {
    names: Object.fromEntries(Object.entries(names).map(([terrain, name]) => [terrain, cleanName(name)])),
    tiles,
    ...parseOptionalParts(json),
  };
}

/**
 * Validates the parts that a description may leave out.
 * @param {any} given
 * @returns {Pick<Game, "circuit" | "draft" | "cards" | "chosenVoice"> & { storyIds: string[] }}
 */
function parseOptionalParts({ circuit, draft, cards, voice = null, stories = [] }) {
  requireValid(areStoryIds(stories));
  requireValid(voice === null || VOICES.includes(voice));
  requireValid((cards ?? {}).constructor === Object);
  const listed = Object.entries(cards ?? {}).map(([uid, card]) => {
    const { name, words } = card ?? {};
    requireValid(
      /^[0-9a-f]+$/.test(uid) &&
        typeof words === "string" &&
        typeof name === "string" &&
        [...name].length <= FILE.MAX_NAME_CHARACTERS,
    );
    return [uid, { name: cleanName(name), words, circuit: parseLayout(card.circuit) }];
  });
  return {
    circuit: parseLayout(circuit),
    draft: parseLayout(draft),
    cards: Object.fromEntries(listed),
    chosenVoice: voice,
    storyIds: stories,
  };
}

/**
 * @param {any} json
 * @returns {Layout | null}
 */
function parseLayout(json) {
  if (json === undefined || json === null) return null;
  /**
   * @param {any} value
   * @param {number} count
   */
  const isIndex = (value, count) => Number.isInteger(value) && value >= 0 && value < count;
  const { laid, line } = json;
  requireValid(
    Array.isArray(laid) && laid.every((each) => isIndex(each?.tile, about.own.tiles) && isIndex(each.face, 2)),
  );
  requireValid(isIndex(line?.tile, about.own.tiles) && isIndex(line.place, MAX_FACE_PLACES));
  /** @type {Layout["laid"]} */
  const tiles = laid.map((/** @type {any} */ { tile, face }) => ({ tile, face }));
  requireValid(new Set(tiles.map(({ tile }) => tile)).size === tiles.length);
  return { laid: tiles, line: { tile: line.tile, place: line.place } };
}

/** @param {boolean} isValid */
function requireValid(isValid) {
  if (!isValid) throw new Refusal("damaged_part", { part: FILE.DESCRIPTION });
}
