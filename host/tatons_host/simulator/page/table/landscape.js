// The landscape of the printed tiles, fitted to a ring of any number of places.

import { customisation } from "../customisation.js";
import { svg } from "../dom.js";
import { art } from "../given.js";
import { INNER, OUTER, PATH, at, slice } from "./layout.js";

// A terrain's picture, land_TERRAIN, is drawn in mm as a place at the bottom of the printed ring.
const PICTURE_BOX = { x: -50, y: 137.5, width: 100, height: 100 };
// At this scale the trail runs under the pawns. Plain ground fills the rim, where the tokens' pictures lie.
const SCALE = 1.85;
// The picture is as wide as a place of face A, and its middle stands alone as a place of face B.
const PLACES_A = 16;
const PLACES_B = 24;

/**
 * Returns the landscape of every place. A place that is wider than the picture repeats it. A terrain for which the
 * family has its own picture gets none, since ours would show something else.
 * @param {(string | null)[]} places
 */
export function landscape(places) {
  const repeats = Math.ceil(PLACES_A / places.length);
  const pieces = repeats * places.length;
  const squeeze = (pieces < 20 ? PLACES_A : PLACES_B) / pieces;
  // Each piece is a hair too wide, so that no seam shows between two.
  const [from, to] = [0.5 - 0.505 / pieces, 0.5 + 0.505 / pieces];
  /** @type {(terrain: string, piece: number) => Element} */
  const drawPiece = (terrain, piece) =>
    svg(
      "g",
      { transform: `rotate(${180 + (360 * (piece + 0.5)) / pieces})`, "clip-path": "url(#landscape-piece)" },
      svg("path", { class: "sky", d: slice(from, to, INNER, PATH) }),
      svg("path", { class: terrain, d: slice(from, to, PATH, OUTER) }),
      svg("image", { href: art(`land_${terrain}`), ...PICTURE_BOX, transform: `scale(${SCALE * squeeze} ${SCALE})` }),
    );
  return svg(
    "g",
    { class: "landscape" },
    svg("clipPath", { id: "landscape-piece" }, svg("path", { d: slice(from, to, INNER, OUTER) })),
    ...Array.from({ length: pieces }, (_, piece) => {
      const terrain = places[Math.floor(piece / repeats)];
      return terrain && !customisation.picture(terrain) && drawPiece(terrain, piece);
    }),
    ...places.map((_, index) =>
      svg("path", { class: "border", d: `M${at(index / places.length, INNER)} L${at(index / places.length, OUTER)}` }),
    ),
  );
}
