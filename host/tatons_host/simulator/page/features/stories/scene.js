// Shows the words and pictures of a story in place of the board, so that it can be played with no sound.

import { $, html, image, rebuild } from "../../dom.js";
import { art } from "../../given.js";
import { storyPicture, typesetStory } from "../../story-text.js";
import { say, terrainName } from "../../words.js";

/** @import { BagReport, BagState } from "../../types.js" */
/** @typedef {{ words: string, ogre: boolean }} StoryLine */
/**
 * @typedef {object} ToldStory The `story` field of a bag's status.
 * @property {string} name
 * @property {string} title
 * @property {string} language
 * @property {{ picture: string | null, lines: StoryLine[] }[]} scenes Those told since the last right token.
 * @property {StoryLine | null} answer The story's answer to the last wrong token.
 */

/** In the other phases the bag is being set up, and the page shows that. */
const TELLING_PHASES = ["ready", "search", "paused", "over"];
/** The words shrink through these sizes until they fit. Then the lines run on, and only then do they scroll. */
const TEXT_SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5];

const [section, told, wanted] = ["scene", "scene-told", "scene-wanted"].map((id) => /** @type {HTMLElement} */ ($(id)));
/** These count the tellings and the wrong tokens, so that a screen reader hears even the same words again. */
let [tellings, misses] = [0, 0];

/**
 * @param {any} bag
 * @returns {ToldStory | null}
 */
export const storyOf = (bag) => bag?.story ?? null;

/** @param {BagReport} report */
export function hear({ events }) {
  if (events.some(({ event }) => event === "scene")) tellings++;
  if (events.some(({ event }) => event === "miss")) misses++;
}

/**
 * @param {BagState | null | undefined} bag
 * @param {string | null | undefined} cover The picture that stands for the whole story.
 */
export function draw(bag, cover) {
  const story = bag && TELLING_PHASES.includes(bag.phase) ? storyOf(bag) : null;
  document.body.classList.toggle("storytelling", Boolean(story));
  section.hidden = !story;
  if (!bag || !story) return;
  const { language, scenes, answer } = story;
  const title = typesetStory(story.title, language);
  section.ariaLabel = title;
  let [isNewText, isNewNeed] = [false, false];
  rebuild(told, [title, scenes, cover, tellings], () => {
    isNewText = true;
    if (!scenes.length) return [passage(cover, [html("h2", { lang: language }, title)])];
    return passagesOf(scenes, cover).map(({ picture, lines }) =>
      passage(
        picture,
        lines.map((line) => spoken(line, language)),
      ),
    );
  });
  rebuild(wanted, [bag.phase, bag.target, answer, misses], () => {
    isNewNeed = true;
    return describeWanted(bag, answer, language);
  });
  if (isNewText) told.scrollTop = 0;
  if (isNewText || isNewNeed) fit();
}

/**
 * Joins each scene to the one before it if it has the same picture, or none. A scene that says nothing is left out.
 * @param {ToldStory["scenes"]} scenes
 * @param {string | null | undefined} cover
 */
function passagesOf(scenes, cover) {
  /** @type {{ picture: string | null | undefined, lines: StoryLine[] }[]} */
  const passages = [];
  for (const { picture, lines } of scenes.filter((each) => each.lines.length)) {
    const last = passages.at(-1);
    if (last && (picture ?? last.picture) === last.picture) last.lines.push(...lines);
    else passages.push({ picture: picture ?? cover, lines: [...lines] });
  }
  return passages;
}

/**
 * @param {string | null | undefined} picture
 * @param {HTMLElement[]} lines
 */
const passage = (picture, lines) =>
  html("div", { class: "passage" }, html("img", { src: storyPicture(picture), alt: "" }), html("div", {}, ...lines));

/**
 * @param {StoryLine} line
 * @param {string} language
 */
const spoken = ({ words, ogre }, language) =>
  html(
    "p",
    { class: ogre ? "ogre" : "" },
    ogre && image("ogre", say("stories.ogre_says")),
    html("span", { lang: language }, typesetStory(words, language)),
  );

/**
 * Shows the token to find. After a wrong one, it adds the story's answer and a hint on how the right one feels.
 * @param {BagState} bag
 * @param {StoryLine | null} answer
 * @param {string} language
 */
function describeWanted({ phase, target }, answer, language) {
  if (phase === "over") return [image("right"), html("p", {}, html("b", {}, say("stories.end")))];
  if (phase !== "search") return [];
  const picture = html("img", { src: art(target ?? "hand"), alt: "" });
  // The guide already tells a screen reader what to find.
  const need = target ? say("stories.find", { terrain: terrainName(target) }) : say("stories.any");
  if (!answer || !target) return [picture, html("p", { "aria-hidden": true }, html("b", {}, need))];
  const hint = `${need}. ${say("news.feel", { feel: say(`feel.${target}`) })}`;
  return [picture, html("div", { class: "wrong" }, spoken(answer, language), html("p", {}, hint))];
}

/** Finds the largest size at which the words fit, and returns whether there is one. */
function shrinkToFit() {
  return TEXT_SCALES.some((scale) => {
    told.style.setProperty("--scale", String(scale));
    return told.scrollHeight <= told.clientHeight;
  });
}

function fit() {
  told.style.setProperty("--passages", String(told.children.length));
  section.classList.remove("run-on");
  section.classList.toggle("run-on", !shrinkToFit());
  told.classList.toggle("scrolls", section.classList.contains("run-on") && !shrinkToFit());
}

$("table")?.append(section);
new ResizeObserver(fit).observe(section);
