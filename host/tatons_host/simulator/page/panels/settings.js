// The form of settings, made from the firmware's declarations. Each change is a `set` command.

import { chosenTerrains } from "../bag/tags.js";
import { $, answer, html, image, rebuild } from "../dom.js";
import { about } from "../given.js";
import { command } from "../link/link.js";
import { canSay, say, settingIs, settingName, terrainName, unit, valueName } from "../words.js";
import { mayEndGame, sure } from "./dialogs.js";
import { numberBox, showNumber } from "./numbers.js";

const MOST_RADIOS = 6;
// A list of terrains has its own editor.
export const DECLARED = about.settings.filter((setting) => !Array.isArray(setting.default));

let bag = null;
let changing = 0; // While a choice is on its way to the bag, the form keeps showing it.

export const report = (text, bad) => answer($("settings-answer"), text, bad);

export function draw(view) {
  bag = view.bag;
  rebuild($("game-fields"), null, () => DECLARED.filter((setting) => setting.of_the_game).map(field));
  rebuild($("pod-fields"), null, () => DECLARED.filter((setting) => !setting.of_the_game).map(field));
  if (!changing) DECLARED.forEach(show);
}

function show({ name, modes }) {
  const node = $(`setting-${name}`);
  const value = bag.settings[name];
  node.hidden = value === undefined || Boolean(modes.length && !modes.includes(bag.settings.mode));
  const radios = [...node.querySelectorAll("[type=radio]")];
  for (const radio of radios) radio.checked = radio.value === String(value);
  for (const tick of node.querySelectorAll("[type=checkbox]")) tick.checked = chosenTerrains(value).includes(tick.value);
  const box = node.querySelector("[type=number]");
  if (box) showNumber(box, radios.some(({ checked }) => checked) ? "" : value);
  node.querySelector(".waits").hidden = !bag.waiting.includes(name);
}

/** Sends a command, and says in the dialog what came of it: `done`, or what that makes of the answer. True if the bag took it. */
export async function send(text, done) {
  const { value, problem } = await command(text);
  report(problem ?? (typeof done === "function" ? done(value) : done), Boolean(problem));
  return Boolean(value);
}

/** The bag answers with the value that the game uses, or null if it uses none. */
function confirmation({ name, of_the_game }, value, used) {
  const change = settingIs(name, value);
  if (used === null) return say("settings.unused", { change });
  if (used !== undefined && String(used) !== String(value)) return say("settings.adjusted", { change, used: valueName(name, used) });
  return say(of_the_game ? "settings.changed_game" : "settings.changed", { change });
}

async function change(setting, value) {
  const { name, of_the_game } = setting;
  changing += 1;
  report("");
  if (!of_the_game || (await mayEndGame())) {
    await send(`set ${name} ${[value].flat().join(" ")}`, ({ in_effect }) => confirmation(setting, value, in_effect));
  }
  changing -= 1;
  if (!changing) DECLARED.forEach(show);
}

/** A setting's few values, and its range if that is too long to list. */
function valuesOf({ choices, numbers }) {
  const [low, high] = numbers ?? [1, 0];
  if (high - low >= MOST_RADIOS) return { listed: choices, range: numbers };
  return { listed: [...choices, ...Array.from({ length: high - low + 1 }, (_, up) => low + up)], range: null };
}

/** Any terrains can be chosen, by their pictures. */
function terrainChoice(setting, id) {
  const [min] = setting.numbers;
  const onchange = ({ target }) => {
    const chosen = [...$("terrain-choice").querySelectorAll(":checked")].map(({ value }) => value);
    if (chosen.length >= min) return change(setting, chosen);
    target.checked = true;
    report(say("settings.too_few_terrains", { min }), true);
  };
  const tick = (value) => html("label", {}, image(value), html("input", { type: "checkbox", value, onchange }), terrainName(value));
  return html("span", { id: "terrain-choice", role: "group", "aria-labelledby": `${id}-name` }, ...about.terrains.map(tick));
}

function valueChoice(setting, id) {
  const { name } = setting;
  const { listed, range } = valuesOf(setting);
  const radio = (value) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name, value, onchange: () => change(setting, value) }),
      html("span", {}, valueName(name, value)),
    );
  const box = range && numberBox(name, settingName(name), range, (value) => change(setting, value), (why) => report(why, true));
  box?.setAttribute("aria-labelledby", `${id}-name`);
  return html(
    "span",
    { class: "row" },
    listed.length > 0 && html("span", { class: "choices", role: "radiogroup", "aria-labelledby": `${id}-name` }, ...listed.map(radio)),
    box && html("span", {}, box, unit(name)),
  );
}

function field(setting) {
  const { name } = setting;
  const id = `setting-${name}`;
  const elf = name.match(/^player(\d)_/)?.[1];
  return html(
    "div",
    { id, class: "field" },
    html("span", { id: `${id}-name` }, elf && image(`elf${elf}`), settingName(name)),
    name === "terrains" ? terrainChoice(setting, id) : valueChoice(setting, id),
    html("p", { class: "note waits" }, say("settings.waits")),
    canSay(`notes.${name}`) && html("p", { class: "note" }, say(`notes.${name}`)),
  );
}

const dialog = $("settings");
$("open-settings").addEventListener("click", () => {
  report(""); // Not on closing, since an answer may come after that.
  dialog.showModal();
});
$("new-game").addEventListener("click", async () => (await mayEndGame()) && (await send("new_game")) && dialog.close());
$("enrol").addEventListener("click", async () => (await send("enrol")) && dialog.close());
$("defaults").addEventListener("click", async () => (await sure("defaults")) && send("defaults", say("news.defaults")));
