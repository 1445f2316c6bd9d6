// Draws a flag at each gap where the line could be, while the bag asks where it is. The bag learns the line from taps
// of the places that follow it, so where the tokens have no tags, a click on a flag makes those taps.

import { tap, tokenFor } from "../bag/hands.js";
import { $, picture, rebuild, svg } from "../dom.js";
import { promptOf } from "../guide/announcements.js";
import { way } from "../ways.js";
import { INNER, PATH, at } from "./layout.js";

const flags = svg("g", { id: "gaps" });
$("tiles")?.after(flags);

/**
 * The gap that was clicked, and how many of the places after it have been tapped so far.
 * @type {{ gap: number, taps: number } | null}
 */
let chosenGap = null;
/** @type {import("../types.js").BagState} */
let bag;

/** @param {import("../types.js").ViewWithBag} view */
export function draw(view) {
  bag = view.bag;
  /** @type {{ kind: string, gaps?: number[] }} */
  const { kind, gaps = [] } = promptOf(bag);
  const count = bag.circuit.length;
  if (kind !== "ask_line") chosenGap = null;
  tapNextPlace();
  rebuild(flags, [gaps, count, way], () =>
    gaps.map((gap) => {
      const [x, y] = at(gap / count, (INNER + PATH) / 2);
      const size = Math.min(96, 1800 / count);
      const choose = () => {
        chosenGap = ["screen", "table"].includes(way) ? { gap, taps: promptOf(bag).taps } : null;
        tapNextPlace();
      };
      return svg(
        "g",
        { class: "gap", onclick: choose },
        svg("circle", { cx: x, cy: y, r: size / 2 }),
        picture("line", x, y, size * 0.8),
      );
    }),
  );
}

/**
 * Taps the token of the next place, but only once the bag has counted the previous tap. The bag's answer causes a draw,
 * which calls this again.
 */
function tapNextPlace() {
  if (!chosenGap || chosenGap.taps !== promptOf(bag).taps) return;
  tap(tokenFor(bag, bag.circuit[(chosenGap.gap + chosenGap.taps) % bag.circuit.length]));
  chosenGap.taps += 1;
}
