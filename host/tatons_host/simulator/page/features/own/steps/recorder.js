// The controls that record one phrase, or one line of a story. Several steps share them, so they move to whichever is
// open.

import { setText } from "../../../dom.js";
import { problemReported } from "../../../signals.js";
import { preview } from "../../../sound/voice.js";
import { redraw } from "../../../view.js";
import { number, say } from "../../../words.js";
import { dialog, element, onClick, onFiles, refusalText, showStatus } from "../panel.js";
import { Refusal } from "../refusal.js";
import { game, updateGame } from "../storage/game.js";
import { offerUndo } from "../undo.js";
import { decode } from "../voice/decoder.js";
import { encode } from "../voice/encoder.js";
import { decodeSoundFile } from "../voice/files.js";
import * as microphone from "../voice/microphone.js";
import { secondsOf } from "../voice/pack.js";
import { preparePhrase } from "../voice/prepare.js";

/** @import { Game } from "../storage/file.js" */
/** @import { Take, Voice } from "../voice/pack.js" */
/**
 * @typedef {object} Subject Something to record, and where its take is kept.
 * @property {string} key The name of its take, among the takes of `voiceIn`.
 * @property {string} words
 * @property {boolean} [isOutdated] Whether its take says other words than it should.
 * @property {(game: Game) => Pick<Voice, "codebook" | "takes">} voiceIn
 * @property {(take: Take | undefined) => (game: Game) => Partial<Game>} withTake Returns the edit that gives it this
 *   take, or that erases its take if none is given.
 * @property {(file: string) => Subject[]} subjectsForFile Returns the subjects that a sound file's name could mean.
 * @property {() => unknown} [afterRecording]
 */

const MAX_PROBLEMS_SHOWN = 3;

/** @type {Subject} */
let shown;
/** @type {"idle" | "asking" | "recording" | "working"} */
let state = "idle";
/**
 * This settles once the microphone has handed over its recording.
 * @type {Promise<unknown>}
 */
let pendingRecording = Promise.resolve();
let hasLeft = false;

/** Releases the microphone. A recording that is under way is stopped and kept. */
export async function leave() {
  hasLeft = true;
  if (state === "recording") {
    microphone.stop();
    await pendingRecording.catch(() => {});
  }
  microphone.release();
}

/**
 * @param {HTMLElement} container
 * @param {Subject} subject
 */
export function draw(container, subject) {
  if (subject.key !== shown?.key) microphone.stop();
  shown = subject;
  if (element("recorder").parentNode !== container) container.append(element("recorder"));
  const take = takeOf(subject);
  element("recorder").dataset.state = state;
  setText(element("record"), say(`own.record.${state === "recording" ? "stop" : take ? "again" : "start"}`));
  element("listen").disabled = element("erase").disabled = !take || state !== "idle";
  element("stale").hidden = !subject.isOutdated;
  const seconds = take && number(secondsOf([take]), { maximumFractionDigits: 1 });
  setText(element("take"), say(`own.record.${state === "idle" && take ? "done" : state}`, { seconds }));
}

/** @param {typeof state} next */
function setState(next) {
  if (next === state) return;
  state = next;
  redraw();
}

/** @param {Subject} subject */
const takeOf = (subject) => subject.voiceIn(game).takes.get(subject.key);

/**
 * @param {Subject} subject
 * @param {Float32Array} recording
 */
async function saveTake(subject, recording) {
  const sound = preparePhrase(recording);
  const old = takeOf(subject);
  await updateGame((current) =>
    subject.withTake({ words: subject.words, frames: encode(sound, subject.voiceIn(current).codebook) })(current),
  );
  if (old) offerUndo("replaced", subject.words, subject.withTake(old));
  await subject.afterRecording?.();
}

/** @param {Subject} subject */
export function playTake(subject) {
  const take = takeOf(subject);
  if (take) preview(decode(take.frames, subject.voiceIn(game).codebook));
}

/** @param {Subject} subject */
export async function eraseTake(subject) {
  const erased = takeOf(subject);
  await updateGame(subject.withTake(undefined));
  offerUndo("erased", subject.words, subject.withTake(erased));
}

async function record() {
  if (state !== "idle") return microphone.stop();
  const subject = shown;
  preview(null);
  hasLeft = false;
  setState("asking");
  try {
    const recorded = microphone.record((level) => {
      setState("recording");
      element("level").value = Math.sqrt(level);
    });
    pendingRecording = recorded;
    const recording = await recorded;
    if (!recording) return;
    setState("working");
    await saveTake(subject, recording);
    if (!hasLeft) playTake(subject);
  } catch (error) {
    if (dialog.open) throw error;
    // The dialog has closed and its status line is hidden, so the guide shows the problem.
    problemReported.emit(say("own.record.not_kept", { cause: refusalText(error) }));
  } finally {
    state = "idle";
    element("level").value = 0;
  }
}

/**
 * Adds sound files as takes, matching each to a subject by its file name. A single file whose name matches none is
 * taken for the subject that is shown.
 * @param {File[]} files
 */
export async function addFiles(files) {
  if (state !== "idle") return;
  setState("working");
  const [current, added] = [shown, new Map()];
  const problems = [];
  for (const file of files) {
    showStatus(say("own.record.adding", { file: file.name }));
    try {
      const matches = current.subjectsForFile(file.name);
      const fitsCurrent = !matches.length || matches.some(({ key }) => key === current.key);
      const [subject, other] = files.length === 1 && fitsCurrent ? [current] : matches;
      if (!subject || other || added.has(subject.key))
        throw new Refusal(!subject ? "no_phrase" : other ? "two_phrases" : "same_phrase");
      await saveTake(subject, await decodeSoundFile(file));
      added.set(subject.key, subject);
    } catch (error) {
      problems.push(refusalText(error, file.name));
    }
  }
  const more = problems.splice(MAX_PROBLEMS_SHOWN).length;
  const summary = say("own.record.added", { count: added.size, total: files.length });
  showStatus([summary, ...problems, more ? "…" : ""].join("\n").trim(), problems.length > 0);
  if (added.size === 1) playTake([...added.values()][0]);
  setState("idle");
}

onClick("record", record);
onClick("listen", () => playTake(shown));
onClick("erase", () => eraseTake(shown));
onFiles("sounds", addFiles);
