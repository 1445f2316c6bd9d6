// What to do next, put into words from the prompt that the bag reports.

import { isBlind } from "../bag/bag.js";
import { cardPicture, tapPrinted } from "../bag/deck.js";
import { tapWithButtonHeld, tokenFor } from "../bag/hands.js";
import { hasRealSet, hasSet } from "../bag/tags.js";
import { $ } from "../dom.js";
import { about } from "../given.js";
import { act, control, play, takeOver } from "../link/link.js";
import { saveBackup } from "../panels/backups.js";
import { isAtRisk } from "../panels/persistence.js";
import { isBetweenGames } from "../table/layout.js";
import { playerName, playerPicture } from "../table/names.js";
import { choose, isScreenAlone, learnStickers, nfcTrouble, way } from "../ways.js";
import { canSay, cardName, number, say, sayError, settingName, terrainName, terrainNames, valueName } from "../words.js";
import { layoutSentences, promptOf } from "./announcements.js";

const action = (name, does, fields) => [say(`action.${name}`, fields), does];

/** { next, hint, picture, actions, isWarning }, where an action is [its label, what it does]. A warning's hint matters more than the news. */
export function advise(view) {
  const { bag } = view;
  const fields = {
    player: bag && playerName(bag, bag.player),
    terrain: bag?.target && terrainName(bag.target),
    feel: bag?.target && say(`feel.${bag.target}`),
    short: about.short_hold,
    long: about.long_hold,
    code: terrainNames(about.code),
    least: about.min_places,
  };
  const told = (key, more = {}) => ({
    next: canSay(`next.${key}`) ? say(`next.${key}`, { ...fields, ...more }) : "",
    hint: canSay(`hint.${key}`) ? say(`hint.${key}`, { ...fields, ...more }) : "",
    picture: "bag",
    actions: [],
  });
  if (view.lost) return { ...told(view.lost), actions: CURES[view.lost]?.() ?? [], isWarning: true };
  const prompt = promptOf(bag);
  const trouble = aboutTheBench(view, told) ?? aboutTheBag(view, told);
  const advice = trouble ?? (PROMPTS[prompt.kind] ?? PROMPTS.keys)(view, told, prompt);
  advice.isWarning = Boolean(trouble);
  if (bag.phase === "ready" && !bag.started && !nfcTrouble && isAtRisk(bag)) {
    advice.hint = `${advice.hint} ${say("hint.at_risk")}`.trim();
    advice.isWarning = true;
    advice.actions.push([say("backups.save"), saveBackup]);
  }
  const warnings = [...bag.faults.filter((part) => canSay(`fault.${part}`)), ...(view.unkept ? ["unkept"] : [])];
  if (view.damaged) advice.hint = say("fault.damaged");
  else if (warnings.length) advice.hint = warnings.map((part) => say(`fault.${part}`)).join(" ");
  advice.isWarning ||= view.damaged || warnings.length > 0;
  if (view.playing) {
    advice.hint = say(view.playing.file ? "hint.scenario" : "hint.step", view.playing);
    advice.actions = [...(view.paused ? advice.actions : []), action("stop", () => control({ stop: true }))];
  }
  if (view.speed !== 1) advice.actions.push(action("speed", () => control({ speed: 1 }), { speed: number(view.speed) }));
  return advice;
}

const reconnect = () => [action("connect", () => choose("serial")), action("leave", () => choose("screen"))];

const CURES = {
  other_tab: () => [action("play_here", takeOver)],
  broken: () => [action("reload", () => location.reload())],
  serial_busy: reconnect,
  serial_gone: reconnect,
  serial_silent: reconnect,
  serial_unplugged: reconnect,
};

function aboutTheBench(view, told) {
  const resume = [action("resume", () => control({ paused: false }))];
  const { failure } = view;
  if (failure?.file) return { ...told("failed", { ...failure, cause: sayError(failure.cause) }), actions: resume };
  if (view.paused) return { ...told("clock_paused"), actions: resume };
  if (view.halted) return { ...told("halted"), actions: [[say("bench.power_cut"), () => play("power_cut")]] };
  if (view.playing?.file) return { ...told("scenario"), picture: view.bag.target ?? "bag" };
  if (view.switched_off) return told("switched_off");
  return view.powered ? null : told("off");
}

