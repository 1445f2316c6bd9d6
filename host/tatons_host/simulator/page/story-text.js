// Shows a story's words and pictures, for the features that play stories and that write them.

import { about, art } from "./given.js";

/**
 * The parser reduces all quotes and spaces to their plain forms, so this puts the printer's back.
 * @param {string} words
 * @param {string} language
 */
export const typesetStory = (words, language) =>
  words
    .replace(/"([^"]*)"/g, language === "fr" ? "«\u00a0$1\u00a0»" : "“$1”")
    .replace(/ (?=[!?:;])/g, "\u00a0")
    .replaceAll("'", "’");

/**
 * Returns the address of a picture that a story names, or of the story card's if it names none that this page has.
 * @param {string | null | undefined} name
 * @returns {string}
 */
export const storyPicture = (name) => art(about.stories.pictures[name ?? ""]?.art ?? "card_story") ?? "";
