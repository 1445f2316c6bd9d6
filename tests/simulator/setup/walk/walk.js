// A seeded random walk through the real wizard, as by a user who unplugs, swaps bags, goes back, closes and reloads.

import { shortId } from "../../../../host/tatons_host/simulator/page/features/setup/bag.js";
import { ConnectionError, Pico } from "../../../../host/tatons_host/simulator/page/features/setup/repl.js";
import { TRANSITIONS } from "../../../../host/tatons_host/simulator/page/features/setup/states.js";
import { Wizard } from "../../../../host/tatons_host/simulator/page/features/setup/wizard.js";
import { CARDS, FakeBag, SET_SIZE, TERRAINS, programs } from "./bags.js";
import * as clock from "./clock.js";
import { REPORTED, newEngine } from "./jobs.js";

/** @typedef {{ title: string, text?: any[], actions?: any[], details?: any[], take?: (value: any) => void }} Shown */

const MOST_STEPS = 2500;
const STEPS_TO_FINISH = 2000;
/** A user who only wants to play clicks the first of these buttons that is offered. */
const TOWARDS_PLAY = [
  "play",
  "learn",
  "put_back",
  "use_this",
  "yes",
  "no_test",
  "stop_here",
  "next",
  "off",
  "is_used",
  "connect",
  "back_up",
  "update",
  "pod",
  "again",
];

/**
 * In the walk, a sentence is its key followed by its fields as JSON, so that its claim can be checked. This returns the
 * key.
 * @param {any} text
 */
const keyOf = (text) => plain(text).split(" ")[0];
/** @param {any} text */
const fieldsOf = (text) => JSON.parse(plain(text).slice(keyOf(text).length));
/** @param {any} text */
const plain = (text) => (typeof text === "string" ? text : (text.bold ?? text.small));

class Walk {
  /** @type {string[]} */
  log = [];
  /** @type {string[]} */
  faults = [];
  /**
   * The backups in the browser's storage, by the bag's id.
   * @type {Map<string, any>}
   */
  backups = new Map();
  /** @type {Set<string>} Bags whose tokens a UF2 has erased since the page promised to keep them. */
  owed = new Set();
  /** @type {Set<string>} Bags that a UF2 has left with no store. */
  wasErased = new Set();
  /** Whether a tag was tapped so recently that the page cannot know of it yet. */
  hasJustTapped = false;
  /** The name of the elf or card whose screen the user last chose to skip. */
  skipped = "";
  /** @type {FakeBag | undefined} The bag whose offer the user opened from the page, during this visit. */
  offerOpenedOn;
  /** @type {{ wizard: Wizard, pico?: Pico, isDead: boolean, offered: Set<string> } | null} */
  visit = null;
  /** @type {Shown} */
  shown = { title: "" };
  header = { which: "", offersPort: false };
  /** The short id that the user was last shown. It is cleared when they ask for another bag. */
  toldId = "";
  /** @type {FakeBag | null} */
  playedWith = null;
  /**
   * The one bag that the user means to play with, once the walk has stopped wandering.
   * @type {FakeBag | null}
   */
  goal = null;

  /**
   * @param {number} seed
   * @param {any} words The page's English catalogue.
   * @param {Set<string>} taken Gathers the transitions that are taken.
   */
  constructor(seed, words, taken) {
    this.state = seed * 7919 + 1;
    this.words = words;
    this.taken = taken;
    this.bags = ["e660aaaaaa", "e660bbbbbb", "e660cccccc"].map((id) => this.newBag(id));
    this.bags[2].isSilent = this.chance(0.5);
    this.bags[0].plugIn();
    this.mishaps = this.pick([0.005, 0.02, 0.1]);
  }

  /** Returns a number from 0 to 1, by the "minimal standard" generator of Park and Miller. */
  random() {
    this.state = (this.state * 48271) % 0x7fffffff;
    return this.state / 0x7fffffff;
  }

  /** @param {number} odds */
  chance(odds) {
    return this.random() < odds;
  }

  /**
   * @template T
   * @param {T[]} list
   */
  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  /**
   * @param {unknown} isTrue
   * @param {string} claim
   */
  expect(isTrue, claim) {
    if (!isTrue) this.faults.push(claim);
  }

