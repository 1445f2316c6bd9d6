// Turns the bag's announcements into sentences. The bag decides what the players are told, and the page only looks up
// the words.

import { describe } from "../bag/deck.js";
import { about, catalogues } from "../given.js";
import { elfName, playerName } from "../table/names.js";
import { view } from "../view.js";
import { isScreenAlone } from "../ways.js";
import { canSay, cardName, say, settingIs, settingName, terrainName, terrainNames } from "../words.js";

/** @import { BagState } from "../types.js" */

/**
 * These kinds are left out of the layout once the game has begun, because the board shows them and a phone has no room
 * to repeat them.
 */
const SHOWN_BY_THE_BOARD = ["circuit", "line_mark", "line"];

/** @typedef {{ priority: string, kind: string, [value: string]: any }} Announcement */

/**
 * Names the values of an announcement, which the link sends as a list. A kind from a later firmware, which this page
 * does not know, gets no values.
 * @param {any[]} announcement
 * @returns {Announcement}
 */
export function parseAnnouncement([priority, kind, ...values]) {
  /** @type {string[]} */
  const names = about.announcements[kind] ?? [];
  return { ...Object.fromEntries(names.map((name, index) => [name, values[index]])), priority, kind };
}

/**
 * Returns what the bag is waiting for. The status gives a prompt without a priority, so an empty one is added.
 * @param {BagState} bag
 */
export const promptOf = (bag) => parseAnnouncement(["", ...bag.prompt]);

/**
 * Returns an announcement's sentence, or "" if it needs no words. The catalogue has one of three things under
 * `news.KIND`: a single sentence; a sentence for each possible first value; or `some` and `none`, chosen by whether the
 * first value is set. A sentence under `on_screen.KIND` replaces it where there is no pawn or token to move.
 * @param {Announcement} announcement
 * @param {BagState | null | undefined} bag
 * @returns {string}
 */
export function sentenceFor(announcement, bag) {
  const firstValue = announcement[about.announcements[announcement.kind]?.[0]];
  const isReplaced = isScreenAlone(view) && announcement.kind in catalogues[document.documentElement.lang].on_screen;
  const key = ["", `.${firstValue}`, firstValue ? ".some" : ".none"]
    .map((suffix) => `${isReplaced ? "on_screen" : "news"}.${announcement.kind}${suffix}`)
    .find(canSay);
  if (!key) return "";
  const [form, terrain, number] = announcement.place ?? [];
  const text = say(key, {
    ...announcement,
    player: announcement.player && playerName(bag, announcement.player),
    owner: announcement.owner && playerName(bag, announcement.owner),
    elf: announcement.elf && elfName(announcement.elf),
    terrain: announcement.terrain && terrainName(announcement.terrain),
    feel: announcement.kind === "feel" && say(`feel.${announcement.terrain}`),
    before: announcement.before && terrainName(announcement.before),
    terrains: announcement.terrains && terrainNames(announcement.terrains),
    place: form && say(`place.${form}`, { terrain: terrainName(terrain), number }),
    names: announcement.names?.map(settingName).join(", "),
    card: announcement.card
      ? cardName(announcement.card)
      : announcement.words
        ? describe(announcement.words).name
        : say("cards.own"),
  });
  const changes = Object.entries(announcement.settings ?? {}).map(([name, value]) => `${settingIs(name, value)}.`);
  return [text, ...changes.sort()].join(" ");
}

/**
 * Returns the sentences that say where the tiles, the line and the pawns go on the table.
 * @param {BagState} bag
 */
export const layoutSentences = (bag) =>
  bag.layout
    .map(parseAnnouncement)
    .filter(({ kind }) => !(bag.started && SHOWN_BY_THE_BOARD.includes(kind)))
    .map((announcement) => sentenceFor(announcement, bag))
    .filter(Boolean);
