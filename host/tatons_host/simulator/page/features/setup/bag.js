// All that one visit to the wizard knows about one bag. Nothing about a bag is kept anywhere else, so nothing that is
// known of one bag can be applied to another by mistake.

/**
 * @typedef {{ part: string, title: string, verdict: string, text: string, wires: string[] }} Finding
 *   The doctor's verdict on one part, with the wires to check if it has failed.
 * @typedef {{ id: string, image: string, version: string | null, has_store: boolean }} Description
 *   What the `describe` job reports. `image` says which MicroPython the Pico runs.
 * @typedef {object} Backup What a bag held before its MicroPython was changed. The browser keeps it by the bag's id.
 * @property {Record<string, string>} files The contents of each file, in base64.
 * @property {number} tokens How many tokens the bag knew.
 * @property {string} image
 * @property {number} time When it was taken, in milliseconds since 1970.
 * @property {boolean} [isHalfRestored] Whether a restore has begun and not finished.
 */

/** Returns the end of a bag's unique id, which is enough to tell it from the others in a house or a school. */
export const shortId = (/** @type {string} */ id) => id.slice(-6).toUpperCase();

/**
 * Returns whether a bag has lost what its backup holds. Having a store proves nothing, because an erased bag starts a
 * new one as soon as a tag comes near it.
 * @param {Backup} backup
 * @param {boolean} hasStore
 * @param {number} tokens How many tokens the bag knows now.
 */
export const hasLostData = (backup, hasStore, tokens) =>
  Boolean(backup.isHalfRestored) || !hasStore || (backup.tokens > 0 && tokens === 0);

export class Bag {
  // These fields come from the bag, which is asked again at each connection and after each step.

  /** @type {"unchecked" | "installed" | "left_as_it_was"} */
  firmware = "unchecked";
  /** @type {string[]} */
  voices = [];
  canSpeak = false;
  isLearning = false;
  /** Whether the bag is asking for an elf or a card. */
  isOffering = false;
  isLocked = false;
  /** @type {Record<string, string>} The terrain of each UID. */
  tokens = {};
  /** @type {string[]} The words of each card and elf that the bag knows. */
  cards = [];
  voice = "off";
  /** @type {string[]} */
  faults = [];
  /** @type {Backup | null} */
  backup = null;

  // These fields record what the user has seen and chosen. They survive an unplugged cable.

  hasAgreedToInstall = false;
  /**
   * The installer's messages about what it did.
   * @type {string[]}
   */
  outcome = [];
  /**
   * The installer's messages about files that it set aside. They are gathered here, because it reports each only once.
   * @type {string[]}
   */
  setAside = [];
  /**
   * The doctor's findings, by part.
   * @type {Map<string, Finding>}
   */
  findings = new Map();
  /** @type {Set<string>} The parts that have failed, which are tested again even if the bag can do without them. */
  suspectParts = new Set();
  /**
   * How the bag is wired, which decides the wiring pictures that are shown.
   * @type {"breadboard" | "pod" | null}
   */
  build = null;
  /**
   * What the user has asked for that is not yet done.
   * @type {"test" | "report" | "play" | null}
   */
  pendingAction = null;
  /**
   * The elves and cards that the user has chosen to teach, or null if the page has not opened the bag's offer.
   * @type {string[] | null}
   */
  namesToOffer = null;
  /** Whether the user has already been through the offer or stopped it, and so needs no urging to start it. */
  hasLeftOffer = false;
  /**
   * The screens that the user has completed, in order.
   * @type {string[]}
   */
  passed = [];

  /** @param {Description} description */
  constructor(description) {
    this.description = description;
  }

  get id() {
    return this.description.id;
  }

  get tokenCount() {
    return Object.keys(this.tokens).length;
  }

  get needsRestore() {
    return this.backup !== null && hasLostData(this.backup, this.description.has_store, this.tokenCount);
  }

  /** @param {string} screen */
  hasPassed(screen) {
    return this.passed.includes(screen);
  }

  /** @param {string} screen */
  pass(screen) {
    if (!this.hasPassed(screen)) this.passed.push(screen);
  }

  /**
   * Makes a screen due again, along with those that came after it.
   * @param {string} [screen] The default is the last screen that was completed.
   */
  goBackTo(screen = this.passed.at(-1) ?? "") {
    if (this.hasPassed(screen)) this.passed.length = this.passed.indexOf(screen);
    this.pendingAction = null;
  }
}
