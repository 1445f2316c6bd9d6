// Where things are on the board, whose middle is (0, 0). Places run clockwise from the top.

import { terrainsInUse } from "../bag/tags.js";

export const OUTER = 492;
export const PATH = 345; // Pawns walk inside this, and the terrains lie outside it.
export const INNER = 262;
export const TILES = 8;

/** A point, so many turns clockwise from the top. */
export function at(turns, radius) {
  const angle = 2 * Math.PI * turns;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}

export function slice(from, to, inner, outer) {
  // In two halves, since one arc cannot be a whole ring, and would take the short way round.
  const arc = (radius, way, end) => [(from + to) / 2, end].map((turns) => `A${radius} ${radius} 0 0 ${way} ${at(turns, radius)}`).join(" ");
  return `M${at(from, outer)} ${arc(outer, 1, to)} L${at(to, inner)} ${arc(inner, 0, from)}Z`;
}

/** What the ring of tiles shows: a game's circuit, one being taught, or just the terrains. `line` is its gap, or null. */
export function ringOf(bag) {
  if (bag.phase === "teach") {
    const blanks = Math.max(TILES - bag.teaching.length, 1);
    const places = [...bag.teaching, ...Array(blanks).fill(null)];
    return { places, line: 0, pawns: false, lit: bag.teaching.length };
  }
  if (bag.circuit.length && !["enrol", "mend"].includes(bag.phase)) {
    // It is drawn as the tiles lie, from the mark, wherever the line is.
    const { circuit, line } = bag;
    const places = [...circuit.slice(-line), ...circuit.slice(0, -line)];
    const lit = line !== null && bag.phase !== "setup" ? (bag.target_place + line) % places.length : -1;
    return { places, line, pawns: line !== null, lit, face: { a: "A", b: "B" }[bag.face] };
  }
  const places = bag.turn_ms !== null && !bag.target && !bag.circuit.length ? Array(TILES).fill(null) : terrainsInUse(bag);
  return { places, line: null, pawns: false, lit: bag.target ? places.indexOf(bag.target) : -1 };
}

export const awaitsLine = (bag) => bag.prompt[0] === "ask_line";

export const secondsLeft = (bag) => Math.ceil(bag.left_ms / 1000);

/** Whether a child may join now, or choose another game without losing one. */
export const isBetweenGames = (bag) => (bag.phase === "ready" && !bag.started) || bag.phase === "over";

/** Whether the board shows where the tiles and the pawns go on the table. */
export const isLaid = (bag) => ["ready", "paused", "roll", "over"].includes(bag.phase) && ringOf(bag).pawns && !bag.offer;
