// A child is called by the elf that they joined with. The bag's events give only the seat, which `seats` translates.

import { say } from "../words.js";

/** @import { BagState } from "../types.js" */

/**
 * Returns the number of the elf in a seat. Both count from 1. A bag on an earlier release reports no seats.
 * @param {BagState | null | undefined} bag
 * @param {number} seat
 */
export const elfOf = (bag, seat) => bag?.seats?.[seat - 1] ?? seat;

/**
 * Returns an elf's name with a capital, as befits the name of a person.
 * @param {number} elf
 */
export function elfName(elf) {
  const name = say(`common.elves.${elf}`);
  return name[0].toUpperCase() + name.slice(1);
}

/**
 * @param {BagState | null | undefined} bag
 * @param {number} seat
 */
export const playerName = (bag, seat) => elfName(elfOf(bag, seat));

/**
 * Returns the name of the picture of the elf in a seat.
 * @param {BagState} bag
 * @param {number} seat
 */
export const playerPicture = (bag, seat) => `elf${elfOf(bag, seat)}`;
