// Light fakes of bags and their serial ports, which the real repl.js talks to.

export const SET_SIZE = 12;
export const TERRAINS = ["grass", "sand", "ice", "bridge", "pebbles", "snow"];
/** The name and the words of each elf and card. A short deck keeps the walk quick. */
export const CARDS = [
  ["elf_1", "elf=1"],
  ["elf_2", "elf=2"],
  ["quiet", "volume=1"],
  ["key", "key"],
];
const RESTART_TIMER_MS = 60_000;
const ANSWER_MS = 10;
const BANNER = "raw REPL; CTRL-B to exit\r\n>";

/**
 * The functions that stand for Python code. The `code` of a `run` need is an index into this list.
 * @type {((bag: FakeBag) => unknown)[]}
 */
export const programs = [];

/**
 * @typedef {object} Store
 * @property {string} owner
 * @property {Record<string, string>} tokens
 * @property {boolean} hasGame
 * @property {string} voice
 * @property {string[]} [cards] The names of the elves and cards that the bag knows.
 * @property {string[]} [offer] The names that the bag has yet to ask for.
 */

export class FakeBag {
  /** @type {"ours" | "stock" | "other"} */
  image = "ours";
  /** @type {"current" | "older" | "newer" | null} */
  version = "current";
  /** @type {Store | null} */
  store = null;
  /** @type {string[]} */
  voices = [];
  /**
   * The tokens that are enrolled so far, or null if the bag is not enrolling a new set.
   * @type {Record<string, string> | null}
   */
  learning = null;
  /** @type {Set<string>} */
  brokenParts = new Set();
  /** @type {Map<string, string>} The last verdict that the doctor reached on each part. */
  verdicts = new Map();
  /** What the bag last told the page. A tap may have changed it since. */
  reported = { offer: /** @type {string | null} */ (null), cards: 0 };
  hasCells = false;
  /** This is true for a board that is not running MicroPython at all. */
  isSilent = false;
  isStopped = false;
  isAllowed = false;
  /** @type {Port | null} */
  port = null;
  /** @type {any} */
  #timer = null;
  #taps = 0;

  /**
   * @param {string} id
   * @param {Record<"changing" | "skipping" | "timedOut" | "lostGame", (bag: FakeBag) => void>} watcher
   */
  constructor(id, watcher) {
    this.id = id;
    this.watcher = watcher;
  }

  get tokens() {
    return this.store?.tokens ?? {};
  }

  get tokenCount() {
    return Object.keys(this.tokens).length;
  }

  get isLearning() {
    return this.learning !== null || this.tokenCount === 0;
  }

  get cards() {
    return this.store?.cards ?? [];
  }

  get onOffer() {
    return (!this.isLearning && this.store?.offer?.[0]) || null;
  }

  plugIn() {
    this.port ??= new Port(this);
  }

  unplug() {
    this.port?.vanish();
    this.port = null;
    if (!this.hasCells) this.start();
  }

