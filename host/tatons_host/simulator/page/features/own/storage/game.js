// Holds the family's game, and stores it in IndexedDB as the bytes of its file. Each change also writes a random
// revision to localStorage, which tells the other tabs to read the game again.

import { requestFromStore } from "../../../database.js";
import { remembered } from "../../../dom.js";
import { Signal } from "../../../signal.js";
import { EMPTY_GAME, packOf, readFile, writeFile } from "./file.js";

/** @typedef {import("./file.js").Game} Game */
/** @typedef {import("../bytes.js").Bytes} Bytes */

export let game = EMPTY_GAME;
/**
 * The game's voice pack, or null if nothing is recorded.
 * @type {Bytes | null}
 */
export let pack = null;
/**
 * This is "kept" if the browser has stored the game, "at_risk" if it may erase it later, "unkept" if it refused to
 * store it, and "unread" if what it holds cannot be opened. Each value is a key under `own.file` in the catalogue.
 */
export let storageState = "kept";
/** This is false until a game has been read or made. Until then nothing is sent to the bag or adopted from it. */
export let isGameLoaded = false;
/**
 * The stored bytes, if they could not be opened. The user can still save them as a file.
 * @type {Bytes | null}
 */
export let unreadableFile = null;
/** This is emitted after each change, which is not complete until its listeners have finished. */
export const gameChanged = new Signal();

/**
 * The revision that this tab last read or wrote. It is undefined before the first read.
 * @type {string | null | undefined}
 */
let revision;
/** This is true while the browser holds a game that it has failed to hand over. That game must not be overwritten. */
let hasReadFailed = false;
let savedRevision = "";
let queue = Promise.resolve();

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} makeRequest
 */
const requestFromFiles = (mode, makeRequest) => requestFromStore("tatons.own", "files", mode, makeRequest);

/**
 * Runs jobs one at a time, so that no change is made to a game that another is still replacing.
 * @param {() => Promise<void>} job
 */
function enqueue(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

/** @param {Game} newest */
async function setGame(newest) {
  [game, pack] = [newest, packOf(newest)];
  await Promise.all(gameChanged.emit());
}

async function reloadIfChanged() {
  const newest = remembered("own_stamp");
  if (revision !== undefined && (!newest || newest === revision || storageState === "unkept")) return;
  const bytes = await requestFromFiles("readonly", (store) => store.get("game")).catch(() => null);
  hasReadFailed = bytes === null && Boolean(newest);
  if (hasReadFailed) return; // The revision stays as it was, so the next call tries again.
  revision = newest;
  if (!bytes) return;
  const stored = await readFile(bytes).catch(() => null);
  [storageState, unreadableFile] = stored ? ["kept", null] : ["unread", bytes];
  isGameLoaded = Boolean(stored);
  await setGame(stored ?? EMPTY_GAME);
}

/** Waits for the pending changes, and reads the game again if another tab has changed it. */
export const loadGame = () => enqueue(reloadIfChanged);

/**
 * Merges the fields that `edit` returns into the game, and stores it. If the result exceeds a limit, this throws a
 * Refusal and nothing changes.
 * @param {(game: Game) => Partial<Game>} edit
 */
export const updateGame = (edit) =>
  enqueue(async () => {
    await reloadIfChanged();
    const changed = { ...game, ...edit(game) };
    const bytes = writeFile(changed);
    revision = String(Math.random());
    if (!hasReadFailed && (await storeFile(bytes))) {
      remembered("own_stamp", revision);
      if (storageState !== "at_risk") askToPersist();
      [storageState, unreadableFile] = [storageState === "at_risk" ? storageState : "kept", null];
    } else {
      storageState = "unkept";
    }
    isGameLoaded = true;
    await setGame(changed);
  });

/**
 * Returns a true value if the browser has stored the file.
 * @param {Bytes} bytes
 */
const storeFile = (bytes) =>
  requestFromFiles("readwrite", (store) => {
    // It is set aside, because a later release may be able to open it.
    if (unreadableFile) store.put(unreadableFile, "unread");
    return store.put(bytes, "game");
  }).catch(() => false);

/** Asks the browser not to erase the game. Nothing waits for the answer, because Firefox asks the user. */
async function askToPersist() {
  const granted = await navigator.storage?.persist?.().catch(() => false);
  if (!granted) enqueue(() => ((storageState = storageState === "kept" ? "at_risk" : storageState), setGame(game)));
}

export const isEmpty = () =>
  !pack &&
  !game.stories.length &&
  !Object.values(game.names).some(Boolean) &&
  !Object.keys({ ...game.pictures, ...game.cards }).length &&
  !game.tiles.flat(2).length;

/** Returns whether the game has changed since it was last saved to a file or opened from one. */
export const isUnsaved = () => !isEmpty() && ![savedRevision, remembered("own_saved")].includes(revision ?? "none");

export const markSaved = () => remembered("own_saved", (savedRevision = revision ?? "none"));

addEventListener("storage", ({ key }) => key === "tatons.own_stamp" && loadGame());
// A frozen tab gets no storage events, so it checks when it wakes.
document.addEventListener("visibilitychange", loadGame);
