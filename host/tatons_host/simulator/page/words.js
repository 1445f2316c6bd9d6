// All that the page says, from words/LANGUAGE/page.toml, errors.toml and the names in common.toml.

import { customisation } from "./customisation.js";
import { remembered } from "./dom.js";
import { about, catalogues } from "./given.js";

const root = document.documentElement;
const BLANK = /\{(\w+)\}/g;

const find = (key) => key.split(".").reduce((part, name) => part?.[name], catalogues[root.lang]);

/** False for a key with no words, or with empty ones. */
export const canSay = (key) => typeof find(key) === "string" && find(key) !== "";

export function say(key, fields = {}) {
  const custom = customisation.text(key);
  if (custom !== undefined) return custom;
  const text = (canSay(key) ? find(key) : key).replace(/\} s\b/g, "}\u00a0s"); // A number keeps its unit.
  return text.replace(BLANK, (_, name) => fields[name]);
}

/** A later firmware's bag may name something that the catalogue lacks. */
const named = (key, name) => (canSay(`common.${key}`) ? say(`common.${key}`) : String(name));

export const terrainName = (terrain) => named(`terrains.${terrain}`, terrain);

export const terrainNames = (terrains) => terrains.map(terrainName).join(", ");

export const keyName = (terrain) => named(`keys.${about.keys[terrain].name}`, terrain);

export const cardName = (card) => named(card.startsWith("elf_") ? card.replace("elf_", "elves.") : `cards.${card}`, card);

export const settingName = (name) => named(`settings.${name}.name`, named(`actions.${name}`, name));

export const unit = (name) => named(`settings.${name}.unit`, "");

export function valueName(name, value) {
  if (Array.isArray(value)) return terrainNames(value);
  return named(`settings.${name}.values.${value}`, value + unit(name));
}

export const settingIs = (name, value) => say("setting_is", { setting: settingName(name), value: valueName(name, value) });

export const number = (value, options) => value.toLocaleString(root.lang, options);

/** An `error` event, or an error of the engine. A bag on another release may send no code, or an unknown one. */
export function sayError({ code, values = {}, message }) {
  if (!canSay(`errors.${code}`)) return say("errors.other", { text: message });
  const worded = (blank, value) => {
    if (value?.message) return sayError(value);
    return blank === "name" && canSay(`errors.names.${value}`) ? say(`errors.names.${value}`) : value;
  };
  return say(`errors.${code}`, Object.fromEntries(Object.entries(values).map(([blank, value]) => [blank, worded(blank, value)])));
}

const languages = Object.keys(catalogues);

export const nextLanguage = () => languages[(languages.indexOf(root.lang) + 1) % languages.length];

export const ownName = (language) => catalogues[language].language;

export function speak(language) {
  root.lang = language;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", say(node.dataset.label));
  }
  for (const node of document.querySelectorAll(".answer")) node.textContent = "";
}

const wanted = [remembered("language"), ...navigator.languages].map((name) => name?.slice(0, 2));
speak(wanted.find((name) => name in catalogues) ?? languages[0]);
