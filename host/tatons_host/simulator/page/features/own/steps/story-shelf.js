// The step that shows a real bag's room for stories, and chooses which of them it holds.

import { html, rebuild, setText } from "../../../dom.js";
import { service } from "../../../feature.js";
import { about } from "../../../given.js";
import { ask } from "../../../link/link.js";
import { available } from "../../../link/serial.js";
import { agrees } from "../../../panels/dialogs.js";
import { storyPicture, typesetStory } from "../../../story-text.js";
import { redraw } from "../../../view.js";
import { number, ownName, say } from "../../../words.js";
import { element, onClick, showProgress, showStatus } from "../panel.js";
import { game } from "../storage/game.js";
import { deliverStories } from "../story/delivery.js";
import { sharesTitle, summaryOf, titleOf } from "../story/stories.js";

/**
 * @typedef {object} Pack A story that the page or the bag has.
 * @property {string} name
 * @property {string} title
 * @property {string} language
 * @property {number} blocks Its size in a bag's flash.
 * @property {number} checksum
 * @property {string | null} [picture]
 * @property {string} [obstacle] Why the page's copy cannot be sent.
 */

/**
 * What the bag last reported. `room` is the number of blocks that it has for stories, counting those that it holds.
 * @type {{ id: string, room: number, held: Pack[] } | null}
 */
let shelf = null;
/** @type {Pack[]} */
let offered = [];
/** @type {Set<string>} */
let chosen = new Set();
/**
 * The port of that bag, so that the user need not pick it again.
 * @type {unknown}
 */
let port;
let isBusy = false;

/** The stories may have been edited, or another bag plugged in, since this step was last open. */
export function enter() {
  if (!isBusy) shelf = null;
}

/** @param {string} name */
const heldAs = (name) => shelf?.held.find((pack) => pack.name === name);

/** @param {string} name */
const sendableAs = (name) => offered.find((pack) => pack.name === name && !pack.obstacle);

/** @param {string} name */
const mustCopy = (name) => Boolean(sendableAs(name)) && sendableAs(name)?.checksum !== heldAs(name)?.checksum;

/** @param {string} name */
const blocksOf = (name) => (sendableAs(name) ?? heldAs(name))?.blocks ?? 0;

/** @param {number} blocks */
const shareOfRoom = (blocks) => number(Math.ceil((100 * blocks) / (shelf?.room || 1)) / 100, { style: "percent" });

const toRemove = () => shelf?.held.filter(({ name }) => !chosen.has(name)) ?? [];

/** @param {Pack[]} packs */
const titles = (packs) => packs.map(({ title, language }) => typesetStory(`"${title}"`, language)).join(", ");

export function draw() {
  setText(element("shelf-why"), say(available() ? "own.shelf.why" : "own.voice.no_usb"));
  element("look").disabled = isBusy || !available();
  element("shelf").hidden = !shelf;
  if (!shelf) return;
  setText(element("shelf-title"), say("own.shelf.which"));
  const packs = [...offered, ...shelf.held.filter(({ name }) => !offered.some((pack) => pack.name === name))];
  rebuild(element("shelf-list"), [packs, shelf, [...chosen], isBusy], () => packs.map(describe));
  const used = [...chosen].reduce((sum, name) => sum + blocksOf(name), 0);
  const copies = [...chosen].some(mustCopy);
  const isOverfull = used > shelf.room;
  Object.assign(element("shelf-room"), { max: shelf.room || 1, value: used });
  const room = !shelf.room ? "full" : isOverfull ? "no_room" : "room";
  setText(element("shelf-room-text"), say(`own.shelf.${room}`, { share: shareOfRoom(used) }));
  element("shelf-room-text").classList.toggle("bad", isOverfull);
  element("send-stories").disabled = isBusy || (copies ? isOverfull : !toRemove().length);
}

