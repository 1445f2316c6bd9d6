// The step in which a story is written or opened, its mistakes are listed, and it is played.

import { download, html, rebuild, setText } from "../../../dom.js";
import { service } from "../../../feature.js";
import { about } from "../../../given.js";
import { agrees, mayEndGame } from "../../../panels/dialogs.js";
import { storyPicture } from "../../../story-text.js";
import { choose, way } from "../../../ways.js";
import { number, say, sayError } from "../../../words.js";
import { originalName } from "../appearance.js";
import { dialog, element, onClick, onFiles, runAction, showStatus } from "../panel.js";
import { Refusal } from "../refusal.js";
import { game, loadGame, updateGame } from "../storage/game.js";
import { newStory } from "../storage/stories.js";
import { deliverStories } from "../story/delivery.js";
import {
  checkStories,
  checkStoriesSoon,
  chooseStory,
  openStory,
  parse,
  sharesTitle,
  summaryOf,
  titleOf,
  withStory,
} from "../story/stories.js";
import { readStoryFile } from "../story/text-file.js";
import { offerUndo } from "../undo.js";

/** @import { Story } from "../storage/stories.js" */

/** These are the characters at which the parser starts a new line, among those that a text box can hold. */
const LINE_END = /[\n\v\f\x85\u2028\u2029]/;

/** @type {HTMLTextAreaElement} */
const editor = element("text");
/** The story that the editor holds, with its text as it was last stored. */
let loaded = { id: "", text: "" };
let lastTyped = loaded;
let pendingSaves = 0;

export const enter = () => runAction(check);

async function check() {
  const problem = await checkStories();
  if (problem) showStatus(problem, true);
  return !problem;
}

export function draw() {
  const story = openStory();
  element("writing").hidden = !story;
  element("write-why").hidden = Boolean(story);
  if (!story) return;
  // The editor is filled only for another story or another tab's change, since filling it clears its undo history.
  if (story.id !== loaded.id || (!pendingSaves && story.text !== loaded.text)) {
    loaded = story;
    editor.value = story.text;
    checkStoriesSoon();
  }
  const summary = summaryOf(story);
  if (summary?.language) editor.lang = summary.language;
  const mistakes = summary?.mistakes ?? [];
  setText(element("verdict"), verdictOn(story));
  element("verdict").classList.toggle("bad", mistakes.length > 0 || sharesTitle(story));
  rebuild(element("mistakes"), mistakes, () => mistakes.map(describeMistake));
  rebuild(element("scene-pictures"), null, () =>
    Object.keys(about.stories.pictures).map((name) =>
      html("li", {}, html("img", { src: storyPicture(name), alt: "" }), pictureWord(name)),
    ),
  );
}

/**
 * Returns the word by which a text in the page's language names a picture.
 * @param {string} name
 */
function pictureWord(name) {
  if (about.terrains.includes(name)) return originalName(name);
  return (document.documentElement.lang === "fr" && about.stories.pictures[name].french) || name;
}

/** @param {Story} story */
function verdictOn(story) {
  const summary = summaryOf(story);
  if (!summary) return "";
  if (summary.mistakes.length) return say("own.write.mistakes", { count: summary.mistakes.length });
  if (sharesTitle(story)) return say("own.refused.same_title");
  const facts = say("own.write.sound", {
    paths: number(summary.paths),
    minutes: Math.max(1, Math.round(summary.play_seconds / 60)),
  });
  const limit = about.stories.max_seconds;
  return summary.speech_seconds > limit ? `${facts} ${say("own.write.wordy", { limit })}` : facts;
}

/** @param {import("../story/stories.js").Summary["mistakes"][number]} mistake */
function describeMistake(mistake) {
  const onclick = () => selectLine(mistake.line);
  return html("li", {}, html("button", { onclick }, say("own.write.line", mistake)), sayError(mistake));
}

