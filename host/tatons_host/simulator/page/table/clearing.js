// The middle of the board: what is wanted, the time left, the die, and the tokens that are out.

import { cardPicture } from "../bag/deck.js";
import { $, picture, rebuild, svg } from "../dom.js";
import { promptOf } from "../guide/announcements.js";
import { cardName, keyName, say, terrainName } from "../words.js";
import { secondsLeft } from "./layout.js";
import { playerName, playerPicture } from "./names.js";

const MIDDLE = -52;
const DIAL = 112;

export function draw({ bag, switched_off: off }) {
  const out = bag.on_table.map((uid) => bag.tokens[uid]).filter(Boolean);
  const timed = !off && ["search", "paused"].includes(bag.phase) && bag.left_ms !== null;
  const [name, caption] = off ? ["bag", say("clearing.off")] : subject(bag);
  const left = timed && secondsLeft(bag);
  const { kind, result } = promptOf(bag);
  const rolled = !off && (kind === "ready" || result === "caught") ? bag.die : 0;
  const middle = () =>
    name ? picture(name, 0, MIDDLE, 186) : svg("text", { class: "seconds", y: MIDDLE + 36 }, timed ? String(left) : "?");
  rebuild($("clearing"), [name, caption, out, left, bag.turn_ms, rolled, bag.phase], () => [
    svg("circle", { class: "plate", cy: MIDDLE, r: DIAL }),
    timed && dial((1000 * left) / bag.turn_ms),
    !off && bag.phase === "over" && bag.result === "won" && confetti(),
    rolled ? die(rolled) : middle(),
    timed && name && badge(left),
    svg("text", { class: caption.length > 14 ? "caption long" : "caption", y: 116 }, caption),
    found(out),
  ]);
}

/** The picture in the middle, and the words under it. */
function subject(bag) {
  const { kind, result, winner, terrain, key, card } = promptOf(bag);
  const player = playerName(bag, bag.player);
  const wanted = terrain && [terrain, terrainName(terrain)];
  const subjects = {
    asleep: ["bag", say("clearing.asleep")],
    play_again: result === "caught" ? ["ogre", say("clearing.caught")] : [playerPicture(bag, winner || 1), say("clearing.won")],
    to_roll: ["ogre", say("clearing.roll")],
    ask_line: ["line", say("clearing.line")],
    ready: [playerPicture(bag, bag.player), player],
    no_reader: ["bag", say("clearing.paused")],
    resume: [bag.target, say("clearing.paused")],
    timing: [null, player],
    recall: [null, player],
    keys: key && [key, keyName(key)],
  };
  if (card) return [cardPicture(card), cardName(card)];
  return subjects[kind] || wanted || ["bag", say("clearing.setup")];
}

function found(terrains) {
  const step = Math.min(58, 210 / Math.max(1, terrains.length - 1));
  const token = (terrain, index) => picture(terrain, (index - (terrains.length - 1) / 2) * step, 170, 54);
  return svg("g", { class: "found" }, ...terrains.map(token));
}

const dial = (share) =>
  svg("circle", {
    class: "dial",
    r: DIAL - 8,
    pathLength: 1,
    "stroke-dasharray": `${share} 1`,
    transform: `translate(0 ${MIDDLE}) rotate(-90)`,
  });

const badge = (seconds) =>
  svg(
    "g",
    { class: "badge", transform: "translate(128 18)" },
    svg("circle", { r: 42 }),
    svg("text", { y: 14 }, String(seconds)),
  );

function die(face) {
  const pips = Array.from({ length: face }, (_, pip) => (pip - (face - 1) / 2) * (face === 2 ? 72 : 44));
  return svg(
    "g",
    { class: "die" },
    svg("rect", { x: -82, y: MIDDLE - 82, width: 164, height: 164, rx: 32 }),
    ...pips.map((offset) => svg("circle", { cx: offset, cy: MIDDLE - offset, r: 21 })),
  );
}

function confetti() {
  const colours = ["#e8483a", "#ffc62e", "#2ba3d8", "#8a5cd0", "#4cae3f"];
  const bits = Array.from({ length: 22 }, (_, bit) => {
    const transform = `rotate(${bit * 11.5 - 121}) translate(0 ${-132 - ((bit * 23) % 52)}) rotate(${bit * 67})`;
    return svg("rect", { width: 20, height: 11, rx: 3, fill: colours[bit % colours.length], transform });
  });
  return svg("g", { transform: `translate(0 ${MIDDLE})` }, svg("g", { class: "confetti" }, ...bits));
}
