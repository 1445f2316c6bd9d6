// Counts, from the bag's events, which terrain was drawn when which was asked for. It lives only in memory.

/** @import { BagEvent } from "../../types.js" */

/**
 * One token that the bag has judged.
 * @typedef {object} Draw
 * @property {number | null} elf Who drew it. It is null for a simulated child, whose draws are not counted.
 * @property {boolean} isHit
 * @property {string} drawn
 * @property {string | null | undefined} asked It is null in a free choice, and undefined if an older bag did not say.
 */

/** @typedef {{ asked: string, drawn: string }} Answer */

export class Tally {
  /**
   * Draws that do not count are listed too, so that taking one back never removes another.
   * @type {Draw[]}
   */
  #draws = [];
  /** This goes up at each change. */
  revision = 0;

  /**
   * @param {BagEvent} event
   * @param {(seat: number) => number | null} childAt Returns the elf of the child in a seat, or null if no real one is.
   */
  hear({ event, player, terrain, target, kind }, childAt) {
    if (event === "hit" || event === "miss") {
      const isHit = event === "hit";
      const asked = /** @type {Draw["asked"]} */ (isHit && target !== null ? terrain : target);
      this.#draws.push({ elf: childAt(Number(player)), isHit, drawn: String(terrain), asked });
    } else if (event === "taken_back" && (kind === "hit" || kind === "miss")) {
      if (this.#draws.at(-1)?.drawn === terrain) this.#draws.pop();
    } else if (event === "undone") {
      // The rules' own undo cancels the last hit, even if misses have followed it.
      const lastHit = this.#draws.findLast(({ isHit }) => isHit);
      this.#draws = this.#draws.filter((draw) => draw !== lastHit);
    } else {
      return;
    }
    this.revision++;
  }

  clear() {
    this.#draws = [];
    this.revision++;
  }

  /**
   * Returns the counted draws of one elf, or of the whole table.
   * @param {number} [elf]
   * @returns {Answer[]}
   */
  answers(elf) {
    return this.#draws.flatMap(({ elf: drawer, asked, drawn }) =>
      drawer && asked && (!elf || drawer === elf) ? [{ asked, drawn }] : [],
    );
  }

  /** Returns whether a bag has reported a miss without saying what it had asked for. */
  hasGaps() {
    return this.#draws.some(({ asked }) => asked === undefined);
  }
}

/**
 * @param {Answer[]} answers
 * @param {string} asked
 * @param {string} drawn
 */
export const count = (answers, asked, drawn) =>
  answers.filter((answer) => answer.asked === asked && answer.drawn === drawn).length;

/**
 * Returns the pairs of terrains that were taken for each other, in either direction, with the most frequent first.
 * @param {Answer[]} answers
 * @param {string[]} terrains
 */
export const confusedPairs = (answers, terrains) =>
  terrains
    .flatMap((one, index) => terrains.slice(index + 1).map((other) => ({ one, other })))
    .map(({ one, other }) => ({ one, other, times: count(answers, one, other) + count(answers, other, one) }))
    .filter(({ times }) => times > 0)
    .sort((first, second) => second.times - first.times);
