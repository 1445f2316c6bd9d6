// Makes the simulated bag speak from the first touch, in the page's language, and tells it how the game is played so
// that its advice fits. A real bag's voice is left alone.
//
// The page remembers the voice that it last set. If the bag has any other, someone has chosen that, and it stays.

import { remembered } from "../dom.js";
import { command } from "../link/link.js";
import { view } from "../view.js";
import { isScreenAlone, way } from "../ways.js";
import { WAKING_GESTURES } from "./speaker.js";

/** A bag that nobody has set starts with this voice. */
const SILENT = "off";

/** Before the first touch a browser plays no sound, and the bag would count as heard what nobody could hear. */
let wasTouched = false;
/**
 * The language and the way that this window has last given to the bag. Each touch forgets them. So where several windows
 * share one bag, the one in use has its way, and they do not keep undoing each other's commands.
 */
let lastGiven = "";
let isSending = false;
/** This stands in for the browser's storage, where that is refused. */
let voiceSetByPage = SILENT;

/** Call this when the bag's settings are back at their defaults, whose silence nobody has chosen. */
export function forgetVoice() {
  remembered("voice", (voiceSetByPage = SILENT));
  lastGiven = "";
}

export async function draw() {
  const { bag, lost, playing, powered } = view;
  if (!wasTouched || isSending || way === "serial" || !bag || lost || playing || !powered) return;
  const language = document.documentElement.lang;
  const wayOfPlaying = isScreenAlone(view) ? "screen" : way === "table" ? "table" : "tags";
  if (lastGiven === `${language} ${wayOfPlaying}`) return;
  lastGiven = `${language} ${wayOfPlaying}`;
  const isChosen = bag.settings.voice !== (remembered("voice") ?? voiceSetByPage);
  const voice = isChosen ? bag.settings.voice : language;
  const commands = [];
  if (voice !== SILENT && bag.way !== wayOfPlaying) commands.push(`way ${wayOfPlaying}`);
  if (voice !== bag.settings.voice) commands.push(`set voice ${voice}`);
  if (!commands.length) return;
  isSending = true;
  await null; // A command causes another draw, so it must wait until this one has ended.
  const answers = await Promise.all(commands.map(command));
  isSending = false;
  if (answers.every(({ value }) => value) && !isChosen) remembered("voice", (voiceSetByPage = voice));
  draw(); // The language or the way may have changed meanwhile.
}

for (const gesture of WAKING_GESTURES) {
  addEventListener(
    gesture,
    () => {
      wasTouched = true;
      lastGiven = "";
      draw();
    },
    { capture: true },
  );
}
