// The big button: down for as long as a finger or a key is, and two holds for those who cannot hold.

import { $, setText } from "../dom.js";
import { repeats } from "../double-click.js";
import { about } from "../given.js";
import { play } from "../link/link.js";
import { say } from "../words.js";
import { isPushed, push } from "./hands.js";

const button = $("button");
const KEYS = [" ", "Enter"];
const AWAITING_A_PRESS = ["ready", "resume", "to_roll", "play_again", "asleep"];
let clickIsSpent = false; // The click that ends a touch or a key is no second press.

const release = () => push(false);

button.addEventListener("pointerdown", (event) => {
  clickIsSpent = true;
  if (event.button !== 0 || repeats(event)) return;
  button.setPointerCapture(event.pointerId);
  push(true);
});
button.addEventListener("lostpointercapture", release);
button.addEventListener("pointerup", release);
button.addEventListener("contextmenu", (event) => event.preventDefault());
button.addEventListener("keydown", (event) => {
  if (!KEYS.includes(event.key)) return;
  event.preventDefault();
  if (!event.repeat && !repeats(event)) push(true);
});
// Wherever the focus has gone by then: a token may be clicked while the key is down.
addEventListener("keyup", (event) => {
  if (!KEYS.includes(event.key) || !(isPushed() || event.target === button)) return;
  event.preventDefault();
  release();
});
for (const leaving of ["blur", "pagehide"]) addEventListener(leaving, release);
// A screen reader's click may come with no key and no pointer.
button.addEventListener("click", ({ detail }) => {
  if (!isPushed() && !(clickIsSpent && detail)) play("press");
  clickIsSpent = false;
});

$("short-hold").addEventListener("click", () => play(`hold ${about.short_hold}`));
$("long-hold").addEventListener("click", () => play(`hold ${about.long_hold}`));

export function draw(view) {
  button.classList.toggle("down", Boolean(view.button));
  button.toggleAttribute("data-repeats", ["setup", "cards"].includes(view.bag.phase)); // There presses step.
  document.body.classList.toggle("awaits-press", AWAITING_A_PRESS.includes(view.bag.prompt[0]));
  setText($("short-hold"), say("pod.hold", { seconds: about.short_hold }));
  setText($("long-hold"), say("pod.hold", { seconds: about.long_hold }));
}
