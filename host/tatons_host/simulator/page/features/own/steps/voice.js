// The step that goes through the phrases to record, shows how much room is left, and sends the voice to a real bag.

import { toBase64 } from "../../../base64.js";
import { html, rebuild, remembered, setText } from "../../../dom.js";
import { service } from "../../../feature.js";
import { about, art } from "../../../given.js";
import { available } from "../../../link/serial.js";
import { agrees } from "../../../panels/dialogs.js";
import { redraw } from "../../../view.js";
import { ownName, say } from "../../../words.js";
import { nameOf, pictureOf } from "../appearance.js";
import { element, onClick, runAction, showProgress, showStatus } from "../panel.js";
import { PHRASES } from "../storage/file.js";
import { game, pack, updateGame } from "../storage/game.js";
import { checksumOf, secondsOf } from "../voice/pack.js";
import { phraseSubject } from "../voice/phrase.js";
import { isOutdated, wordsOf } from "../voice/takes.js";
import * as recorder from "./recorder.js";

/** The list begins with the terrains' names and then the players'. The phrases from this index on matter less. */
const MAIN_PHRASE_COUNT = PHRASES.findLastIndex(({ player }) => player) + 1;
const { max_seconds: MAX_SECONDS } = about.own.pack;

let phraseIndex = 0;
let sending = false;

export const drop = recorder.addFiles;

/** @param {string} name */
const isRecorded = (name) => game.voice.takes.has(name) && !isOutdated(name);

export function enter() {
  phraseIndex = Math.max(
    0,
    PHRASES.findIndex(({ name }) => !isRecorded(name)),
  );
}

/**
 * Returns what the user is asked to say.
 * @param {import("../storage/file.js").Phrase} phrase
 */
function promptFor({ name, player, terrain }) {
  if (player) return say("own.voice.child", { elf: say(`common.elves.${player}`) });
  return terrain && terrain !== name && game.names[terrain]
    ? say("own.voice.feel", { name: nameOf(terrain) })
    : wordsOf(name);
}

export function draw() {
  const { name, player, terrain } = PHRASES[phraseIndex];
  const { takes } = game.voice;
  rebuild(element("phrases"), null, () =>
    PHRASES.map((each, value) =>
      html("option", { value }, `${isRecorded(each.name) ? "✓ " : ""}${value + 1}. ${promptFor(each)}`),
    ),
  );
  if (element("phrases").selectedIndex !== phraseIndex) element("phrases").selectedIndex = phraseIndex;
  const picture = terrain ? pictureOf(terrain) : art(player ? `elf${player}` : "bag");
  rebuild(element("phrase"), phraseIndex, () => [
    html("img", { src: picture, alt: "" }),
    html("b", {}, promptFor(PHRASES[phraseIndex])),
  ]);
  setText(
    element("stage"),
    say(`own.voice.${player ? "children" : phraseIndex < MAIN_PHRASE_COUNT ? "terrains" : "rest"}`),
  );
  recorder.draw(element("phrase-recorder"), phraseSubject(name));
  element("phrase-back").disabled = phraseIndex === 0;
  element("phrase-next").disabled = phraseIndex === PHRASES.length - 1;
  const used = secondsOf(takes.values());
  Object.assign(element("room"), { max: MAX_SECONDS, value: used });
  const count = PHRASES.filter((each) => takes.has(each.name)).length;
  setText(
    element("room-text"),
    say("own.voice.room", { count, total: PHRASES.length, left: Math.floor(MAX_SECONDS - used), room: MAX_SECONDS }),
  );
  rebuild(element("language"), null, () =>
    Object.keys(about.own.words).map((value) => html("option", { value, lang: value }, ownName(value))),
  );
  if (element("language").value !== game.voice.language) element("language").value = game.voice.language;
  element("language-row").hidden = !pack;
  element("send").disabled = sending || !(pack && available());
  setText(element("send-note"), say(available() ? "own.voice.send_note" : "own.voice.no_usb"));
}

/** @param {number} wanted */
function goToPhrase(wanted) {
  phraseIndex = wanted;
  showStatus();
  redraw();
}

element("phrases").addEventListener("change", () => goToPhrase(element("phrases").selectedIndex));
element("language").addEventListener("change", () => {
  const language = element("language").value;
  runAction(() => updateGame(({ voice }) => ({ voice: { ...voice, language } })));
});
onClick("phrase-back", () => goToPhrase(phraseIndex - 1));
onClick("phrase-next", () => goToPhrase(phraseIndex + 1));
onClick("send", async () => {
  const sent = pack;
  if (!sent || sending) return;
  sending = true;
  recorder.leave();
  const job = service("runBagJob")(() => ({ job: "install", own: toBase64(sent) }), { onProgress: showProgress, agrees });
  const { problem, cancelled } = await job.finally(() => (sending = false));
  if (!(problem || cancelled)) remembered("own_sent", checksumOf(sent));
  showStatus(problem ?? (cancelled ? "" : say("own.voice.sent")), Boolean(problem));
});
