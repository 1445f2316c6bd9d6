// The states that find a Pico, learn which bag it is, and say what to do when that goes wrong.

import { Bag, shortId } from "../bag.js";
import { runJob } from "../driver.js";
import { stateDue } from "../states.js";
import { findingsOf } from "./testing.js";

/** @typedef {import("../wizard.js").Wizard} Wizard */

/** @param {Wizard} wizard */
async function welcome(wizard) {
  const { page, say } = wizard;
  const title = say("setup.welcome.title");
  await wizard.disconnect();
  wizard.expectedId = null;
  wizard.bags.clear();
  wizard.otherPorts.clear();
  if (!page.hasSerial())
    return wizard.show({
      title: say("setup.no_usb"),
      picture: "pod",
      text: [say("setup.lacking")],
      actions: [wizard.button("close", true)],
    });
  wizard.showBusyScreen({ title, picture: "pod" });
  wizard.supplies = await runJob(page.engine, null, { job: "supplies" });
  page.screen.addPictures(wizard.supplies.pictures);
  const waiting = (await page.backups.ids()).map((id) => ({ bold: say("setup.welcome.backup", { id: shortId(id) }) }));
  const text = [say("setup.welcome.text"), ...waiting, { small: say("setup.welcome.untried") }];
  return wizard.show({
    title,
    picture: "connect",
    text,
    actions: [wizard.button("is_new", true), wizard.button("is_used", true)],
  });
}

/** @param {Wizard} wizard */
async function connect(wizard) {
  const { say } = wizard;
  const text = [say("setup.connect.plug"), say("setup.connect.pick")];
  return wizard.show({
    title: say("setup.connect.title"),
    picture: "connect",
    text,
    actions: [wizard.button("connect", true), wizard.button("back")],
  });
}

/**
 * Chooses the port that was used last, or else the only one that could be the bag's. After it is plugged in again, the
 * same bag has a new port object.
 * @param {Wizard} wizard
 */
async function findPort(wizard) {
  const ports = (await wizard.page.allowedPorts()).filter((port) => !wizard.otherPorts.has(port));
  if (ports.includes(wizard.port)) return "found";
  if (ports.length !== 1) return "unsure";
  wizard.port = ports[0];
  return "found";
}

/** @param {Wizard} wizard */
async function pickPort(wizard) {
  await wizard.disconnect();
  wizard.showBusyScreen({
    title: wizard.say("setup.connect.title"),
    picture: "connect",
    text: [wizard.say("setup.connect.pick")],
  });
  wizard.port = await wizard.page.pickPort();
  wizard.otherPorts.delete(wizard.port);
  return "found";
}

/**
 * A user who asks for another port wants whichever bag is on it, so no id is expected any more.
 * @param {Wizard} wizard
 */
async function changePort(wizard) {
  await pickPort(wizard);
  wizard.expectedId = null;
  return "found";
}

/** @param {Wizard} wizard */
async function identify(wizard) {
  const { page } = wizard;
  wizard.showBusyScreen({ title: wizard.say("setup.calling"), picture: "connect" });
  const description = await wizard.openAndDescribe();
  if (wizard.expectedId && description.id !== wizard.expectedId) {
    wizard.unexpectedId = description.id;
    return "unexpected";
  }
  const bag = wizard.bags.get(description.id) ?? new Bag(description);
  bag.description = description;
  bag.firmware = "unchecked"; // The firmware may have been changed while the bag was disconnected.
  bag.backup = await page.backups.get(bag.id);
  wizard.otherPorts = new Set((await page.allowedPorts()).filter((port) => port !== wizard.port));
  wizard.acceptBag(bag);
  return "expected";
}

/** @param {Wizard} wizard */
async function otherBag(wizard) {
  const { say } = wizard;
  await wizard.disconnect();
  const names = { expected: shortId(wizard.expectedId ?? ""), found: shortId(wizard.unexpectedId) };
  const actions = [
    { label: say("setup.other_bag.again", names), value: "again", main: true },
    { label: say("setup.other_bag.use_this", names), value: "use_this" },
  ];
  const chosen = await wizard.show({
    title: say("setup.other_bag.title"),
    picture: "connect",
    text: [say("setup.other_bag.text", names)],
    actions,
  });
  if (chosen === "again") wizard.otherPorts.add(wizard.port);
  else wizard.expectedId = wizard.unexpectedId;
  return chosen;
}

/** @param {Wizard} wizard */
async function noContact(wizard) {
  const { key, text } = wizard.problem;
  await wizard.disconnect();
  const mayBeNew = ["none_picked", "no_answer"].includes(key);
  const actions = [wizard.button("again", true), mayBeNew && wizard.button("is_new"), wizard.button("back")];
  // A user who unplugs the bag at its first fault needs to see the findings while mending it.
  const details = wizard.bag?.pendingAction === "test" ? [{ findings: findingsOf(wizard) }] : [];
  return wizard.show({ title: wizard.say("setup.no_contact"), picture: "connect", text: [text], actions, details });
}

/** @param {Wizard} wizard */
async function failed(wizard) {
  const { key, text } = wizard.problem;
  await wizard.disconnect();
  if (wizard.bag) {
    // The same job may fail every time, so the user is taken back to a screen where it can be skipped.
    if (wizard.bag.pendingAction === "test") wizard.bag.goBackTo("installed");
    wizard.bag.pendingAction = null;
    wizard.bag.hasAgreedToInstall = false;
  }
  const actions = [wizard.button(key === "update_first" ? "update" : "again", true), wizard.button("back")];
  return wizard.show({ title: wizard.say("setup.failed"), picture: "connect", text: [text], actions });
}

/**
 * Asks a running bag for its state, and returns the name of the wizard's state that is due.
 * @param {Wizard} wizard
 */
async function look(wizard) {
  const { bag } = wizard;
  if (bag.firmware === "unchecked") return stateDue(bag);
  const { can_speak } = await wizard.command("about");
  const { phase, faults, offer } = await wizard.status();
  // This comes last, in case enrolment ends after the status.
  const { tokens, cards, settings } = await wizard.command("backup");
  Object.assign(bag, { canSpeak: can_speak, tokens, voice: settings.voice, isLearning: phase === "enrol", faults });
  Object.assign(bag, { cards: Object.values(cards), isOffering: Boolean(offer), isLocked: settings.lock === "on" });
  if (bag.backup && !bag.needsRestore && bag.backup.image !== bag.description.image) {
    // The bag's store has survived the change of MicroPython, so the backup is no longer needed.
    await wizard.page.backups.forget(bag.id);
    bag.backup = null;
  }
  return stateDue(bag);
}

export const STEPS = {
  welcome,
  connect,
  find_port: findPort,
  find_port_again: findPort,
  pick_port: pickPort,
  change_port: changePort,
  identify,
  other_bag: otherBag,
  no_contact: noContact,
  failed,
  look,
};
