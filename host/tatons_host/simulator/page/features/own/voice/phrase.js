// Describes one of the bag's phrases to the recorder.

import { showOwnGame } from "../appearance.js";
import { game } from "../storage/game.js";
import { fallbackLanguage } from "./delivery.js";
import { phrasesForFile } from "./files.js";
import { isOutdated, wordsOf } from "./takes.js";

/**
 * @param {string} name
 * @returns {import("../steps/recorder.js").Subject}
 */
export const phraseSubject = (name) => ({
  key: name,
  // The words are read when the take is stored, since a name that has just been typed may be stored before it.
  get words() {
    return wordsOf(name);
  },
  isOutdated: isOutdated(name),
  voiceIn: ({ voice }) => voice,
  withTake:
    (take) =>
    ({ voice }) => {
      const takes = new Map(voice.takes);
      if (take) takes.set(name, take);
      else takes.delete(name);
      return { voice: { ...voice, language: fallbackLanguage(), takes }, ...(take ? { chosenVoice: "own" } : {}) };
    },
  subjectsForFile: (file) => phrasesForFile(file, game.names).map(phraseSubject),
  afterRecording: showOwnGame, // The recording may use the family's names, so the page must show them too.
});
