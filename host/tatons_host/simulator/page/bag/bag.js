// What the bag's mouth shows: the tokens, open or blind. Set-up needs tokens that can be seen.

import { $, remembered } from "../dom.js";
import { awaitsLine } from "../table/layout.js";
import * as blind from "./blind-bag.js";
import * as open from "./open-bag.js";
import { hasSet } from "./tags.js";

const SEEING = ["setup", "enrol", "teach", "mend"];
const PARTS = { open, blind };
const BOXES = { open: ["open-bag"], blind: ["blind-bag", "memo"] };


function shown(bag) {
  const chosen = $("hem").querySelector(":checked").value;
  return chosen === "blind" && (!hasSet(bag) || SEEING.includes(bag.phase) || awaitsLine(bag)) ? "open" : chosen;
}

export const isBlind = (bag) => shown(bag) === "blind";

export const hear = blind.hear;

export function draw(view) {
  const way = shown(view.bag);
  const hadFocus = $("mouth").contains(document.activeElement);
  for (const [name, boxes] of Object.entries(BOXES)) boxes.forEach((id) => ($(id).hidden = name !== way));
  PARTS[way].draw(view);
  const box = $(BOXES[way][0]);
  if (hadFocus && !box.contains(document.activeElement)) (box.querySelector("button") ?? $("button")).focus({ preventScroll: true });
}

$("hem").querySelector(`[value=${remembered("tokens") === "blind" ? "blind" : "open"}]`).checked = true;
$("hem").addEventListener("change", ({ target }) => remembered("tokens", target.value));

for (const box of [$("mouth"), $("pictures")]) {
  box.addEventListener("keydown", (event) => {
    const grid = event.target.parentNode;
    const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (stride) event.preventDefault();
    grid.children[[...grid.children].indexOf(event.target) + stride]?.focus();
  });
}
