// The choice of games, as pictures.

/** @import { BagState, Game } from "../types.js" */

/** @type {((bag: BagState) => Game[])[]} */
export const gameSources = [];
