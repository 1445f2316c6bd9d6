// The states that test a bag's parts, and show what was found.

import { JobError } from "../driver.js";

/**
 * @typedef {import("../wizard.js").Wizard} Wizard
 * @typedef {import("../bag.js").Finding} Finding
 * @typedef {object} Supplies What the engine gives the wizard as it opens.
 * @property {Record<string, string>} pictures The pictures as SVG text, by name.
 * @property {Record<string, string[]>} wiring For each way to build a bag, its pictures. Each wire has its name as a class.
 * @property {[string, string][]} parts The name and the title of each part that the doctor reports on.
 * @property {[string, string][]} cards The name and the words of each elf and card, in the order of the offer.
 */

const [FAILED, NOT_CHECKED] = ["FAILED", "not checked"];
/**
 * The doctor reports on each of these while it tests another part.
 * @type {Record<string, string>}
 */
const TESTED_WITH = { tag: "reader", voice: "speaker" };
/**
 * These do not count as unchecked, because they say nothing about the wiring: the cells cannot be measured while the
 * cable is in, and a crash is in the past.
 */
const NEVER_CHECKED = ["battery", "crash"];

const testOf = (/** @type {string} */ part) => TESTED_WITH[part] ?? part;

export const hasFailed = (/** @type {Finding} */ { verdict }) => verdict === FAILED;

const isUnchecked = (/** @type {Finding} */ { part, verdict }) =>
  verdict === NOT_CHECKED && !NEVER_CHECKED.includes(part);

/**
 * Returns a finding for every part, including those that the tests never reached.
 * @param {Wizard} wizard
 * @returns {Finding[]}
 */
export function findingsOf({ bag, supplies, say }) {
  const unreached = supplies.parts.filter(([part]) => !bag.findings.has(part));
  const text = say("setup.results.not_reached");
  return [
    ...bag.findings.values(),
    ...unreached.map(([part, title]) => ({ part, title, verdict: NOT_CHECKED, text, wires: [] })),
  ];
}

/**
 * Tests each part that has failed or has no finding yet, so it also resumes a test that was interrupted.
 * @param {Wizard} wizard
 */
async function test(wizard) {
  const { bag, say } = wizard;
  const isDue = (/** @type {string} */ part) => [undefined, FAILED].includes(bag.findings.get(part)?.verdict);
  const parts = new Set(
    wizard.supplies.parts
      .map(([part]) => part)
      .filter(isDue)
      .map(testOf),
  );
  for (const part of [...bag.findings.keys()]) if (parts.has(testOf(part))) bag.findings.delete(part);
  const details = () => [{ findings: [...bag.findings.values()] }];
  const showBusy = () =>
    wizard.showBusyScreen({ title: say("setup.busy.examine"), picture: "pod", details: details() });
  showBusy();
  await wizard.job("examine", { parts: [...parts], required: [...bag.suspectParts] }, async (need) => {
    let answer;
    if (need.do === "finding") {
      bag.findings.set(need.part, need);
      if (hasFailed(need)) bag.suspectParts.add(need.part);
    } else if (need.do === "ask") {
      answer = await wizard.ask(need, { details: details() });
    } else if (need.part) {
      return wizard.showBusyScreen({
        title: need.title,
        picture: need.part in wizard.supplies.pictures ? need.part : "pod",
        text: [{ bold: need.text }],
        details: details(),
      });
    } else {
      bag.findings.set("crash", { ...need, part: "crash", title: say("setup.crash"), verdict: NOT_CHECKED });
    }
    showBusy();
    return answer;
  });
  bag.pendingAction = null;
  return "done";
}

/**
 * Shows the findings. This state needs no connection, because the user unplugs the bag to rewire it.
 * @param {Wizard} wizard
 */
async function results(wizard) {
  const { bag, say } = wizard;
  const all = findingsOf(wizard);
  const [faults, unchecked] = [all.filter(hasFailed), all.filter(isUnchecked)];
  const wires = faults.flatMap((finding) => finding.wires);
  if (wires.length && !bag.build) return "ask_build";
  const verdict = faults.length ? "faults" : unchecked.length ? "partly" : "sound";
  const chosen = await wizard.show({
    title: say(`setup.results.${verdict}`),
    text: [faults.length > 0 && say("setup.results.mend")],
    actions: [
      verdict !== "sound" && wizard.button("test_again", faults.length > 0),
      { ...wizard.button(faults.length ? "next_anyway" : "next", !faults.length), value: "next" },
      wizard.button("report"),
      wires.length > 0 && wizard.button("ask_build"),
    ],
    details: [
      { findings: faults },
      { wiring: wizard.supplies.wiring[bag.build ?? "pod"], wires },
      { findings: all.filter((finding) => !hasFailed(finding)) },
    ],
  });
  if (chosen === "next") bag.pass("results");
  if (chosen === "report") bag.pendingAction = "report";
  if (chosen === "test_again") {
    for (const { part } of unchecked) bag.findings.delete(part);
    bag.pendingAction = "test";
  }
  return chosen;
}

/**
 * Asks whether the bag is on a breadboard or in the pod, which the bag cannot tell, so as to show the right wiring
 * picture.
 * @param {Wizard} wizard
 */
async function askBuild(wizard) {
  const { say } = wizard;
  const actions = ["breadboard", "pod"].map((build) => wizard.button(build, true));
  wizard.bag.build = await wizard.show({
    title: say("setup.build.title"),
    picture: "pod",
    text: [say("setup.build.text")],
    actions,
  });
  return "chosen";
}

/** @param {Wizard} wizard */
async function report(wizard) {
  const { page, say } = wizard;
  wizard.showBusyScreen({ title: say("setup.busy.report"), picture: "pod" });
  /** @type {string[]} */
  const lines = [];
  const job = wizard.job("report", { computer: page.computer() }, ({ text }) => void lines.push(text));
  const reportText = job.then(
    () => lines.join("\n"),
    (error) => {
      if (error instanceof JobError) return [...lines, error.message].join("\n");
      throw error;
    },
  );
  const copying = page.copyWhenReady(reportText);
  const details = [{ report: await reportText }];
  wizard.bag.pendingAction = null;
  const text = [say((await copying) ? "setup.report.copied" : "setup.report.by_hand")];
  return wizard.show({ title: say("setup.report.title"), text, actions: [wizard.button("back", true)], details });
}

export const STEPS = { test, results, ask_build: askBuild, report };