  /** @param {string} id */
  newBag(id) {
    const bag = new FakeBag(id, {
      changing: () => this.expect(this.named === bag, "only the bag that is named is changed"),
      skipping: () =>
        this.expect(bag.reported.offer === this.skipped, "only the elf or card that was shown is skipped"),
      timedOut: () => this.expect(!bag.port?.isOpen, "a bag does not restart while the page has it stopped"),
      lostGame: () => this.expect(false, "no game is given up"),
    });
    bag.image = this.pick(["ours", "stock", "other"]);
    bag.version = this.pick(["current", "older", "older", "newer", null]);
    bag.hasCells = this.chance(0.5);
    bag.brokenParts = new Set(["reader", "ring", "button"].filter(() => this.chance(0.3)));
    if (bag.version && this.chance(0.8)) {
      const uids = Array.from({ length: this.chance(0.8) ? SET_SIZE : SET_SIZE - 1 }, (_, at) => [
        `${id}+${at}`,
        TERRAINS[at >> 1],
      ]);
      bag.store = { owner: id, tokens: Object.fromEntries(uids), hasGame: this.chance(0.5), voice: "off" };
      bag.voices = this.pick([[], ["en"], ["en", "own"]]);
    }
    return bag;
  }

  get named() {
    return this.bags.find(({ id }) => this.header.which.includes(shortId(id)));
  }

  /** Whether the wizard is polling a bag that waits for tags. */
  get isFollowingBag() {
    return ["learn", "offer"].includes(this.visit?.wizard.state ?? "");
  }

  get plugged() {
    return this.bags.filter(({ port }) => port);
  }

  // The methods below stand in for the page.

  /**
   * @param {string} key
   * @param {any} fields
   */
  say = (key, fields = {}) => {
    const text = key.split(".").reduce((table, name) => table?.[name], this.words);
    this.expect(typeof text === "string", `${key} has words`);
    for (const [, blank] of String(text).matchAll(/\{(\w+)\}/g))
      this.expect(fields[blank] !== undefined, `${key} is given its ${blank}`);
    return `${key} ${JSON.stringify(fields)}`;
  };

  open() {
    /**
     * Wraps an action so that it never completes once the page has been reloaded.
     * @template {(...given: any[]) => any} F
     * @param {F} action
     */
    const whileAlive =
      (action) =>
      (/** @type {Parameters<F>} */ ...given) =>
        visit.isDead ? new Promise(() => {}) : action(...given);
    const show = (/** @type {Shown} */ screen) => new Promise((take) => this.see({ ...screen, take }));
    /** @type {any} */
    const page = {
      screen: {
        show: whileAlive(show),
        showBusyScreen: whileAlive((screen) => this.see(screen)),
        ask: whileAlive((need) =>
          show({ title: need.key, actions: need.choices.map((/** @type {any} */ value) => ({ value })) }),
        ),
        setHeader: whileAlive((header) => (this.header = header)),
        showProgress() {},
        addPictures() {},
      },
      backups: {
        ids: async () => [...this.backups.keys()],
        get: async (/** @type {string} */ id) => structuredClone(this.backups.get(id)) ?? null,
        put: whileAlive(async (id, backup) => this.backups.set(id, structuredClone(backup))),
        forget: whileAlive(async (id) => this.backups.delete(id)),
      },
      engine: whileAlive(
        newEngine((need) => need.do === "finding" && this.named?.verdicts.set(need.part, need.verdict)),
      ),
      hasSerial: () => true,
      allowedPorts: async () => this.plugged.filter(({ isAllowed }) => isAllowed).map(({ port }) => port),
      pickPort: whileAlive(async () => this.pickPort()),
      open: whileAlive(async (port) => (visit.pico = await Pico.open(port))),
      playWith: whileAlive((port, id) => {
        this.expect(port.bag.id === id && port.bag === this.named, "the game gets the bag that was set up");
        this.playedWith = port.bag;
      }),
      uf2Instructions: async () => [],
      download() {},
      downloadBase64() {},
      copyWhenReady: (/** @type {Promise<string>} */ made) => made.then(Boolean, Boolean),
      computer: String,
      version: "current",
      setSize: SET_SIZE,
      voices: ["off", "en", "fr", "own"],
      say: this.say,
      terrainName: String,
      cardName: String,
      voiceName: String,
      language: () => "en",
      dateOf: String,
    };
    const visit = {
      wizard: new Wizard(page),
      pico: /** @type {Pico | undefined} */ (undefined),
      isDead: false,
      offered: new Set(),
    };
    this.visit = visit;
    this.noteTransitions(visit.wizard);
    visit.wizard.run().then(
      () => visit.isDead || (this.visit = null),
      (error) => this.faults.push(error.stack),
    );
  }

