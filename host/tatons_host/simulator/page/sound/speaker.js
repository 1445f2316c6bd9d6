// The one way out for sound, and its switch. Browsers allow none before the first click or key.

import { $, remembered } from "../dom.js";
import { about } from "../given.js";

/** The context runs at this many times the voice's rate. */
export const OVERSAMPLING = 4;

let speaker = null;
let recording = false;
let wanted = remembered("sound") !== "off";

/** The audio context and the node to connect to; null until sound is allowed. */
export const output = () => (speaker?.context.state === "running" ? speaker : null);

function wake() {
  if (!speaker) {
    const context = new AudioContext({ sampleRate: OVERSAMPLING * about.speaker.rate });
    speaker = { context, volume: new GainNode(context) };
    adjust();
    speaker.volume.connect(context.destination);
  }
  speaker.context.resume();
}

function adjust() {
  // An iPhone's mute switch silences the page unless it sets a type. Under "playback", WebKit refuses the microphone.
  if (navigator.audioSession) navigator.audioSession.type = recording ? "play-and-record" : "playback";
  if (speaker) speaker.volume.gain.value = Number(wanted && !recording);
}

/** The bag is silent meanwhile, or it would be recorded. */
export function makeWayForMicrophone(open) {
  recording = open;
  adjust();
}

export const WAKING_GESTURES = ["mousedown", "pointerup", "keydown", "click"];

for (const gesture of WAKING_GESTURES) addEventListener(gesture, wake, { capture: true });

$("sound").setAttribute("aria-pressed", wanted);
$("sound").addEventListener("click", () => {
  wanted = !wanted;
  remembered("sound", wanted ? "on" : "off");
  $("sound").setAttribute("aria-pressed", wanted);
  adjust();
});