/** @param {Pack} pack */
function describe({ name, title, language, picture, obstacle }) {
  const onchange = () => {
    if (!chosen.delete(name)) chosen.add(name);
    showStatus();
    redraw();
  };
  const box = html("input", { type: "checkbox", onchange });
  Object.assign(box, { checked: chosen.has(name), disabled: isBusy || !(sendableAs(name) || heldAs(name)) });
  const size = blocksOf(name) && shelf?.room && say("own.shelf.size", { share: shareOfRoom(blocksOf(name)) });
  const notes = [language !== document.documentElement.lang && `${ownName(language)}.`, size, fateOf(name), obstacle];
  const words = [html("b", { lang: language }, typesetStory(title, language)), " "];
  words.push(html("small", {}, notes.filter(Boolean).join(" ")));
  const cover = html("img", { src: storyPicture(picture), alt: "" });
  return html("li", {}, html("label", {}, box, cover, html("span", {}, ...words)));
}

/**
 * Says what sending will do with this story, or returns "" if it is not on the bag and will not be.
 * @param {string} name
 */
function fateOf(name) {
  if (!heldAs(name)) return chosen.has(name) ? say("own.shelf.added") : "";
  if (!chosen.has(name)) return say("own.shelf.removed");
  return say(mustCopy(name) ? "own.shelf.changed" : "own.shelf.held");
}

/**
 * @param {import("../storage/stories.js").Story} story
 * @param {string | undefined} problem Why the engine has no pack of it.
 * @returns {Promise<Pack>}
 */
async function describeOwn(story, problem) {
  const { name, language = document.documentElement.lang, picture, lines = [] } = summaryOf(story) ?? {};
  const count = lines.filter(({ key }) => !story.takes.has(key)).length;
  const pack = { name: name ?? story.id, title: titleOf(story), language, picture, blocks: 0, checksum: 0 };
  if (!name) return { ...pack, obstacle: say("own.shelf.mistakes") };
  if (sharesTitle(story)) return { ...pack, obstacle: say("own.refused.same_title") };
  if (count) return { ...pack, obstacle: say("own.shelf.unrecorded", { count }) };
  const answer = problem ? { problem } : await ask("story_pack", { name });
  if (answer.problem) return { ...pack, obstacle: answer.problem };
  const { blocks, checksum } = /** @type {any} */ (answer).value;
  return { ...pack, blocks, checksum };
}

/** Lists the family's stories, then the shipped ones in the page's language, and then the others. */
async function listOffered() {
  const problems = await deliverStories();
  const own = await Promise.all(game.stories.map((story) => describeOwn(story, problems.get(story.id))));
  /** @param {Pack} pack */
  const isForeign = ({ language }) => Number(language !== document.documentElement.lang);
  /** @type {Pack[]} */
  const shipped = about.stories.shipped;
  return [...own, ...shipped.toSorted((one, other) => isForeign(one) - isForeign(other))];
}

/**
 * Runs a job that ends by reporting the bag's stories. Returns whether it succeeded.
 * @param {() => object | Promise<object>} makeRequest
 */
async function runOnBag(makeRequest) {
  isBusy = true;
  redraw();
  try {
    const result = await service("runBagJob")(makeRequest, { onProgress: showProgress, agrees }, port);
    [shelf, port] = [result.value ?? null, result.value && result.port];
    if (shelf) offered = await listOffered();
    chosen = new Set(shelf?.held.map(({ name }) => name));
    showStatus(result.problem, Boolean(result.problem));
    return Boolean(shelf);
  } finally {
    isBusy = false;
  }
}

async function send() {
  const [id, removed] = [shelf?.id, toRemove()];
  const lost = removed.filter(({ name }) => !sendableAs(name));
  const question = [say("own.shelf.sure", { titles: titles(removed) })];
  if (lost.length) question.push(say("own.shelf.only_copy", { titles: titles(lost) }));
  if (removed.length && !(await agrees(question.join(" ")))) return;
  const hasAnswered = await runOnBag(async () => {
    /** @type {Record<string, string>} */
    const packs = {};
    for (const name of [...chosen].filter(mustCopy))
      packs[name] = /** @type {any} */ (await ask("story_pack", { name })).value?.pack;
    return { job: "put_stories", bag: id, packs, remove: removed.map(({ name }) => name) };
  });
  const isSameBag = shelf?.id === id;
  if (hasAnswered) showStatus(say(isSameBag ? "own.shelf.sent" : "own.shelf.another_bag"), !isSameBag);
}

onClick("look", () => runOnBag(() => ({ job: "stories" })));
onClick("send-stories", send);