  /** @param {Wizard} wizard */
  noteTransitions(wizard) {
    let { state } = wizard;
    const set = (/** @type {string} */ next) => {
      this.taken.add(`${state} > ${next}`);
      this.log.push(`  ${next}`);
      state = next;
    };
    Object.defineProperty(wizard, "state", { get: () => state, set });
  }

  pickPort() {
    const bag = this.goal ?? this.pick([...this.plugged, ...this.plugged, null]);
    if (!bag) throw new ConnectionError("none_picked");
    bag.isAllowed = true;
    return bag.port;
  }

  // The methods below check what must be true.

  /**
   * Checks what a screen claims, as it is shown.
   * @param {Shown} screen
   */
  see(screen) {
    this.shown = screen;
    const texts = [screen.title, ...(screen.text ?? [])].filter(Boolean);
    const bag = /** @type {FakeBag} */ (this.named);
    const verdicts = () => REPORTED.filter((part) => part !== "battery").map((part) => bag.verdicts.get(part));
    if (keyOf(screen.title) === "setup.put_back.title") this.visit?.offered.add(bag.id);
    if (keyOf(screen.title) === "setup.welcome.title") {
      this.toldId = "";
      this.offerOpenedOn = undefined;
      for (const each of this.bags) each.verdicts.clear();
    }
    /** @type {Record<string, (fields: any) => unknown>} */
    const claims = {
      "setup.welcome.backup": ({ id }) => [...this.backups.keys()].map(shortId).includes(id),
      "setup.other_bag.text": ({ expected, found }) =>
        expected === shortId(bag.id) && found === shortId(this.visit?.pico?.port.bag.id),
      "setup.trouble.unplugged": () => this.visit?.pico?.port.isGone,
      "setup.trouble.busy": () => false,
      "setup.trouble.silent": () => false,
      "setup.trouble.no_answer": () => this.visit?.pico?.port.bag.isSilent,
      "setup.declined.can_go_on": () => ["current", "newer"].includes(bag.version ?? ""),
      "setup.needs_uf2.title": () => bag.image !== "ours",
      "setup.backup.kept": () => JSON.parse(this.backups.get(bag.id).files["bag.a"]).owner === bag.id,
      "setup.backup.earlier": () => this.backups.has(bag.id),
      "setup.backup.empty": () => !bag.tokenCount,
      "setup.put_back.text": ({ id }) => id === shortId(bag.id) && this.wasErased.has(bag.id),
      "setup.installed.title": () =>
        bag.version === "current" && (!this.owed.has(bag.id) || this.visit?.offered.has(bag.id)),
      "setup.results.sound": () => verdicts().every((verdict) => verdict === "ok"),
      "setup.results.partly": () => !verdicts().includes("FAILED"),
      "setup.results.faults": () => verdicts().includes("FAILED"),
      "setup.tokens.known": ({ count }) => count === bag.tokenCount,
      "setup.cards.tap_elf": ({ elf }) => elf === bag.reported.offer,
      "setup.cards.tap_card": ({ card }) =>
        card === bag.reported.offer &&
        texts.some((text) => keyOf(text) === "setup.cards.key_locks") === (card === "key"),
      "setup.cards.known": ({ elves, cards, all_elves, all_cards }) =>
        elves + cards === bag.reported.cards && all_elves + all_cards === CARDS.length,
      "setup.cards.locked": () => bag.cards.includes("key"),
      "setup.play.join": () => bag.cards.some((name) => name.startsWith("elf")),
      "setup.voice.text": () => bag.image === "ours",
      "setup.voice.no_room": () => bag.image !== "ours",
      "setup.play.title": () => !bag.isLearning && !verdicts().includes("FAILED"),
      "setup.play.no_tokens": () => !bag.tokenCount || this.hasJustTapped,
    };
    for (const text of texts) {
      const claim = claims[keyOf(text)];
      if (claim) this.expect(claim(fieldsOf(text)), `"${keyOf(text)}" is true`);
    }
    if (keyOf(screen.title).startsWith("setup.results.")) {
      const listed = screen.details?.flatMap(({ findings = [] }) => findings).map(({ part }) => part);
      this.expect(
        REPORTED.every((part) => listed?.includes(part)),
        "the results list every part",
      );
    }
  }

