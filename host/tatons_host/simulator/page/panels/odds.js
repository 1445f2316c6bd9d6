// The chance to win a relay at each turn length: a table, with a bar in each row.

import { $, html, rebuild, setText } from "../dom.js";
import { about } from "../given.js";
import { ask, control } from "../link/link.js";
import { playerName } from "../table/names.js";
import { number, say } from "../words.js";
import { childFields, showChild } from "./seats.js";

let view = null;
let asked = "";

/** The chart is for the first simulated child at the table, or else for the one that “Watch a game” would seat. */
const watched = () => view.seats.slice(0, view.bag.players).findIndex(Boolean);
const child = () => view.seats[watched()] ?? view.child;

export function draw(newest) {
  view = newest;
  const { bag } = view;
  $("odds").hidden = bag.ogre === null || !view.child;
  if ($("odds").hidden) return;
  const who = watched() < 0 ? say("odds.any_child") : say("odds.watched_child", { player: playerName(view.bag, watched() + 1), ...child() });
  setText($("odds-note"), [who, bag.settings.fair_play === "on" && say("odds.fair")].filter(Boolean).join(" "));
  rebuild($("odds-child"), null, () => childFields((changes) => control({ child: changes })));
  $("odds-child").hidden = watched() >= 0;
  showChild($("odds-child"), view.child);
  refresh();
}

/** One bar a request, so that the game never waits for the whole chart. */
async function refresh() {
  if (!$("settings").open || $("odds").hidden) return;
  const { ogre_gap, turn_seconds } = view.bag.settings;
  const given = { circuit: view.bag.circuit, tokens: view.bag.tokens, ogre_gap, child: child() };
  const question = JSON.stringify([given, turn_seconds, document.documentElement.lang]);
  if (question === asked) return;
  asked = question;
  $("odds-bars").setAttribute("aria-busy", true);
  const rows = [];
  for (const seconds of [...new Set([...about.turn_seconds, turn_seconds])].sort((one, other) => one - other)) {
    await new Promise((resolve) => setTimeout(resolve));
    const { value: win } = question === asked ? await ask("odds", { ...given, seconds }) : {};
    if (question !== asked) return;
    if (win === undefined) return (asked = "");
    rows.push(row({ seconds, win }, turn_seconds));
  }
  $("odds-bars").replaceChildren(...rows);
  $("odds-bars").removeAttribute("aria-busy");
}

function row({ seconds, win }, chosen) {
  const bar = html("span");
  bar.style.width = `${100 * win}%`;
  return html(
    "tr",
    { "aria-current": seconds === chosen },
    html("th", { scope: "row" }, say(seconds === chosen ? "odds.chosen" : "seconds", { seconds })),
    html("td", {}, html("span", { class: "bar" }, bar), html("span", {}, percent(win))),
  );
}

/** Rounding must not make a chance look like a certainty. */
function percent(win) {
  const shown = (share) => number(share, { style: "percent" });
  if (win > 0.99 && win < 1 - 1e-12) return `> ${shown(0.99)}`;
  return win > 0 && win < 0.01 ? `< ${shown(0.01)}` : shown(win);
}

$("open-settings").addEventListener("click", () => setTimeout(refresh)); // Once the dialog has opened.
