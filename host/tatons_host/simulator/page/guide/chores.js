// Shows in pictures what the news asks the players to do on the table: move an elf, or put tokens back. The pictures
// stay when the guide has no room for the words, and a child who can neither hear nor read can follow them.

import { $, html, image } from "../dom.js";
import { playerPicture } from "../table/names.js";

/** @import { BagState } from "../types.js" */
/** @import { Announcement } from "./announcements.js" */
/** @typedef {{ pawn?: HTMLElement[], tokens?: HTMLElement[] }} Chores */

/** A heap of these stands for all the tokens. */
const SOME_TERRAINS = ["grass", "sand", "ice"];

const forwards = () => Object.assign(image("arrow"), { className: "arrow" });
const backwards = () => Object.assign(image("arrow"), { className: "arrow backwards" });

/** @param {string[]} terrains */
const heap = (terrains) => html("span", { class: "heap" }, ...terrains.map((terrain) => image(terrain)));

/** @param {HTMLElement} tokens */
const intoTheBag = (tokens) => [tokens, forwards(), image("cloth_bag")];

/**
 * Returns the pictures of what an announcement asks for.
 * @param {Announcement} announcement
 * @param {BagState} bag
 * @returns {Chores}
 */
export function choresFor({ kind, player, owner, terrain, terrains }, bag) {
  // In a relay, all the players move the first seat's elf.
  const elf = (/** @type {number} */ seat) => image(playerPicture(bag, bag.elves.length > 1 ? seat : 1));
  switch (kind) {
    case "hit":
      return { pawn: [elf(player), forwards(), html("b", {}, "1")] };
    case "elf_back":
      return { pawn: [html("b", {}, "1"), backwards(), elf(owner)], tokens: intoTheBag(image(terrain)) };
    case "miss":
    case "found":
      return { tokens: intoTheBag(image(terrain)) };
    case "tokens_back":
      return { tokens: intoTheBag(heap(SOME_TERRAINS)) };
    case "tokens_out":
      return { tokens: [heap(terrains), backwards(), image("cloth_bag")] };
    default:
      return {};
  }
}

/**
 * Shows the latest chore with a pawn, and the latest with tokens.
 * @param {{ kind: string, chores?: Chores }[]} news
 */
export function showChores(news) {
  const latest = /** @type {const} */ (["pawn", "tokens"]).flatMap((what) => {
    const item = news.findLast(({ chores }) => chores?.[what]);
    return item ? [html("span", { "data-chore": item.kind }, ...(item.chores?.[what] ?? []))] : [];
  });
  $("chores")?.replaceChildren(...latest);
}