function aboutTheBag({ bag, reader, faults }, told) {
  if (nfcTrouble === "nfc_asking") return told(nfcTrouble);
  if (nfcTrouble) return { ...told(nfcTrouble), actions: [action(nfcTrouble === "nfc_untouched" ? "start_reader" : "retry", () => choose("phone"))] };
  if (promptOf(bag).kind === "asleep") return told("asleep");
  if (promptOf(bag).kind === "no_power") return told("no_power");
  if (way === "phone" && bag.phase !== "enrol" && bag.needs_reader && !hasRealSet(bag)) {
    return { ...told("no_stickers"), actions: [bag.unfinished ? goOn(bag) : action("stickers", learnStickers)] };
  }
  if (promptOf(bag).kind !== "no_reader") return null;
  if (reader && !reader.connected) return told("usb_reader", reader);
  const replug = action("replug", () => play(`fault ${about.faults.reader_unplug}`));
  return { ...told("reader"), actions: faults.includes("reader_unplug") ? [replug] : [] };
}

const goOn = (bag) => action("go_on", learnStickers, { count: bag.unfinished, total: about.set_size });

const takeBack = ({ last_touch: touch }) => (touch ? [action("take_back", () => act("take_back"), { terrain: terrainName(touch.terrain) })] : []);

/** The advice for whoever holds the bag, with the ways back that are open. */
function turn({ bag, seats, reader }, told, key, picture, more = {}) {
  const simulated = seats[bag.player - 1] && canSay(`next.child_${key}`);
  const advice = { ...told(simulated ? `child_${key}` : key, more), picture };
  if (bag.last_touch && way === "table") {
    advice.actions.push(...takeBack(bag));
  } else if (bag.undoable && bag.phase !== "search") {
    const found = { terrain: terrainName(bag.tokens[bag.undoable]) };
    if (!isScreenAlone({ reader })) advice.hint ||= say("hint.undo", found);
    advice.actions.push(action("take_back", () => act("undo"), found));
  }
  if (way === "phone" && bag.unfinished && bag.phase !== "search") advice.actions.push(goOn(bag));
  if (bag.old_game) advice.actions.push(action("old_game", () => act("old_game")));
  // On the screen the page moves the pawns itself.
  const layout = way === "screen" && bag.elves.length ? [] : layoutSentences(bag).filter((text) => !$("news").textContent.includes(text));
  if (layout.length) advice.hint = [key === "line" ? advice.hint : "", ...layout].join(" ").trim();
  if (bag.waiting.length && bag.phase !== "search") {
    const waiting = say("news.waiting", { names: bag.waiting.map(settingName).join(", ") });
    advice.hint = [...layout, waiting].join(" ");
  }
  return advice;
}

function searchKey({ bag, reader }) {
  if (isScreenAlone({ reader })) return isBlind(bag) ? "search_blind" : "search";
  return way === "table" ? "search_table" : way === "phone" ? "search_phone" : "search_real";
}

/** A mode has its own words, if it wants them. */
const ofMode = (key, mode) => (canSay(`next.${key}_${mode}`) ? `${key}_${mode}` : key);

/** An action that makes a gesture for the user, who may have only one mouse. A real bag's must be made on it. */
function gesture(name, terrains, bag) {
  const make = () => tapWithButtonHeld(...terrains.map((terrain) => tokenFor(bag, terrain)));
  return way === "serial" ? [] : [action(name, make)];
}

function search(view, told, terrain, hint) {
  const advice = turn(view, told, view.seats[view.bag.player - 1] ? "search" : searchKey(view), terrain);
  advice.hint ||= told(hint).hint;
  return advice;
}

/** Where nothing has a real tag, an action taps the card's virtual one. */
function askForCard(view, told, key, card) {
  const hasNoTags = way === "table" || isScreenAlone(view);
  const actions = hasNoTags ? [action("tap_card", () => tapPrinted(card))] : [];
  if (view.bag.offer) actions.push(action("skip", () => act("offer skip")));
  return { ...told(key, { card: cardName(card) }), picture: cardPicture(card), actions };
}

