// The step that goes through a story's lines with the recorder. It also offers the recordings whose words have left
// the text, so that correcting a word does not mean recording the line again.

import { html, image, rebuild, setText } from "../../../dom.js";
import { about } from "../../../given.js";
import { typesetStory } from "../../../story-text.js";
import { redraw } from "../../../view.js";
import { say } from "../../../words.js";
import { element, onClick, onFiles, runAction, showStatus } from "../panel.js";
import { Refusal } from "../refusal.js";
import { updateGame } from "../storage/game.js";
import { checkStories, openStory, summaryOf, withStory } from "../story/stories.js";
import { offerUndo } from "../undo.js";
import { NO_VOICE, secondsOf } from "../voice/pack.js";
import * as recorder from "./recorder.js";

/** @import { Story } from "../storage/stories.js" */

const MAX_SECONDS = about.stories.max_seconds;

let lineIndex = 0;

export const drop = recorder.addFiles;

/** @param {Story | undefined} story */
const linesOf = (story) => (story && summaryOf(story)?.lines) ?? [];

/**
 * Returns the length of the recordings that the story uses.
 * @param {Story} story
 */
const secondsUsed = (story) => secondsOf(linesOf(story).flatMap(({ key }) => story.takes.get(key) ?? []));

/**
 * Returns the story's takes with these changes, in which `undefined` erases a take.
 * @param {Story} story
 * @param {[string, import("../voice/pack.js").Take | undefined][]} changes
 */
function changeTakes(story, changes) {
  const takes = new Map(story.takes);
  for (const [key, take] of changes) {
    if (take) takes.set(key, { ...take, words: key });
    else takes.delete(key);
  }
  const seconds = secondsUsed({ ...story, takes });
  if (seconds > MAX_SECONDS && seconds > secondsUsed(story)) throw new Refusal("story_room", { limit: MAX_SECONDS });
  return { takes };
}

/**
 * Describes one of a story's lines to the recorder. A sound file is matched to a line by the number in its name.
 * @param {Story} story
 * @param {string} key
 * @returns {recorder.Subject}
 */
const lineSubject = (story, key) => ({
  key,
  words: key,
  voiceIn: ({ stories }) => stories.find(({ id }) => id === story.id) ?? NO_VOICE,
  withTake: (take) => withStory(story.id, (current) => changeTakes(current, [[key, take]])),
  subjectsForFile(file) {
    const line = linesOf(story)[Number(file.split(".")[0]) - 1];
    return line ? [lineSubject(story, line.key)] : [];
  },
});

export const enter = () =>
  runAction(async () => {
    const problem = await checkStories();
    showStatus(problem, Boolean(problem));
    const story = openStory();
    lineIndex = Math.max(
      0,
      linesOf(story).findIndex(({ key }) => !story?.takes.has(key)),
    );
  });

export function draw() {
  const story = openStory();
  const lines = linesOf(story);
  element("no-lines").hidden = lines.length > 0;
  element("recording-lines").hidden = !lines.length;
  if (!story || !lines.length) return;
  lineIndex = Math.min(lineIndex, lines.length - 1);
  const line = lines[lineIndex];
  const language = summaryOf(story)?.language ?? "";
  const labels = lines.map(({ key }, index) => `${story.takes.has(key) ? "✓ " : ""}${index + 1}. ${key}`);
  rebuild(element("lines"), labels, () => labels.map((label) => html("option", {}, label)));
  if (element("lines").selectedIndex !== lineIndex) element("lines").selectedIndex = lineIndex;
  rebuild(element("story-line"), line, () => [
    image(line.ogre ? "ogre" : "card_story"),
    html(
      "span",
      {},
      line.ogre && html("small", {}, say("own.lines.ogre")),
      html("b", { lang: language }, typesetStory(line.words, language)),
    ),
  ]);
  recorder.draw(element("line-recorder"), lineSubject(story, line.key));
  element("line-back").disabled = lineIndex === 0;
  element("line-next").disabled = lineIndex === lines.length - 1;
  const used = secondsUsed(story);
  Object.assign(element("story-room"), { max: MAX_SECONDS, value: used });
  const count = lines.filter(({ key }) => story.takes.has(key)).length;
  const left = Math.max(0, Math.floor(MAX_SECONDS - used));
  setText(element("story-room-text"), say("own.voice.room", { count, total: lines.length, left, room: MAX_SECONDS }));
  const unused = [...story.takes.keys()].filter((key) => !lines.some((each) => each.key === key));
  element("unused").hidden = !unused.length;
  rebuild(element("unused-list"), [story.id, unused, line.key], () =>
    unused.map((key) => describeUnused(story, key, line.key)),
  );
}

/**
 * @param {Story} story
 * @param {string} key The words of a recording that the story no longer uses.
 * @param {string} lineKey The line that is shown.
 */
function describeUnused(story, key, lineKey) {
  /** @type {[string, () => unknown][]} */
  const actions = [
    [say("own.record.listen"), () => recorder.playTake(lineSubject(story, key))],
    [say("own.lines.use"), () => moveTake(key, lineKey)],
    [say("own.record.erase"), () => recorder.eraseTake(lineSubject(story, key))],
  ];
  const buttons = actions.map(([label, action]) => html("button", { onclick: () => runAction(action) }, label));
  return html("li", {}, html("q", {}, key), html("span", { class: "row", role: "group", "aria-label": key }, ...buttons));
}

/**
 * @param {string} from
 * @param {string} to
 */
async function moveTake(from, to) {
  const story = openStory();
  if (!story) return;
  const [moved, replaced] = [story.takes.get(from), story.takes.get(to)];
  /** @param {Parameters<typeof changeTakes>[1]} changes */
  const edit = (...changes) => withStory(story.id, (current) => changeTakes(current, changes));
  await updateGame(edit([from, undefined], [to, moved]));
  offerUndo("moved", to, edit([from, moved], [to, replaced]));
}

/** @param {number} wanted */
function goToLine(wanted) {
  lineIndex = wanted;
  showStatus();
  redraw();
}

element("lines").addEventListener("change", () => goToLine(element("lines").selectedIndex));
onClick("line-back", () => goToLine(lineIndex - 1));
onClick("line-next", () => goToLine(lineIndex + 1));
onFiles("line-sounds", recorder.addFiles);
