// Who sits in each seat: a person, or a simulated child with a pace and an accuracy.

import { $, html, rebuild, setText } from "../dom.js";
import { about } from "../given.js";
import { control } from "../link/link.js";
import { playerName } from "../table/names.js";
import { say } from "../words.js";
import { maySeatChildren } from "./dialogs.js";
import { numberBox, showNumber } from "./numbers.js";
import { report } from "./settings.js";

let watching = false;

export function draw({ bag, seats }) {
  const playing = seats.slice(0, bag.players);
  watching = playing.every(Boolean);
  setText($("watch").querySelector("span"), say(watching ? "take_over" : "watch"));
  rebuild($("seat-fields"), [bag.seats, playing.map(Boolean)], () => playing.map((child, index) => row(child, index, playerName(bag, index + 1))));
  playing.forEach((child, index) => showChild($("seat-fields").children[index], child));
}

/** The two numbers that make a child. */
export function childFields(onChange) {
  return Object.entries(about.child_limits).map(([name, range]) => {
    const change = (value) => (report(""), onChange({ [name]: value }));
    const box = numberBox(name, say(`seats.${name}_name`), range, change, (why) => report(why, true));
    return html("label", {}, box, " ", say(`seats.${name}`));
  });
}

export function showChild(node, child) {
  for (const box of node.querySelectorAll("[type=number]")) showNumber(box, child[box.name]);
}

function row(child, index, name) {
  const seat = (changes) => control({ seat: [index, changes] });
  const onchange = async () => {
    if (box.checked) box.checked = await maySeatChildren();
    seat(box.checked ? {} : null);
  };
  const box = html("input", { type: "checkbox", onchange });
  box.checked = Boolean(child);
  return html(
    "div",
    { class: "row seat", role: "group", "aria-label": name },
    html("label", {}, box, " ", name),
    ...(child ? childFields(seat) : []),
  );
}

$("watch").addEventListener("click", async () => {
  if (watching) control({ watch: false });
  else if (await maySeatChildren()) control({ watch: true });
});