const PROMPTS = {
  ask_line: (view, told, { gaps, taps }) => ({
    ...turn(view, told, "line", "line"),
    ...(view.seats[view.bag.player - 1] ? {} : { next: told(taps ? "line_more" : ["screen", "table"].includes(way) ? "line_screen" : "line", { count: gaps.length }).next }),
  }),
  ready(view, told, { player, mode }) {
    const { bag, seats } = view;
    const advice = turn(view, told, seats[player - 1] ? "ready" : ofMode("ready", mode), playerPicture(bag, player));
    if (bag.stand_in) return { ...advice, hint: told("stand_in").hint };
    // A bag on an earlier release has no elves to join with.
    if (!isBetweenGames(bag) || seats[player - 1] || !bag.joined) return advice;
    if (!bag.joined.length) return { ...advice, next: told("join").next, picture: "scene_elves" };
    if (bag.joining && bag.players < about.max_players && isScreenAlone(view)) advice.hint = told("joining").hint;
    return advice;
  },
  offer: (view, told, { card }) => askForCard(view, told, card.startsWith("elf_") ? "offer_elf" : "offer_card", card),
  search: (view, told, { terrain }) => search(view, told, terrain, "searching"),
  seek: (view, told, { terrain }) =>
    terrain ? search(view, told, terrain, "searching_practice") : turn(view, told, "search_any", "bag"),
  timing: (view, told) => told("search_timer"),
  recall: (view, told, prompt) =>
    view.seats[prompt.player - 1] ? turn(view, told, "search_secret", "bag") : turn(view, told, "search_memory", playerPicture(view.bag, prompt.player), { ...prompt, player: playerName(view.bag, prompt.player) }),
  resume(view, told, { player }) {
    const { bag } = view;
    const advice = turn(view, told, bag.needs_reader ? "paused" : "paused_timer", playerPicture(bag, player));
    if (bag.needs_reader) advice.actions.push(...gesture("new_game", about.new_game, bag));
    return advice;
  },
  to_roll: (view, told) => turn(view, told, "roll", "ogre"),
  play_again(view, told, { result, winner }) {
    if (result === "caught") return turn(view, told, "caught", "ogre");
    return turn(view, told, winner ? "won_race" : ofMode("won", view.bag.mode), playerPicture(view.bag, winner || 1), { winner: winner && playerName(view.bag, winner) });
  },
  enrol({ bag }, told) {
    const learnt = Object.values(bag.enrolled);
    const count = { count: learnt.length, total: about.set_size };
    const advice = { ...told(learnt.includes(bag.target) ? "enrol_second" : "enrol_first", count), picture: bag.target };
    const hint = way === "phone" ? "enrol_phone" : learnt.length ? "enrol_slip" : hasSet(bag) ? "enrol_anew" : "enrol_blank";
    return { ...advice, hint: told(hint).hint, actions: takeBack(bag) };
  },
  keys({ bag }, told) {
    const pages = about.keys[bag.key]?.pages;
    const lock = { ...told("locked"), actions: gesture("code", about.code, bag) };
    if (!pages) return bag.locked ? lock : told("setup");
    const place = { page: pages.indexOf(bag.setting) + 1, pages: pages.length, key: terrainName(bag.key) };
    const setting = settingName(bag.setting);
    const onPage = (key, more) => ({ ...told(key, { setting, ...more }), hint: told("setup_page", place).hint, picture: bag.key });
    const value = bag.setting in bag.settings && valueName(bag.setting, bag.settings[bag.setting]);
    if (bag.locked) return { ...lock, next: told(value ? "locked_value" : "locked_page", { setting, value }).next, hint: lock.next, picture: bag.key };
    if (value) return onPage("setup_value", { value });
    if (!about.guarded.includes(bag.setting)) return onPage("setup_press");
    return { ...onPage("setup_code"), actions: gesture("code", about.code, bag) };
  },
  teach({ bag }, told) {
    const enough = bag.teaching.length >= about.min_places;
    return { ...told(enough ? "teach_more" : "teach", { place: bag.teaching.length + 1 }), picture: "line", actions: takeBack(bag) };
  },
  mend: ({ bag }, told) => ({ ...told(bag.target ? "mend_new" : "mend"), picture: bag.target ?? "bag" }),
  ask_card: (view, told) => askForCard(view, told, "cards", view.bag.card),
};
