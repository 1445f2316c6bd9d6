// The four ways to play: on the screen, at a table with no tags, with the phone as the reader, and with a real bag.

import { hasRealSet, hasSet } from "./bag/tags.js";
import { $, html, image, rebuild, remembered } from "./dom.js";
import { about } from "./given.js";
import { act, control, play, useRealBag } from "./link/link.js";
import * as nfc from "./link/nfc.js";
import * as serial from "./link/serial.js";
import { problemReported, realBagReported, wayChanged } from "./signals.js";
import { say } from "./words.js";

const WAYS = {
  screen: { picture: "circuit", available: true },
  table: { picture: "card_practice", available: true, staged: true },
  phone: { picture: "hand", available: nfc.available(), staged: true },
  serial: { picture: "bag", available: serial.available() },
};

export let way = "screen";
export let nfcTrouble = null;

let bag = null;
let realBag = null;
let lastBag = remembered("bag") ?? "";
let entries = 0;
let wakeLock = null;

export function draw(view) {
  bag = view.bag;
}

/** Whether the game is played with nothing on the table, so that the page moves the pawns and the tokens itself. */
export const isScreenAlone = (view) => way === "screen" && !view.reader;

export const drawChoices = () => rebuild($("way-list"), way, () => Object.entries(WAYS).map(choice));

/** The id of the real bag that the page plays with, or last played with; "" if there is none. */
export const bagInPlay = () => realBag?.id ?? lastBag;

/** A real bag is `{ port, id }`. If none is given, the user picks a port. */
export async function choose(name, real) {
  const { port, id, forbidden } = name !== "serial" ? {} : (real ?? (await serial.choosePort()));
  if (name === "serial" && !(port || forbidden)) return;
  $("menu").close();
  if (forbidden) return void problemReported.emit(say("refused.serial_forbidden"));
  if (!WAYS[name].staged && document.fullscreenElement) document.exitFullscreen();
  // Someone who has no stickers must not be left with a bag that asks for them.
  if (way === "phone" && name !== "phone" && bag?.phase === "enrol" && hasSet(bag)) play(`hold ${about.long_hold}`);
  await enter(name, { port, id });
  if (way !== name) return; // Another was chosen while the phone asked.
  // Only now: it spends the click, which the phone's prompt needs. If that took long, the next click serves.
  if (WAYS[name].staged && !nfcTrouble && !(await fillScreen())) $("stage").addEventListener("click", fillScreen, { once: true });
  if (WAYS[name].staged) await control({ watch: false, paused: false }); // Their switches are out of sight here.
  if (name === "phone" && !nfcTrouble && bag && !hasRealSet(bag) && bag.phase !== "enrol") learnStickers();
}

export const learnStickers = () => act(bag.unfinished ? "enrol more" : "enrol");

async function fillScreen() {
  if (!WAYS[way].staged || navigator.userActivation?.isActive === false) return false;
  await document.documentElement.requestFullscreen?.().catch(() => {});
  return true;
}

/**
 * Lets go of the real bag's port for a job, and gives it if it is still plugged in. The way stays as it is, so that
 * no command goes to the simulated bag meanwhile.
 */
export async function borrowPort() {
  const lender = realBag;
  if (!lender) return undefined;
  hearRealBag({ lost: "serial_opening" });
  await lender.close();
  return (await serial.allowedPorts()).find((port) => port === lender.port);
}

/** Goes back to the same bag, wherever it is plugged in by now. */
export async function returnPort() {
  if (realBag) await enter("serial", { port: await borrowPort(), id: realBag.id });
}

function hearRealBag(detail) {
  if (realBag && realBag.id !== lastBag) remembered("bag", (lastBag = realBag.id));
  realBagReported.emit(detail);
}

async function enter(name, real) {
  const entry = ++entries;
  way = name;
  remembered("way", name);
  const closing = realBag?.close();
  if (name !== "serial") useRealBag((realBag = null));
  nfc.stop();
  nfcTrouble = name === "phone" ? "nfc_asking" : null;
  const scanning = name === "phone" && nfc.start();
  arrange();
  keepAwake();
  await closing;
  if (name === "serial" && entry === entries) useRealBag((realBag = new serial.RealBag(real, hearRealBag)));
  const trouble = await scanning;
  if (scanning && way === name) nfcTrouble = trouble;
  wayChanged.emit();
}

/** The ring and the button leave the pod, to fill the screen. */
function arrange() {
  const { staged } = WAYS[way];
  document.body.dataset.way = way;
  document.body.classList.toggle("staged", Boolean(staged));
  $(staged ? "table" : "pod").prepend($("ring"));
  $(staged ? "stage" : "pod").append($("button"));
  wayChanged.emit();
}

/** Nobody touches the screen while they search. The browser lets go of the lock whenever the page is hidden. */
async function keepAwake() {
  const old = wakeLock;
  wakeLock = way !== "screen" && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : null;
  (await old)?.release();
}

function choice([name, { picture, available }]) {
  const text = say(`ways.${name}.${available ? "text" : "lacking"}`);
  const attributes = { "data-way": name, "aria-pressed": name === way, "aria-describedby": `way-${name}` };
  const button = html("button", { ...attributes, onclick: () => choose(name) }, say(`ways.${name}.name`));
  button.disabled = !available;
  return html("li", {}, image(picture), html("div", {}, button, html("p", { id: `way-${name}` }, text)));
}

document.addEventListener("visibilitychange", keepAwake);

export function resume() {
  const last = remembered("way");
  enter(WAYS[last]?.available ? last : "screen", { id: lastBag });
}
