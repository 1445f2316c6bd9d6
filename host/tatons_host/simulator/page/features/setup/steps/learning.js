// The states in which a running bag learns its tags: first the tokens, then the elves and the cards. The bag leads, and
// the page shows what it is asking for. The firmware calls its round of elves and cards "the offer".

import { settlesWithin } from "../driver.js";

/** @typedef {import("../wizard.js").Wizard} Wizard */
/** @import { Screen } from "../screen.js" */
/** @import { Status } from "../../../types.js" */

const STATUS_EVERY_MS = 300;
const STOP_LEARNING = "enrol stop"; // It does nothing to a bag with no tokens, or whose new set is already complete.
const STOP_OFFER = "offer stop";
const KEY_CARD = "key";

/** Returns the number of the elf that has this name, such as "2" for "elf_2", or undefined for a card's name. */
const elfNumber = (/** @type {string} */ name) => name.match(/^elf_(\d)$/)?.[1];

/**
 * Polls the bag's status, and draws the screen for it again whenever that changes. It returns the user's choice with a
 * status that was read after the click, or "done" as soon as there is no screen for the status.
 * @param {Wizard} wizard
 * @param {(wizard: Wizard, status: Status) => Screen | null} screenFor
 * @param {string} commandOnClose The bag gets this command if the user leaves in the meantime.
 * @returns {Promise<{ chosen: string, status: Status, hasMovedOn?: boolean }>} `hasMovedOn` is true if the screen that
 *   the user clicked on was already out of date.
 */
async function followBag(wizard, screenFor, commandOnClose) {
  const { pico } = wizard;
  let [shownScreen, chosen] = ["", ""];
  let choosing = Promise.resolve("");
  for (;;) {
    const status = await wizard.status();
    const screen = screenFor(wizard, status);
    pico.commandOnClose = screen ? commandOnClose : "";
    if (!screen) return { chosen: "done", status };
    const hasMovedOn = JSON.stringify(screen) !== shownScreen;
    if (chosen) return { chosen, status, hasMovedOn };
    if (hasMovedOn) choosing = wizard.show(screen);
    shownScreen = JSON.stringify(screen);
    if ((await settlesWithin(Promise.race([choosing, pico.gone]), STATUS_EVERY_MS)) && !pico.isGone)
      chosen = await choosing;
  }
}

/**
 * Returns the key of the sentence that says how to tap, or of the one that says why a tap would do nothing.
 * @param {Status} status
 * @param {string} how
 */
function hintFor({ asleep, faults }, how) {
  if (asleep) return "setup.tokens.asleep";
  return faults.includes("reader") ? "setup.tokens.no_reader" : how;
}

/** @param {Wizard} wizard */
async function tokens(wizard) {
  const { bag, say } = wizard;
  if (!bag.tokenCount) return "learn_anew";
  const text = [say("setup.tokens.known", { count: bag.tokenCount })];
  const actions = [
    wizard.button("next", true),
    wizard.button("learn_anew"),
    bag.passed.length > 0 && wizard.button("back"),
  ];
  const chosen = await wizard.show({ title: say("setup.tokens.title"), picture: "bag", text, actions });
  if (chosen === "next") bag.pass("tokens");
  if (chosen === "back") bag.goBackTo();
  return chosen;
}

/** @param {Wizard} wizard */
async function startLearning(wizard) {
  const status = await wizard.status();
  wizard.pico.commandOnClose = STOP_LEARNING;
  await wizard.command(status.unfinished ? "enrol more" : "enrol");
  return "done";
}

/** @param {Wizard} wizard */
async function learn(wizard) {
  for (;;) {
    const { chosen, status } = await followBag(wizard, tokenScreen, STOP_LEARNING);
    if (chosen === "take_back") {
      if (status.last_touch) await wizard.command("take_back");
      continue;
    }
    if (chosen !== "done") await wizard.command(STOP_LEARNING);
    wizard.pico.commandOnClose = "";
    if (chosen === "later") wizard.bag.pass("tokens");
    return chosen;
  }
}

/**
 * Returns the screen that asks for the next token, or null if the bag is not learning its tokens.
 * @param {Wizard} wizard
 * @param {Status} status
 */