  start() {
    clearTimeout(this.#timer);
    this.isStopped = false;
  }

  renewTimer() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.watcher.timedOut(this);
      const wasPlugged = Boolean(this.port);
      this.unplug();
      this.start();
      if (wasPlugged) this.plugIn();
    }, RESTART_TIMER_MS);
  }

  /**
   * Does what dragging a UF2 file does. The store survives only between images that keep it at the same place in flash.
   * @param {FakeBag["image"]} image
   */
  flash(image) {
    this.unplug();
    this.start();
    if ((image === "other") !== (this.image === "other"))
      Object.assign(this, { store: null, learning: null, voices: [] });
    if (image !== this.image || image === "ours") this.version = image === "ours" ? "current" : null;
    Object.assign(this, { image, isSilent: false });
    this.plugIn();
  }

  /** Taps a tag that the bag has never seen. */
  tap() {
    if (this.isStopped || !this.version || !(this.port || this.hasCells)) return;
    if (this.isLearning) this.#learn(`${this.id}-${++this.#taps}`, this.#wanted());
    else if (this.onOffer)
      this.#stored().cards = [...new Set([...this.cards, ...(this.store?.offer?.splice(0, 1) ?? [])])];
  }

  #missingCards() {
    return CARDS.map(([name]) => name).filter((name) => !this.cards.includes(name));
  }

  /** @param {string[]} words The words of an `offer` command, after its name. */
  #obeyOffer(words) {
    if (words[0] === "skip" || words[0] === "stop") {
      if (words[0] === "skip") this.watcher.skipping(this);
      if (this.onOffer) this.store?.offer?.splice(0, words[0] === "skip" ? 1 : Infinity);
    } else if (this.isLearning) return { event: "error" };
    else this.#stored().offer = words.length ? words : this.#missingCards();
    return { event: "ok" };
  }

  #wanted() {
    return TERRAINS[Object.keys(this.learning ?? {}).length >> 1];
  }

  #stored() {
    return (this.store ??= { owner: this.id, tokens: {}, hasGame: false, voice: "off" });
  }

  /**
   * @param {string} uid
   * @param {string} terrain
   */
  #learn(uid, terrain) {
    const store = this.#stored();
    this.learning = { ...this.learning, [uid]: terrain };
    if (Object.keys(this.learning).length < SET_SIZE) return;
    if (!this.tokenCount) store.offer = this.#missingCards();
    [store.tokens, this.learning] = [this.learning, null];
    this.port?.sendInTurn('{"event":"setup_done"}\r\n');
  }

  /**
   * Carries out a link command, and returns the event that answers it.
   * @param {string} line
   */
  obey(line) {
    const [name, first, value] = line.split(" ");
    if (name === "about")
      return this.version === "older"
        ? { event: "error" }
        : { event: "ok", id: this.id, can_speak: this.image === "ours" };
    if (name === "backup") {
      this.reported.cards = this.cards.length;
      const cards = Object.fromEntries(CARDS.filter(([card]) => this.cards.includes(card)));
      const settings = { voice: this.store?.voice ?? "off", lock: this.cards.includes("key") ? "on" : "off" };
      return { event: "backup", tokens: this.tokens, cards, settings };
    }
    const enrolled = this.learning ?? {};
    const last = Object.keys(enrolled).at(-1);
    if (name === "status") {
      this.reported.offer = this.onOffer;
      const phase = this.isLearning ? "enrol" : "ready";
      return {
        event: "state",
        phase,
        enrolled,
        target: this.#wanted(),
        last_touch: last,
        offer: this.onOffer,
        started: this.store?.hasGame,
        faults: [],
      };
    }
    this.watcher.changing(this);
    if (name === "offer") return this.#obeyOffer(line.split(" ").slice(1));
    if (name === "set") this.#stored().voice = value;
    else if (first === "stop") this.learning = this.tokenCount ? null : this.learning;
    else if (name === "enrol") this.learning = {};
    else if (name === "take_back" && last) delete enrolled[last];
    else if (name === "new_game") {
      if (this.store?.hasGame) this.watcher.lostGame(this);
      if (this.tokenCount) this.learning = null;
    } else return { event: "error" };
    return { event: "ok" };
  }

  /**
   * Returns what the board prints in answer to one write.
   * @param {string} text
   */
  hear(text) {
    if (this.isSilent) return "";
    if (text.endsWith("\x03\x02\x01")) {
      this.isStopped = true;
      this.renewTimer();
      return BANNER;
    }
    if (text.endsWith("\x03\x02\x04")) {
      this.start();
      return `MPY: soft reboot\r\n${this.version ? '{"event":"boot"}' : 'Type "help()"'}\r\n`;
    }
    if (!this.isStopped) {
      const lines = this.version ? text.split("\n").filter(Boolean) : [];
      return lines.map((line) => `${JSON.stringify(this.obey(line))}\r\n`).join("");
    }
    if (text === "\x04") return `OK\r\nMPY: soft reboot\r\nboot.py prints this\r\n${BANNER}`;
    if (!text.endsWith("\x04")) return "";
    this.renewTimer();
    return `boot.py prints this\r\nOK${JSON.stringify(programs[parseInt(text)](this) ?? null)}\x04\x04>`;
  }
}

/** A serial port with only as much of Web Serial as repl.js uses. The tests in a browser have a complete fake. */
class Port {
  isOpen = false;
  isGone = false;
  /** @type {(chunk: { done?: boolean, value?: Uint8Array }) => void} */
  #deliver = () => {};
  #waiting = "";
  #isRead = false;
  #openings = 0;

  /** @param {FakeBag} bag */
  constructor(bag) {
    this.bag = bag;
  }

  async open() {
    if (this.isOpen || this.isGone) throw new Error("The port does not open.");
    [this.isOpen, this.#waiting] = [true, ""];
    this.#openings++;
  }

  get connected() {
    return !this.isGone;
  }

  async setSignals() {}

  async close() {
    this.isOpen = false;
  }

  vanish() {
    this.isGone = true;
    this.#deliver({ done: true });
  }

  /**
   * Sends text to the page after a short delay. The text is lost if the port is closed meanwhile.
   * @param {string} text
   */
  sendInTurn(text) {
    const opening = this.#openings;
    setTimeout(() => opening === this.#openings && this.#send(text), ANSWER_MS);
  }

  /** @param {string} text */
  #send(text) {
    if (this.isOpen) this.#waiting += text;
    if (!this.#isRead || !this.#waiting) return;
    this.#deliver({ value: new TextEncoder().encode(this.#waiting) });
    [this.#waiting, this.#isRead] = ["", false];
  }

  get readable() {
    const read = () =>
      new Promise((resolve) => {
        [this.#deliver, this.#isRead] = [resolve, true];
        this.#send("");
      });
    const reader = { read, cancel: async () => this.#deliver({ done: true }), releaseLock() {} };
    return this.isOpen && !this.isGone ? { getReader: () => reader } : null;
  }

  get writable() {
    const write = async (/** @type {Uint8Array} */ bytes) => {
      if (!this.isOpen || this.isGone) return;
      this.sendInTurn(this.bag.hear(new TextDecoder().decode(bytes)));
    };
    return this.isOpen && !this.isGone ? { getWriter: () => ({ write, async close() {}, releaseLock() {} }) } : null;
  }
}