  /** Checks what must hold whenever the page is at rest. */
  check() {
    const open = this.bags.filter(({ port }) => port?.isOpen);
    const isAsking = Boolean(this.shown.take);
    for (const bag of this.bags) {
      this.expect((bag.store?.owner ?? bag.id) === bag.id, "no bag gets another's store");
      if (bag.tokenCount && !this.backups.get(bag.id)?.isHalfRestored) this.owed.delete(bag.id);
      if (this.owed.has(bag.id)) this.expect(this.backups.get(bag.id)?.tokens, "a promised backup is kept");
    }
    if (!this.visit) return this.expect(!open.length, "a closed wizard has let go of the port");
    this.expect(isAsking ? this.shown.actions?.some(Boolean) : clock.isAnythingPending(), "there is a way on");
    if (open.length) this.expect(this.header.offersPort, "another port is offered");
    if (keyOf(this.header.which) === "setup.which.connected")
      this.expect(open.length === 1 && open[0] === this.named, "the bag that is named is connected");
    if (isAsking && this.shown.title.startsWith("setup."))
      this.expect(!open.some((bag) => bag.isStopped), "no bag is left stopped between jobs");
    const id = this.named ? shortId(this.named.id) : "";
    this.expect(!this.toldId || !id || id === this.toldId, "the bag does not change unasked");
    if (id && this.visit.wizard.state !== "change_port") this.toldId = id;
  }

  // The methods below act as the user.

  /** @param {any} action */
  click(action) {
    this.log.push(`click ${action.value} on ${keyOf(this.shown.title)}`);
    const { take } = this.shown;
    if (action.does) return action.does();
    if (action.value === "use_this") this.toldId = "";
    if (action.value === "skip_one") this.skipped = Object.values(fieldsOf(this.shown.title)).join();
    if (keyOf(this.shown.title) === "setup.cards.title")
      this.offerOpenedOn = action.value.startsWith("learn") ? this.named : undefined;
    if (action.value === "test") this.named?.verdicts.clear();
    if (keyOf(this.shown.title) === "setup.drag.title" && action.value === "next") this.dragUf2();
    this.shown = { title: "" };
    take?.(action.value);
  }

  dragUf2() {
    const bag = this.goal ?? this.named ?? this.pick(this.bags);
    const hadTokens = bag.tokenCount > 0;
    if (this.goal || this.chance(0.9)) bag.flash(this.goal ? "ours" : this.pick(["ours", "ours", "stock", "other"]));
    if (!bag.store) this.wasErased.add(bag.id);
    if (hadTokens && !bag.store && this.backups.get(bag.id)?.tokens) this.owed.add(bag.id);
  }

  /** @param {() => void} leave Closes the panel or the tab, with the cable in. */
  async leave(leave) {
    const bag = this.bags.find(({ port }) => port?.isOpen);
    const mustCancel = bag?.tokenCount && /tokens.(first|second)/.test(this.shown.title);
    const mustEndOffer = bag && bag === this.offerOpenedOn && this.shown.title.startsWith("setup.cards.tap");
    const tokens = JSON.stringify([bag?.tokens, bag?.cards]);
    leave();
    await clock.settle();
    if (bag && !bag.isSilent) this.expect(!bag.isStopped, "closing starts the bag again");
    if (mustCancel) this.expect(!bag.isLearning, "closing cancels the learning of new tokens");
    if (mustEndOffer) this.expect(!bag.onOffer, "closing ends an offer that the page opened");
    this.expect(JSON.stringify([bag?.tokens, bag?.cards]) === tokens, "closing changes no token, elf or card");
  }

