// The ring of tiles, and the line.

import { customisation, customisationRevision } from "../customisation.js";
import { $, picture, rebuild, svg } from "../dom.js";
import { layoutSentences } from "../guide/announcements.js";
import { say, terrainNames } from "../words.js";
import { landscape } from "./landscape.js";
import { INNER, OUTER, PATH, TILES, at, awaitsLine, isLaid, ringOf, secondsLeft, slice } from "./layout.js";

const ROOMY_PLACES = 28; // With more, the pictures zigzag so as to stay large.
const MEDAL_RADIUS = 428; // The pictures lie in the foreground, and leave the trail in sight.

export function draw({ bag }) {
  const { places, line, lit, face } = ringOf(bag);
  const atTheLine = (node) => line !== null && svg("g", { transform: `rotate(${(360 * line) / places.length})` }, node);
  const laid = bag.face === "taught" && !["teach", "enrol", "mend"].includes(bag.phase) && ownTiles(places);
  rebuild($("tiles"), [places, line, face, laid], () => [
    svg("circle", { class: "shadow", r: OUTER + 3, cy: 11 }),
    svg("circle", { class: "glade", r: OUTER }),
    ...places.map((terrain, index) => ground(terrain, index, places.length)),
    places.length <= ROOMY_PLACES && landscape(places),
    ...tileEdges(places, laid),
    places.length > ROOMY_PLACES && thread(places),
    atTheLine(chequers()),
    ...places.map((terrain, index) => medal(terrain, index, places.length)),
    atTheLine(picture("line", 21, -INNER + 44, 78)),
    ...(face ? tileNumbers(face) : laid ? ownTileNumbers(laid, places.length) : []),
  ]);
  $("tiles").querySelectorAll(".place").forEach((node, index) => node.classList.toggle("lit", index === lit));
  $("board").classList.toggle("laid", isLaid(bag) || awaitsLine(bag) || bag.phase === "teach");
  $("board").setAttribute("aria-label", description(bag));
}

let lastOwnTiles = {};

/** Kept between draws, since finding them may be a search. */
function ownTiles(places) {
  const key = `${customisationRevision} ${places}`;
  if (lastOwnTiles.key !== key) lastOwnTiles = { key, tiles: customisation.tiles(places) };
  return lastOwnTiles.tiles;
}

function ground(terrain, index, count) {
  const [from, to] = [index / count, (index + 1) / count];
  const [x, y] = at((index + 0.5) / count, (INNER + PATH) / 2);
  return svg(
    "g",
    {},
    svg("path", { class: `ground ${terrain ?? "blank"}`, d: slice(from, to, PATH, OUTER) }),
    svg("path", { class: "ground path", d: slice(from, to, INNER, PATH) }),
    svg("circle", { class: "stepping-stone", cx: x, cy: y, r: Math.min(20, 560 / count) }),
  );
}

/** A family's own tiles; or eight, as equal as the count allows, and fewer if there are not eight places. */
function tileEdges(places, laid) {
  const count = places.length;
  const tiles = Math.min(TILES, count);
  const starts = laid ? laid.map(({ start }) => start) : Array.from({ length: tiles }, (_, tile) => Math.round((tile * count) / tiles));
  const edge = (start, tile) => slice(start / count, (starts[tile + 1] ?? starts[0] + count) / count, INNER, OUTER);
  return starts.map((start, tile) => svg("path", { class: "tile", d: edge(start, tile) }));
}

/** As they are printed on the tiles. */
const tileNumbers = (face) => Array.from({ length: TILES }, (_, tile) => tileNumber(face + (tile + 1), (tile + 0.5) / TILES));

/** As the family taught them. */
const ownTileNumbers = (laid, count) =>
  laid.map(({ start, label }, tile) => tileNumber(label, (start + (laid[tile + 1]?.start ?? laid[0].start + count)) / 2 / count));

function tileNumber(label, turns) {
  const [x, y] = at(turns, OUTER + 6);
  return svg("g", { class: "tile-number" }, svg("ellipse", { cx: x, cy: y, rx: 42, ry: 29 }), svg("text", { x, y: y + 15 }, label));
}

function spot(index, count) {
  const swing = count > ROOMY_PLACES ? 34 : 0;
  const radius = swing ? (PATH + OUTER) / 2 : MEDAL_RADIUS;
  return at((index + 0.5) / count, radius + (index % 2 ? swing : -swing));
}

/** Joins the pictures in their order, which a zigzag would leave in doubt. */
const thread = (places) =>
  svg("polygon", { class: "thread", points: places.map((_, index) => spot(index, places.length)).join(" ") });

function medal(terrain, index, count) {
  const size = count > ROOMY_PLACES ? Math.min(76, 3500 / count) : Math.min(108, 2250 / count);
  const [x, y] = spot(index, count);
  return svg(
    "g",
    { class: "place" },
    svg("circle", { class: "halo", cx: x, cy: y, r: size / 2 + 7 }),
    terrain ? picture(terrain, x, y, size) : svg("text", { x, y: y + size / 5, "font-size": size * 0.6 }, "?"),
  );
}

function chequers() {
  const half = 7;
  const across = { x1: 0, x2: 0, y1: -OUTER, y2: -INNER };
  return svg(
    "g",
    { class: "chequers" },
    svg("line", { ...across, class: "edge" }),
    svg("line", { ...across, class: "white" }),
    svg("line", { ...across, class: "black", transform: `translate(${-half / 2 - 1})` }),
    svg("line", { ...across, class: "black", transform: `translate(${half / 2 + 1})`, "stroke-dashoffset": 9 }),
  );
}

function description(bag) {
  const { places, pawns, lit } = ringOf(bag);
  if (bag.phase === "teach") return say("table.taught", { places: terrainNames(bag.teaching) });
  if (!pawns) return say("table.no_circuit");
  const ahead = [...places, ...places].slice(lit, lit + 4);
  return [
    say("table.circuit", { count: places.length }),
    ...layoutSentences(bag),
    lit >= 0 && say("table.ahead", { places: terrainNames(ahead) }),
    bag.left_ms !== null && say("table.left", { seconds: secondsLeft(bag) }),
  ]
    .filter(Boolean)
    .join(" ");
}
