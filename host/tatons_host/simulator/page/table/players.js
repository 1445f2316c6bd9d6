// The four elves, who stand at the corners of the board. Between games a child joins by touching one. During a game
// they show who is playing, and who holds the bag.

import { $, html, image, rebuild } from "../dom.js";
import { about } from "../given.js";
import { act } from "../link/link.js";
import { say } from "../words.js";
import { isBetweenGames } from "./layout.js";
import { elfName, elfOf } from "./names.js";

/** @param {import("../types.js").ViewWithBag} view */
export function draw({ bag, seats: simulatedChildren }) {
  const seated = Array.from({ length: bag.players }, (_, index) => elfOf(bag, index + 1));
  const mayJoin = isBetweenGames(bag);
  // The bag goes to nobody until the game begins, so the elves then show only whether they have joined.
  const holder = mayJoin ? null : elfOf(bag, bag.player);
  const elves = Array.from({ length: about.max_players }, (_, index) => ({
    elf: index + 1,
    isPlaying: seated.includes(index + 1),
    hasJoined: mayJoin && seated.includes(index + 1) && Boolean(bag.joined?.includes(index + 1)),
    holdsBag: holder === index + 1,
    isSimulated: Boolean(simulatedChildren[seated.indexOf(index + 1)]),
  }));
  const shown = elves.filter(({ isPlaying }) => isPlaying || mayJoin);
  rebuild($("players"), shown, () => shown.map(elfButton));
}

/** @param {{ elf: number, isPlaying: boolean, hasJoined: boolean, holdsBag: boolean, isSimulated: boolean }} state */
function elfButton({ elf, isPlaying, hasJoined, holdsBag, isSimulated }) {
  const notes = [holdsBag ? "table.holds" : isPlaying && "table.playing", isSimulated && "seats.simulated"];
  const attributes = {
    "data-elf": elf,
    class: isPlaying ? "playing" : "",
    "aria-current": holdsBag,
    "aria-label": [elfName(elf), ...notes.map((key) => key && say(key))].filter(Boolean).join(", "),
    onclick: () => act(`join ${elf}`),
  };
  return html(
    "button",
    attributes,
    image(`elf${elf}`),
    html("span", { class: "name" }, elfName(elf), isSimulated && html("small", {}, say("seats.simulated"))),
    (holdsBag || hasJoined) && html("span", { class: "mark" }, image(holdsBag ? "bag" : "right")),
  );
}
