// Chooses what the table view shows beside the board, so that the board fills the screen whenever it must be copied.

import { isScreenAlone, way } from "../ways.js";
import { awaitsLine, isLaid } from "./layout.js";

/** @import { BagState, ViewWithBag } from "../types.js" */

/** @param {ViewWithBag} view */
export function draw({ bag, reader }) {
  document.body.classList.toggle("screen-alone", isScreenAlone({ reader }));
  document.body.dataset.stage = way === "table" ? contentAtTheTable(bag) : way === "phone" ? "star" : "";
}

/** @param {BagState} bag */
function contentAtTheTable(bag) {
  if (awaitsLine(bag) || bag.phase === "teach") return "row"; // The players need the board and the pictures at once.
  return isLaid(bag) || !bag.needs_reader ? "star" : "pictures";
}