function tokenScreen(wizard, status) {
  if (status.phase !== "enrol") return null;
  const { enrolled = {}, last_touch } = status;
  const target = status.target ?? "";
  const { page, say } = wizard;
  const learnt = Object.values(enrolled);
  const fields = { terrain: page.terrainName(target), count: learnt.length, total: page.setSize };
  return {
    title: say(learnt.includes(target) ? "setup.tokens.second" : "setup.tokens.first", fields),
    picture: target,
    text: [say(hintFor(status, "setup.tokens.how")), say("setup.tokens.count", fields)],
    actions: [
      Boolean(last_touch) && wizard.button("take_back"),
      wizard.button(wizard.bag.tokenCount ? "keep_old" : "later"),
    ],
  };
}

/**
 * Says which elves and cards the bag knows, and offers to teach it the others, or to teach some again.
 * @param {Wizard} wizard
 */
async function cards(wizard) {
  const { bag, say } = wizard;
  const names = wizard.supplies.cards.map(([name]) => name);
  const known = wizard.supplies.cards.filter(([, words]) => bag.cards.includes(words)).map(([name]) => name);
  const [elves, knownElves] = [names.filter(elfNumber), known.filter(elfNumber)];
  const deck = names.filter((name) => !elfNumber(name));
  const knownCards = known.length - knownElves.length;
  const counts = { elves: knownElves.length, all_elves: elves.length, cards: knownCards, all_cards: deck.length };
  const canRead = !bag.faults.includes("reader");
  const shouldLearn = canRead && knownElves.length === 0 && !bag.hasLeftOffer;
  const chosen = await wizard.show({
    title: say("setup.cards.title"),
    picture: "elf1",
    text: [
      say("setup.cards.why"),
      say("setup.cards.known", counts),
      bag.isLocked && known.includes(KEY_CARD) && { bold: say("setup.cards.locked") },
      !canRead && say("setup.tokens.no_reader"),
    ],
    actions: [
      shouldLearn && wizard.button("learn_missing", true),
      wizard.button("next", !shouldLearn),
      canRead && !shouldLearn && known.length < names.length && wizard.button("learn_missing"),
      canRead && knownElves.length > 0 && wizard.button("learn_elves_anew"),
      canRead && knownCards > 0 && wizard.button("learn_cards_anew"),
      wizard.button("back"),
    ],
  });
  if (chosen === "next") bag.pass("cards");
  else if (chosen === "back") bag.goBackTo();
  // With no names, the bag asks for all that it lacks.
  else bag.namesToOffer = chosen === "learn_missing" ? [] : chosen === "learn_elves_anew" ? elves : deck;
  return chosen;
}

/** @param {Wizard} wizard */
async function startOffer(wizard) {
  const { bag } = wizard;
  wizard.pico.commandOnClose = STOP_OFFER;
  await wizard.command(["offer", ...(bag.namesToOffer ?? [])].join(" "));
  return "done";
}

/**
 * Follows the offer. Closing the page ends an offer that the page opened, but not a new bag's own, which goes on as it
 * would have done with no computer.
 * @param {Wizard} wizard
 */
async function offer(wizard) {
  const { bag } = wizard;
  bag.pass("tokens");
  for (;;) {
    const { chosen, hasMovedOn } = await followBag(wizard, offerScreen, bag.namesToOffer ? STOP_OFFER : "");
    if (chosen === "skip_one") {
      if (!hasMovedOn) await wizard.command("offer skip");
      continue;
    }
    if (chosen !== "done") await wizard.command(STOP_OFFER);
    wizard.pico.commandOnClose = "";
    Object.assign(bag, { namesToOffer: null, hasLeftOffer: true });
    if (chosen === "back") bag.goBackTo("tokens");
    return chosen;
  }
}

/**
 * Returns the screen that asks for the elf or card on offer, or null if none is.
 * @param {Wizard} wizard
 * @param {Status} status
 */
function offerScreen(wizard, status) {
  const { page, say } = wizard;
  const name = status.offer;
  if (!name) return null;
  const elf = elfNumber(name);
  return {
    title: elf
      ? say("setup.cards.tap_elf", { elf: page.cardName(name) })
      : say("setup.cards.tap_card", { card: page.cardName(name) }),
    picture: elf ? `elf${elf}` : `card_${name}`,
    text: [
      say(hintFor(status, elf ? "setup.cards.how_elf" : "setup.cards.how_card")),
      name === KEY_CARD && { bold: say("setup.cards.key_locks") },
      say("setup.cards.optional"),
    ],
    actions: [wizard.button("skip_one"), wizard.button("stop_here"), wizard.button("back")],
  };
}

export const STEPS = { tokens, start_learning: startLearning, learn, cards, start_offer: startOffer, offer };
