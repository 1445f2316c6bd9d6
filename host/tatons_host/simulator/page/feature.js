// What the page's core offers to a feature: a button in the menu, games to choose, and a way to serve another feature.
// A feature follows the bag through signals.js, and replaces the game's words and pictures through customisation.js.

import { $, html, image } from "./dom.js";
import "./parts.js"; // The core must subscribe before any feature does, because features read what it has drawn.
import { gameSources } from "./table/games.js";
import { say } from "./words.js";

/** @import { BagState, Game, Services } from "./types.js" */

/**
 * Adds a button to the grown-ups' menu.
 * @param {string} labelKey The catalogue's key for the button's label.
 * @param {string} picture The name of one of the project's pictures.
 * @param {() => void} open This is called once the menu has closed.
 */
export function addMenuButton(labelKey, picture, open) {
  const label = html("span", { "data-say": labelKey }, say(labelKey));
  $("watch")?.before(html("button", { onclick: () => open() }, image(picture), label));
}

/**
 * Adds games to the picture choice, after the bag's own modes.
 * @param {(bag: BagState) => Game[]} listGames This is called each time that the page is drawn.
 */
export function addGames(listGames) {
  gameSources.push(listGames);
}

/** @type {Partial<Services>} */
const services = {};

/**
 * Offers a function to the other features, which may not import this one.
 * @template {keyof Services} Name
 * @param {Name} name
 * @param {Services[Name]} implementation
 */
export function provideService(name, implementation) {
  services[name] = implementation;
}

/**
 * Returns the function that another feature has provided. Ask for it when it is needed, since features load in no set order.
 * @template {keyof Services} Name
 * @param {Name} name
 */
export function service(name) {
  const implementation = services[name];
  if (!implementation) throw new Error(`No feature provides ${name}.`);
  return implementation;
}
