// The programmer's side: the clock, the faults, and a box for any step.

import { tap } from "../bag/hands.js";
import { spare } from "../bag/tags.js";
import { $, answer, download, html, rebuild, setText } from "../dom.js";
import { about } from "../given.js";
import { ask, control, play } from "../link/link.js";
import { problemReported } from "../signals.js";
import { forgetVoice } from "../sound/language.js";
import { number, say, sayError } from "../words.js";
import { sure } from "./dialogs.js";

let view = null;
let problem = "";
let volts = null;

export function draw(newest) {
  view = newest;
  $("pause").setAttribute("aria-pressed", view.paused);
  $("latch").disabled = view.latch;
  $("nudge").disabled = !view.paused;
  rebuild($("speed"), null, () => about.speeds.map((value) => html("option", { value }, `× ${number(value)}`)));
  if ($("speed").value !== String(view.speed)) $("speed").value = view.speed;
  rebuild($("faults"), null, () => Object.entries(about.faults).map(faultRow));
  for (const node of $("faults").querySelectorAll("[role=switch]")) {
    node.setAttribute("aria-checked", view.faults.includes(node.dataset.fault));
  }
  if (view.volts !== volts) $("volts").value = volts = view.volts;
  showVolts();
  answer($("recording-note"), say(`bench.recording_${view.recording ?? "runs"}`), Boolean(view.recording));
  showAnswer();
}

const showVolts = () => setText($("volts-value"), `${number($("volts").valueAsNumber, { minimumFractionDigits: 2 })} V`);

export function tick({ clock, led }) {
  if (led !== undefined) $("led").classList.toggle("on", led);
  if (clock !== undefined) $("clock").textContent = `${(clock / 1000).toFixed(clock % 1000 ? 3 : 0)} s`;
}

function showAnswer() {
  answer($("step-answer"), problem || (view.failure ? sayError(view.failure.cause) : ""), true);
  $("step").setAttribute("aria-invalid", Boolean(problem));
}

/** A switch if the fault lasts until it is cured, and a plain button if it happens once. */
function faultRow([name, cure]) {
  const id = `fault-${name}`;
  const button = html("button", { "data-fault": name, "aria-describedby": id }, name);
  if (cure) button.setAttribute("role", "switch");
  button.addEventListener("click", () => play(`fault ${button.getAttribute("aria-checked") === "true" ? cure : name}`));
  return html("li", {}, button, html("span", { id }, say(`faults.${name}`)));
}

/** Steps such as `blank` put another bag in the place of this one. */
async function playTyped(text) {
  const { value: replaces, problem } = await ask("replaces_bag", { text });
  if (problem) return { problem };
  return replaces && !(await sure("replace_bag")) ? { cancelled: true } : play(text);
}

for (const button of document.querySelectorAll("[data-steps]")) {
  button.addEventListener("click", () => playTyped(button.dataset.steps));
}
problemReported.subscribe(() => (problem = ""));
$("language").addEventListener("click", () => (problem = ""));
$("spare").addEventListener("click", () => tap(spare(view.bag)));
$("restart").addEventListener("click", async () => {
  if (!(await sure("replace_bag"))) return;
  await control({ restart: true });
  forgetVoice();
});
$("pause").addEventListener("click", () => control({ paused: !view.paused }));
$("nudge").addEventListener("click", () => control({ nudge: true }));
$("speed").addEventListener("change", () => control({ speed: Number($("speed").value) }));
$("volts").addEventListener("input", showVolts);
$("volts").addEventListener("change", () => play(`volts ${$("volts").value}`));
$("recording").addEventListener("click", async () => {
  const { value } = await ask("recording");
  if (value) download("game.scenario", value);
});
$("step-names").append(...about.steps.map((value) => html("option", { value })));
$("step-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const typed = $("step").value;
  const played = await playTyped(typed);
  problem = played.problem ?? "";
  if (!problem && !played.cancelled && $("step").value === typed) $("step").value = "";
  showAnswer();
});
