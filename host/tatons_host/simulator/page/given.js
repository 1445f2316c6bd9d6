// What document.py wrote into the page.

import { customisation } from "./customisation.js";

const given = JSON.parse(document.getElementById("given").textContent);

/** The firmware's tables: terrains, settings, keys, cards, faults. */
export const about = given.about;

/** Returns the firmware's declaration of a setting: its default, its choices and the modes that use it. */
export const declaredSetting = (name) => about.settings.find((setting) => setting.name === name);

/** The catalogue of each language. The first is the default. */
export const { catalogues } = given;

/** What Print and Build offer. */
export const { files } = given;

/** What only `tatons site` puts beside the page; null under `tatons play`. */
export const site = given.site;

const address = (text) => URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
const pictures = new Map(Object.entries(given.art).map(([name, text]) => [name, address(text)]));

export const ourArt = (name) => pictures.get(name) ?? pictures.get("bag");

export const art = (name) => customisation.picture(name) ?? ourArt(name);
