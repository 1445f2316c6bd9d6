// Opens "Set up my bag", and connects the wizard to the browser.

import { fromBase64 } from "../../base64.js";
import { download } from "../../dom.js";
import { about, declaredSetting } from "../../given.js";
import * as serial from "../../link/serial.js";
import { suspend } from "../../link/wasm.js";
import { borrowPort, choose, returnPort, way } from "../../ways.js";
import { cardName, say, terrainName, valueName } from "../../words.js";
import * as backups from "./backups.js";
import { askEngine, openPico, pickPort } from "./jobs.js";
import * as screen from "./screen.js";
import { uf2Instructions } from "./uf2.js";
import { Wizard } from "./wizard.js";

/**
 * The bag that the page will play with once the wizard has ended.
 * @type {{ port: any, id: string } | null}
 */
let bagToPlayWith = null;
/** @type {Promise<unknown>} */
let lastVisit = Promise.resolve();

/** All that the wizard uses of the browser and of the rest of the page. Tests replace it, to run the wizard in Node. */
export const page = {
  screen,
  backups,
  engine: askEngine,
  hasSerial: serial.available,
  allowedPorts: serial.allowedPorts,
  pickPort,
  open: openPico,
  playWith: (/** @type {any} */ port, /** @type {string} */ id) => void (bagToPlayWith = { port, id }),
  uf2Instructions,
  download,
  downloadBase64: (/** @type {string} */ name, /** @type {string} */ base64) => download(name, fromBase64(base64)),
  copyWhenReady,
  computer: () => navigator.userAgent,
  /** @type {string} */
  version: about.version,
  /** @type {number} */
  setSize: about.set_size,
  /** @type {string[]} */
  voices: declaredSetting("voice").choices,
  /** @type {(key: string, fields?: object) => string} */
  say,
  terrainName,
  cardName,
  voiceName: (/** @type {string} */ voice) => valueName("voice", voice),
  language: () => document.documentElement.lang,
  dateOf: (/** @type {number} */ time) =>
    new Date(time).toLocaleDateString(document.documentElement.lang, { dateStyle: "long" }),
};

export function open() {
  if (screen.dialog.open) return;
  // A new visit waits until the last one has released the port and the dialog.
  lastVisit = lastVisit.then(visit).catch(console.error);
}

async function visit() {
  bagToPlayWith = null;
  const wizard = new Wizard(page, await borrowPort());
  suspend(true); // Otherwise the simulated bag would keep running behind the dialog, and slow the copying.
  screen.open((event) => wizard.interrupt(event));
  try {
    await wizard.run();
  } finally {
    screen.dialog.close();
    suspend(way === "serial");
    await (bagToPlayWith ? choose("serial", bagToPlayWith) : returnPort());
  }
}

/**
 * Copies a text that is still being made. The browser allows writing to the clipboard only just after a click, so the
 * write begins now and its contents follow.
 * @param {Promise<string>} pendingText
 * @returns {Promise<boolean>} Whether it was copied.
 */
async function copyWhenReady(pendingText) {
  const blob = pendingText.then((text) => new Blob([`${text}\n`], { type: "text/plain" }));
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}
