// Short fakes of the jobs in simulator/setup/requests.py, with the same needs, keys and results. The text of each
// message is just its key.

import { CARDS, programs } from "./bags.js";

/**
 * @typedef {import("./bags.js").FakeBag} FakeBag
 * @typedef {Generator<any, any, any>} Job
 */

const PARTS = ["reader", "ring", "buzzer", "speaker", "button", "battery", "storage", "latch"];
/** @type {Record<string, string>} */
const ALSO_TESTED = { reader: "tag", speaker: "voice" };
export const REPORTED = [...PARTS, ...Object.values(ALSO_TESTED)];

class Failed extends Error {}

/** @param {(bag: FakeBag) => unknown} program */
const codeOf = (program) => String(programs.push(program) - 1);

/**
 * @param {(bag: FakeBag) => unknown} program
 * @returns {Job}
 */
function* read(program) {
  return JSON.parse((yield { do: "run", code: codeOf(program), data: "" })[0]);
}

/** @param {(bag: FakeBag) => unknown} program */
const change = (program) => read((bag) => (bag.watcher.changing(bag), void program(bag)));

/** @param {string} key */
const say = (key) => ({ do: "say", key, text: key });

/** @param {string} key */
const ask = (key) => ({ do: "ask", key, text: key, choices: ["yes", "no"], keep_alive: codeOf(() => {}) });

/** @returns {Job} */
function* describe() {
  yield { do: "stop" };
  return yield* read(({ id, image, version, store }) => ({ id, image, version, has_store: store !== null }));
}

/** @returns {Job} */
function* stopCurrentBag() {
  if ((yield* describe()).version !== "current") throw new Failed("update_first");
}

/** @returns {Job} */
function* start() {
  yield { do: "restart" };
  for (let line = ""; !line.includes('"boot"'); line = yield { do: "listen", send: "" }) {
    if (line.includes("help()")) throw new Failed("did_not_start");
  }
}

/**
 * @param {{ agreed: boolean, languages?: string[] }} given
 * @returns {Job}
 */
function* install({ agreed, languages = ["en"] }) {
  const { image, version } = yield* describe();
  if (image === "other") throw new Failed("needs_uf2");
  const voices = yield* read((bag) => bag.voices);
  const wanted = image === "ours" ? languages.filter((language) => !voices.includes(language)) : [];
  if (image === "stock" && version === "older" && voices.length && (yield ask("loses_voice")) !== "yes")
    throw new Failed("needs_uf2");
  if (version === "newer") {
    if ((yield ask("go_back")) !== "yes") throw new Failed("left_newer");
  } else if (version === "current" && !wanted.length) {
    yield say("found_current");
  } else {
    yield say("found_older");
    if (!agreed && (yield ask("go_on")) !== "yes") throw new Failed("left_as_it_was");
  }
  if (version !== "current") {
    yield say("copying");
    yield* change((bag) => (bag.version = null));
    yield { do: "progress", done: 1, size: 2 };
    yield* change((bag) => (bag.version = "current"));
  }
  for (const language of wanted) yield* change((bag) => bag.voices.push(language));
  yield say(image === "ours" ? "voices" : "no_voice_here");
  yield* start();
  yield say("installed");
  return image === "ours" ? [...voices, ...wanted] : [];
}

/**
 * @param {string} part
 * @returns {Job}
 */
function* check(part) {
  const isSkipped =
    part === "battery" ||
    (["ring", "tag"].includes(part) && (yield { ...ask("ask_colour"), choices: ["yes", null] }) === null);
  const verdict = yield* read((bag) => (isSkipped ? "not checked" : bag.brokenParts.has(part) ? "FAILED" : "ok"));
  yield {
    do: "finding",
    part,
    title: part,
    verdict,
    text: verdict,
    wires: verdict === "FAILED" ? [`${part}_wire`] : [],
  };
  return verdict;
}

/** @type {Record<string, (given: any) => Job>} */
const JOBS = {
  describe,
  install,
  *supplies() {
    yield* [];
    return {
      pictures: {},
      wiring: { breadboard: ["breadboard"], pod: ["pod"] },
      parts: REPORTED.map((part) => [part, part]),
      cards: CARDS,
    };
  },
  *restart() {
    yield { do: "stop" };
    yield* start();
  },
  *command({ line }) {
    for (let send = `${line}\n`; ; send = "") {
      const heard = yield { do: "listen", send };
      if (heard === null) throw new Failed("bag_silent");
      const answer = JSON.parse(heard);
      if (answer.event === "error") throw new Failed("refused");
      if (["ok", "state", "backup"].includes(answer.event)) return answer;
    }
  },
  *examine({ parts }) {
    yield* stopCurrentBag();
    for (const part of PARTS.filter((each) => parts.includes(each))) {
      const verdict = yield* check(part);
      if (part in ALSO_TESTED && (verdict === "ok" || part === "speaker")) yield* check(ALSO_TESTED[part]);
    }
    yield* start();
  },
  *report() {
    yield* stopCurrentBag();
    yield say("report");
    yield* start();
  },
  *take() {
    yield { do: "stop" };
    const { store, voices, tokenCount } = yield* read(({ store, voices, tokenCount }) => ({
      store,
      voices,
      tokenCount,
    }));
    const files = {
      ...(store && { "bag.a": JSON.stringify(store) }),
      ...(voices.includes("own") && { "voice.own": "own" }),
    };
    return { files, text: store && "backup", tokens: tokenCount };
  },
  *put_back({ files }) {
    yield* stopCurrentBag();
    yield* change((bag) => Object.assign(bag, { store: null, learning: null }));
    yield* change((bag) => (bag.store = JSON.parse(files["bag.a"])));
    if (files["voice.own"]) yield* change((bag) => bag.voices.push("own"));
    yield* start();
  },
};

/**
 * Returns a fake engine for the wizard. `hear` is called with each need that the engine hands over.
 * @param {(need: any) => void} hear
 */
export function newEngine(hear) {
  /** @type {Job[]} */
  const jobs = [];
  return async (/** @type {any} */ request) => {
    const id = request.id ?? jobs.push(JOBS[request.job](request)) - 1;
    try {
      const { done, value } = jobs[id].next(request.answer);
      if (!done) hear(value);
      return done ? { do: "done", value } : { ...value, id };
    } catch (error) {
      if (error instanceof Failed) return { do: "failed", key: error.message, text: error.message };
      throw error;
    }
  };
}