/** @param {number} line The first line is number 1. */
function selectLine(line) {
  const lines = editor.value.split(LINE_END);
  const start = lines.slice(0, line - 1).reduce((offset, { length }) => offset + length + 1, 0);
  // A browser scrolls to the caret when the box gains the focus, but not to a selection.
  editor.setSelectionRange(start, start);
  editor.blur();
  editor.focus();
  editor.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

/** @param {string} text */
async function addStory(text) {
  const story = newStory(text);
  await updateGame(({ stories }) => ({ stories: [...stories, story] }));
  chooseStory(story.id);
  await check();
}

function addExample() {
  const exampleFor = (/** @type {number} */ copy) => say("own.write.example", { number: copy > 1 ? ` ${copy}` : "" });
  const titleLines = game.stories.map(({ text }) => text.split("\n")[0]);
  let copy = 1;
  while (titleLines.includes(exampleFor(copy).split("\n")[0])) copy++;
  return addStory(exampleFor(copy));
}

/**
 * Opens a text file as a new story. If it is a new version of a story that the family has, it replaces that story's
 * text, so that the recordings stay with their words.
 * @param {File} file
 */
async function openFile(file) {
  const text = await readStoryFile(file);
  if (!(await check())) return;
  const title = (await parse(text)).value?.title;
  const old = title && game.stories.find((story) => summaryOf(story)?.title === title);
  if (!old) {
    await addStory(text);
  } else {
    if (old.text !== text && !(await agrees(say("own.write.replace", { title, file: file.name })))) return;
    await updateGame(withStory(old.id, () => ({ text })));
    if (old.text !== text) offerUndo("text_replaced", title, withStory(old.id, () => ({ text: old.text })));
    chooseStory(old.id);
    await check();
  }
  showStatus(say("own.file.opened", { file: file.name }));
}

/** @param {File[]} files */
export const drop = ([file]) => runAction(() => openFile(file), file.name);

/** @param {{ id: string, text: string }} typed */
async function save({ id, text }) {
  await updateGame(withStory(id, () => ({ text })));
  if (id === loaded.id) loaded = { id, text };
  checkStoriesSoon();
}

async function play() {
  while (pendingSaves) await loadGame();
  const story = openStory();
  if (!story || !(await check())) return;
  const name = summaryOf(story)?.name;
  if (!name) throw new Refusal("story_mistakes");
  if (sharesTitle(story)) throw new Refusal("same_title");
  // A real bag can play only a story that has been recorded and sent to it.
  if (way === "serial") {
    if (!(await agrees(say("own.write.leave_real_bag")))) return;
    await choose("screen");
  }
  if (!(await mayEndGame())) return;
  const problem = (await deliverStories()).get(story.id) ?? (await service("startStory")(name));
  if (problem) showStatus(problem, true);
  else dialog.close();
}

async function remove() {
  const story = openStory();
  if (!story || !(await agrees(say("own.write.sure", { title: titleOf(story) })))) return;
  await updateGame(({ stories }) => ({ stories: stories.filter(({ id }) => id !== story.id) }));
  offerUndo("story_erased", titleOf(story), ({ stories }) => {
    chooseStory(story.id);
    return { stories: [...stories, story] };
  });
}

editor.addEventListener("input", () => {
  const typed = (lastTyped = { id: loaded.id, text: editor.value });
  pendingSaves++;
  // Storing rewrites the whole file, so a text that later keys have outdated by its turn is skipped.
  runAction(() =>
    loadGame()
      .then(() => (typed === lastTyped || typed.id !== lastTyped.id ? save(typed) : undefined))
      .finally(() => pendingSaves--),
  );
});
onClick("example", addExample);
onFiles("open-text", drop);
onClick("try-story", play);
onClick("hear-story", play);
onClick("erase-story", remove);
onClick("save-text", () => {
  const story = openStory();
  if (story) download(`${titleOf(story)}.txt`, editor.value);
  showStatus(say("own.file.saved"));
});
