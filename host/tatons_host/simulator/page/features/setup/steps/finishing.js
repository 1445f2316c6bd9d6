// The states that choose a running bag's voice, and hand the bag over to the game.

import { JobError } from "../driver.js";
import { runCopyJob } from "./installing.js";
import { hasFailed } from "./testing.js";

/** @typedef {import("../wizard.js").Wizard} Wizard */

/** @param {Wizard} wizard */
async function voice(wizard) {
  const { bag, page, say } = wizard;
  const shipped = page.voices.filter((value) => !["off", "own"].includes(value));
  const hasNoSpeaker = bag.findings.get("speaker")?.verdict === "unused";
  const best = bag.voice !== "off" || hasNoSpeaker ? bag.voice : page.language();
  const choice = (/** @type {string} */ value) => ({
    label: value === "off" ? say("setup.do.no_voice") : page.voiceName(value),
    value,
    main: value === best,
  });
  const chosen = await wizard.show({
    title: say("setup.voice.title"),
    picture: "card_voice",
    text: [say(hasNoSpeaker ? "setup.voice.no_speaker" : "setup.voice.text")],
    actions: [
      ...[...shipped, ...bag.voices.filter((value) => value === "own"), "off"].map(choice),
      wizard.button("back"),
    ],
  });
  if (chosen === "back") {
    bag.goBackTo();
    return chosen;
  }
  if (shipped.includes(chosen) && !bag.voices.includes(chosen)) {
    const languages = [chosen, ...shipped.filter((value) => value !== chosen)];
    const { value, said } = await runCopyJob(wizard, "install", { languages, agreed: true });
    bag.voices = value;
    if (!value.includes(chosen)) throw new JobError({ text: said.voices, key: "no_room_for" });
  }
  await wizard.command(`set voice ${chosen}`);
  bag.pass("voice");
  return "done";
}

/**
 * Explains that this bag's MicroPython has no room for a voice, and offers to replace it.
 * @param {Wizard} wizard
 */
async function noVoice(wizard) {
  const { bag, say } = wizard;
  const actions = [
    { ...wizard.button("no_voice", true), value: "next" },
    wizard.button("give_voice"),
    wizard.button("back"),
  ];
  const chosen = await wizard.show({
    title: say("setup.voice.title"),
    picture: "card_voice",
    text: [say("setup.voice.no_room")],
    actions,
  });
  if (chosen === "next") bag.pass("voice");
  if (chosen === "back") bag.goBackTo();
  return chosen;
}

/** @param {Wizard} wizard */
async function ready(wizard) {
  const { bag, say } = wizard;
  const faults = [...bag.findings.values()].filter(hasFailed).map(({ title }) => title);
  const needsTokens = !bag.tokenCount || bag.isLearning;
  const knowsAnElf = bag.cards.some((words) => words.startsWith("elf="));
  const howToStart = say(knowsAnElf ? "setup.play.join" : "setup.play.press");
  const problems = [
    needsTokens && say(bag.tokenCount ? "setup.play.still_learning" : "setup.play.no_tokens"),
    faults.length > 0 && say("setup.play.faults", { parts: faults.join(", ") }),
    bag.faults.includes("reader") && say("setup.tokens.no_reader"),
  ].filter(Boolean);
  const chosen = await wizard.show({
    title: say(problems.length ? "setup.play.not_ready" : "setup.play.title"),
    picture: problems.length ? "bag" : "finished",
    text: problems.length ? problems : [howToStart, say("setup.play.text")],
    actions: [
      wizard.button(needsTokens ? "learn" : "play", true),
      needsTokens && wizard.button("close"),
      wizard.button("back"),
    ],
  });
  if (chosen === "play") bag.pendingAction = "play";
  if (chosen === "learn") bag.goBackTo("tokens");
  if (chosen === "back") bag.goBackTo();
  return chosen;
}

/** @param {Wizard} wizard */
async function handOver(wizard) {
  await wizard.disconnect();
  wizard.page.playWith(wizard.port, wizard.bag.id);
  return "done";
}

export const STEPS = { voice, no_voice: noVoice, ready, hand_over: handOver };