  /** The browser closes the ports of a page that has gone. */
  async endPage() {
    for (const { port } of this.bags) await port?.close();
    this.visit = null;
  }

  /** @type {Record<string, () => unknown>} */
  MISHAPS = {
    unplug: () => (this.named ?? this.pick(this.bags)).unplug(),
    plug_in: () => this.pick(this.bags).plugIn(),
    mend: () => {
      this.named?.unplug();
      this.named?.brokenParts.delete("reader");
      this.named?.plugIn();
    },
    swap: () => {
      for (const bag of this.bags) bag.unplug();
      this.pick(this.bags).plugIn();
    },
    go_back: () =>
      this.shown.actions?.filter((action) => action?.value === "back").forEach((action) => this.click(action)),
    other_port: () => {
      if (!this.header.offersPort) return;
      this.toldId = "";
      this.visit?.wizard.interrupt("other_port");
    },
    close: () => this.leave(() => this.visit?.wizard.interrupt("close")),
    reload: async () => {
      if (this.visit) this.visit.isDead = true;
      await this.leave(() => this.visit?.pico?.close());
      await this.endPage();
    },
    crash: async () => {
      if (this.visit) this.visit.isDead = true;
      await this.endPage();
      await clock.wait(61_000);
      this.expect(!this.bags.some((bag) => bag.isStopped), "a bag starts again by itself");
    },
    think: () => this.isFollowingBag || clock.wait(90_000),
  };

  async step() {
    const actions = (this.shown.take && this.shown.actions?.filter(Boolean)) || [];
    const isLearning = this.isFollowingBag;
    const oddsOfClickWhileLearning = this.visit?.wizard.state === "offer" ? 0.3 : 0.04;
    if (!this.goal && this.chance(this.mishaps * (actions.length && !isLearning ? 4 : 1))) {
      const name = this.pick(Object.keys(this.MISHAPS));
      this.log.push(name);
      await this.MISHAPS[name]();
    } else if (!this.visit) {
      this.log.push("open");
      this.open();
    } else if (this.chance(isLearning ? 0.4 : 0.02)) {
      this.plugged.forEach((bag) => bag.tap());
      this.hasJustTapped = true;
    } else if (actions.length && (!isLearning || (!this.goal && this.chance(oddsOfClickWhileLearning)))) {
      const towardsPlay = TOWARDS_PLAY.map((value) => actions.find((action) => action.value === value)).find(Boolean);
      if (!this.goal && !this.plugged.length && this.chance(0.7)) (this.named ?? this.pick(this.bags)).plugIn();
      this.click(((this.goal || this.chance(0.4)) && towardsPlay) || this.pick(actions));
    } else {
      await clock.tick();
      this.hasJustTapped = false;
    }
    await clock.settle();
    this.check();
  }

  /** Wanders at random, and then checks that a game can be reached from there without closing or reloading. */
  async run() {
    for (let steps = this.random() * MOST_STEPS; steps > 0 && !this.faults.length; steps--) await this.step();
    this.log.push("finish");
    this.goal = this.bags[0];
    this.bags.slice(1).forEach((bag) => bag.unplug());
    this.goal.plugIn();
    this.playedWith = null;
    for (let steps = 0; steps < STEPS_TO_FINISH && this.playedWith !== this.goal && !this.faults.length; steps++)
      await this.step();
    if (!this.faults.length)
      this.expect(this.playedWith === this.goal && this.bags[0].tokenCount, "the walk ends in a game");
    if (this.visit) this.visit.isDead = true;
  }
}

/**
 * Returns each seed that found a fault, with its last steps, and the transitions that no seed took.
 * @param {number} seeds
 * @param {any} words
 */
export async function walkAll(seeds, words) {
  const found = [];
  const taken = new Set();
  for (let seed = 1; seed <= seeds; seed++) {
    clock.reset();
    programs.length = 0;
    const walk = new Walk(seed, words, taken);
    await walk.run();
    if (walk.faults.length) found.push({ seed, broken: walk.faults[0], steps: walk.log.slice(-25) });
  }
  const all = Object.entries(TRANSITIONS).flatMap(([state, events]) =>
    Object.values(events).map((next) => `${state} > ${next}`),
  );
  return { found, untaken: all.filter((each) => !taken.has(each)) };
}
