// One visit to "Set up my bag". The wizard runs the state machine of states.js. It reaches the browser only through its
// `page`, so that tests can run it in Node.

import { shortId } from "./bag.js";
import { JobError, runJob } from "./driver.js";
import { ConnectionError } from "./repl.js";
import { BEFORE_CONNECTING, END, HEADINGS, nextState } from "./states.js";
import * as connecting from "./steps/connecting.js";
import * as finishing from "./steps/finishing.js";
import * as installing from "./steps/installing.js";
import * as learning from "./steps/learning.js";
import * as testing from "./steps/testing.js";

/**
 * @typedef {import("./bag.js").Bag} Bag
 * @typedef {import("./repl.js").Pico} Pico
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {typeof import("./page.js").page} Page
 */

/**
 * The function of each state, by the state's name. Each returns the event that ends its state.
 * @type {Record<string, (wizard: Wizard) => Promise<string>>}
 */
const STEPS = {
  ...connecting.STEPS,
  ...installing.STEPS,
  ...testing.STEPS,
  ...learning.STEPS,
  ...finishing.STEPS,
};

/**
 * The event for each key of a JobError. Any other key gives the event `failed`.
 * @type {Record<string, string>}
 */
const EVENTS_FOR_JOB_ERRORS = { needs_uf2: "needs_uf2", left_as_it_was: "declined", left_newer: "declined" };

/** This is thrown to leave a state part of the way through. Its message is the event. */
class LeaveState extends Error {}

export class Wizard {
  state = "welcome";
  /**
   * The serial port that is in use, or that was used last.
   * @type {any}
   */
  port;
  /** @type {Set<any>} Ports that are known not to lead to the bag. */
  otherPorts = new Set();
  /**
   * The id of the bag that is being set up. No other bag is changed until the user agrees.
   * @type {string | null}
   */
  expectedId = null;
  /** The id of another bag that answered in place of the expected one. */
  unexpectedId = "";
  /**
   * The last error, for the screen that explains it.
   * @type {{ key: string, text: string }}
   */
  problem = { key: "", text: "" };
  /** @type {import("./steps/testing.js").Supplies} */
  supplies = { pictures: {}, wiring: {}, parts: [], cards: [] };
  /**
   * Every bag that this visit has met, by id.
   * @type {Map<string, Bag>}
   */
  bags = new Map();
  /** @type {Pico | null} */
  #pico = null;
  #isIdentified = false;
  #interruption = "";
  #stopWaiting = () => {};

  /**
   * @param {Page} page
   * @param {any} [port] The port of the bag that the page was playing with, if any.
   */
  constructor(page, port) {
    this.page = page;
    this.say = page.say;
    this.port = port;
  }

  /** The bag that is being set up. The states that use it come only after `identify`. */
  get bag() {
    return /** @type {Bag} */ (this.bags.get(this.expectedId ?? ""));
  }

  /**
   * The connection to that bag's Pico. If there is none, reading this ends the state, and the wizard looks for the bag
   * again.
   */
  get pico() {
    if (!this.#pico || this.#pico.isGone || !this.#isIdentified) throw new LeaveState("not_connected");
    return this.#pico;
  }

  async run() {
    try {
      while (this.state !== END) {
        this.#drawHeader();
        const event = await STEPS[this.state](this).catch((error) => this.#eventFor(error));
        this.state = nextState(this.state, this.#interruption || event);
        this.#interruption = "";
      }
    } finally {
      await this.disconnect();
    }
  }

  /**
   * Ends the present state, whatever it is waiting for.
   * @param {"close" | "other_port"} event
   */
  interrupt(event) {
    if (this.#interruption !== "close") this.#interruption = event;
    this.#stopWaiting();
    this.#pico?.close();
  }

  /** @param {unknown} error */
  #eventFor(error) {
    if (error instanceof LeaveState) return error.message;
    if (error instanceof ConnectionError) {
      this.problem = { key: error.message, text: this.say(`setup.trouble.${error.message}`) };
      return "no_contact";
    }
    if (!(error instanceof JobError)) throw error;
    this.problem = { key: error.key, text: error.message };
    return EVENTS_FOR_JOB_ERRORS[error.key] ?? "failed";
  }

  #leaveIfInterrupted() {
    if (this.#interruption) throw new LeaveState(this.#interruption);
  }

  /**
   * Opens the port, and asks the Pico for its id and its firmware.
   * @returns {Promise<import("./bag.js").Description>}
   */
  async openAndDescribe() {
    await this.disconnect();
    const pico = (this.#pico = await this.page.open(this.port));
    pico.gone.then(() => this.#drawHeader());
    this.#leaveIfInterrupted();
    return runJob(this.page.engine, pico, { job: "describe" });
  }

  /**
   * Records that the connected Pico is this bag's, which allows jobs to run on it.
   * @param {Bag} bag
   */
  acceptBag(bag) {
    this.bags.set(bag.id, bag);
    this.expectedId = bag.id;
    this.#isIdentified = true;
  }

  async disconnect() {
    this.#isIdentified = false;
    await this.#pico?.close();
  }

  /**
   * Runs a job on the bag.
   * @param {string} job
   * @param {object} [parameters]
   * @param {(need: any) => any} [handleNeed]
   */
  async job(job, parameters, handleNeed) {
    return runJob(this.page.engine, this.pico, { job, ...parameters }, handleNeed);
  }

  /**
   * Sends a link command, starting the bag first if need be, and returns the event that answers it.
   * @param {string} line
   */
  async command(line) {
    if (this.pico.state !== "started") await this.job("restart");
    return this.job("command", { line });
  }

  /** @returns {Promise<import("../../types.js").Status>} */
  status() {
    return this.command("status");
  }

  #drawHeader() {
    if (this.state === END) return;
    const heading = Object.entries(HEADINGS).find(([, states]) => states.includes(this.state))?.[0];
    const isConnected = this.#isIdentified && !this.#pico?.isGone;
    const which = this.expectedId
      ? this.say(isConnected ? "setup.which.connected" : "setup.which.not_connected", { id: shortId(this.expectedId) })
      : this.say("setup.which.none");
    this.page.screen.setHeader({ heading, which, offersPort: !BEFORE_CONNECTING.includes(this.state) });
  }

  /**
   * Returns a button whose label is under `setup.do` in the catalogue, and whose value is its name. A `main` button is
   * highlighted.
   * @param {string} name
   * @returns {import("./screen.js").Action}
   */
  button(name, main = false) {
    return { label: this.say(`setup.do.${name}`), value: name, main };
  }

  /**
   * Shows a screen, and returns the value of the action that the user chooses.
   * @param {Screen} screen
   */
  show(screen) {
    return this.#untilInterrupted(() => this.page.screen.show(screen));
  }

  /**
   * Asks one of a job's questions, and returns the answer.
   * @param {any} need
   * @param {Partial<Screen>} surroundings
   */
  ask(need, surroundings) {
    return this.#untilInterrupted(() => this.page.screen.ask(need, surroundings));
  }

  /**
   * Shows a screen with a progress bar and no buttons.
   * @param {Screen} screen
   */
  showBusyScreen(screen) {
    this.#leaveIfInterrupted();
    this.#drawHeader();
    this.page.screen.showBusyScreen(screen);
  }

  /**
   * @param {() => Promise<any>} show
   * @returns {Promise<any>}
   */
  #untilInterrupted(show) {
    this.#leaveIfInterrupted();
    return new Promise((resolve, reject) => {
      this.#stopWaiting = () => reject(new LeaveState(this.#interruption));
      show().then(resolve, reject);
    });
  }
}
