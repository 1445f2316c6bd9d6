// The states of "Set up my bag" and the transitions between them, as tables. wizard.js applies the tables, and steps/
// has a function for each state.
//
// A state is a screen or a job, and it ends with an event. Most lead back to `look`, which asks the bag how it is and
// goes to the first state that is due. So an unplugged cable, another bag or a new visit needs no path of its own.

/** @typedef {import("./bag.js").Bag} Bag */

/**
 * The states that `look` chooses among, in order, each with the condition under which it is due.
 * @type {[string, (bag: Bag) => boolean][]}
 */
const STATES_WHEN_DUE = [
  ["install", (bag) => bag.firmware === "unchecked"],
  ["offer_restore", (bag) => bag.needsRestore && !bag.hasPassed("offer_restore")],
  ["installed", (bag) => bag.firmware === "installed" && !bag.hasPassed("installed")],
  ["test", (bag) => bag.pendingAction === "test"],
  ["report", (bag) => bag.pendingAction === "report"],
  ["results", (bag) => bag.findings.size > 0 && !bag.hasPassed("results")],
  ["learn", (bag) => bag.isLearning && !bag.hasPassed("tokens")],
  ["offer", (bag) => bag.isOffering && !bag.hasPassed("cards")],
  ["tokens", (bag) => !bag.hasPassed("tokens")],
  ["cards", (bag) => bag.tokenCount > 0 && !bag.isLearning && !bag.hasPassed("cards")],
  ["voice", (bag) => bag.firmware === "installed" && bag.canSpeak && !bag.hasPassed("voice")],
  ["no_voice", (bag) => bag.firmware === "installed" && !bag.canSpeak && !bag.hasPassed("voice")],
  ["hand_over", (bag) => bag.pendingAction === "play"],
  ["ready", () => true],
];

export const END = "end";

/**
 * For each state, the state that each of its events leads to.
 * @type {Record<string, Record<string, string>>}
 */
export const TRANSITIONS = {
  welcome: { is_new: "bootsel", is_used: "connect" },
  bootsel: { next: "drag", back: "welcome" },
  drag: { next: "connect", back: "bootsel" },

  connect: { connect: "find_port", back: "welcome" },
  find_port: { found: "identify", unsure: "pick_port" },
  find_port_again: { found: "identify", unsure: "connect" },
  pick_port: { found: "identify" },
  change_port: { found: "identify" },
  identify: { expected: "look", unexpected: "other_bag" },
  other_bag: { use_this: "find_port", again: "find_port" },
  no_contact: { again: "find_port", is_new: "bootsel", back: "welcome" },
  failed: { again: "find_port", update: "find_port", back: "welcome" },

  look: Object.fromEntries(STATES_WHEN_DUE.map(([state]) => [state, state])),

  install: { done: "look" },
  declined: { update: "look", as_it_is: "look" },
  needs_uf2: { back_up: "back_up", back: "welcome" },
  back_up: { next: "bootsel", back: "welcome" },
  offer_restore: { put_back: "restore", leave_out: "look" },
  restore: { done: "look" },
  installed: { test: "look", no_test: "look" },

  test: { done: "results" },
  results: { ask_build: "ask_build", test_again: "look", report: "look", next: "look" },
  ask_build: { chosen: "results" },
  report: { back: "results" },

  tokens: { learn_anew: "start_learning", next: "look", back: "look" },
  start_learning: { done: "look" },
  learn: { done: "look", later: "look", keep_old: "look" },
  cards: {
    learn_missing: "start_offer",
    learn_elves_anew: "start_offer",
    learn_cards_anew: "start_offer",
    next: "look",
    back: "look",
  },
  start_offer: { done: "look" },
  offer: { done: "look", stop_here: "look", back: "look" },
  voice: { done: "look", back: "look" },
  no_voice: { give_voice: "back_up", next: "look", back: "look" },
  ready: { play: "look", learn: "look", back: "look" },
  hand_over: { done: END },
};

/**
 * The events that may end any state.
 * @type {Record<string, string>}
 */
const FROM_ANYWHERE = {
  close: END,
  other_port: "change_port",
  not_connected: "find_port_again",
  no_contact: "no_contact",
  needs_uf2: "needs_uf2",
  declined: "declined",
  failed: "failed",
};

/**
 * The headings above the screen, each with the states that make it the current one. Other states leave the heading as
 * it is.
 */
export const HEADINGS = {
  prepare: ["welcome", "bootsel", "needs_uf2", "back_up"],
  install: ["install", "offer_restore", "installed"],
  test: ["test", "results"],
  tokens: ["tokens", "learn"],
  cards: ["cards", "offer"],
  voice: ["voice", "no_voice", "ready"],
};

/** In these states no Pico is meant to be connected yet, so the dialog does not offer another port. */
export const BEFORE_CONNECTING = ["welcome", "bootsel", "drag"];

/** @param {Bag} bag */
export const stateDue = (bag) => STATES_WHEN_DUE.filter(([, isDue]) => isDue(bag))[0][0];

/**
 * @param {string} state
 * @param {string} event
 */
export function nextState(state, event) {
  const next = TRANSITIONS[state][event] ?? FROM_ANYWHERE[event];
  if (!next) throw new Error(`The state ${state} has no event ${event}.`);
  return next;
}
