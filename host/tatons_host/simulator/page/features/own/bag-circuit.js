// Keeps the bag's circuit, and the circuits on its cards, in step with the family's tiles.
//
// A bag stores a circuit only as a list of places, in its `taught` setting, and knows nothing of tiles. So the page
// remembers the places that it last sent. If the bag still holds those and a tile has since been corrected, the page
// sends the new places. If the bag holds others, someone has taught it another way, and the page leaves it alone.
//
// Start reading at `syncCircuit`, which runs at every draw.

import { remembered } from "../../dom.js";
import { about, declaredSetting } from "../../given.js";
import { command } from "../../link/link.js";
import { view } from "../../view.js";
import { way } from "../../ways.js";
import { hasTiles, isOwnGameShown } from "./appearance.js";
import { currentWords, isSameCircuit, placesInWords } from "./cards.js";
import { likeliestLayout, placesOf, tilesOnBoard } from "./circuits.js";
import { dialog } from "./panel.js";
import { game, isGameLoaded, loadGame, updateGame } from "./storage/game.js";

/** @typedef {import("./storage/file.js").Game} Game */
/** @typedef {{ places: string[], tiles?: import("../../types.js").TileOnBoard[] }} SentCircuit */

/**
 * The places that a bag holds until it is taught a circuit.
 * @type {string[]}
 */
const DEFAULT_PLACES = declaredSetting("taught").default;
/**
 * The value of the `line` setting for a family's circuit, whose places are listed from the line. With a number here,
 * the bag describes the line by the places beside it, and not by the mark that is printed on the original tiles.
 */
export const LINE_FIRST = 0;

/**
 * A copy of what `rememberSent` stores, for a browser that refuses localStorage.
 * @type {Record<string, string>}
 */
const sentInThisTab = {};
let isSyncing = false;
/** The last commands that `sendOnce` sent, with the situation in which it sent them. */
let lastAttempt = "";

const sentStorageKey = () => (way === "serial" ? "own_given_real" : "own_given_simulated");

/**
 * Returns the circuit that the page last sent to this bag. The simulated bag and a real one are remembered apart.
 * @returns {SentCircuit}
 */
function lastSent() {
  try {
    return { places: [], ...JSON.parse(remembered(sentStorageKey()) ?? sentInThisTab[sentStorageKey()] ?? "{}") };
  } catch {
    return { places: [] };
  }
}

/** @param {SentCircuit} circuit */
function rememberSent(circuit) {
  const text = JSON.stringify(circuit);
  if (text !== JSON.stringify(lastSent())) remembered(sentStorageKey(), (sentInThisTab[sentStorageKey()] = text));
}

/** @returns {string[]} */
const placesInBag = () => view.bag?.settings.taught ?? [];

const bagHoldsLastSent = () => isSameCircuit(placesInBag(), lastSent().places);

/**
 * Treats the bag's present circuit as one that the page sent, just before it is replaced. Otherwise `adoptTappedCard`
 * could take it for the circuit of a card that has just been tapped.
 */
export function markBagCircuitReplaceable() {
  if (view.bag && !bagHoldsLastSent()) rememberSent({ places: placesInBag() });
}

/**
 * Returns the places of a game's circuit, or null if it has no circuit or one that is too short to play.
 * @param {Game} each
 */
function playablePlaces({ tiles, circuit }) {
  const places = circuit ? placesOf(tiles, circuit) : [];
  return places.length >= about.min_places ? places : null;
}

/** Returns the places that the bag should hold, or null while corrections have left the circuit too short to play. */
const wantedPlaces = () => (isOwnGameShown && game.circuit ? playablePlaces(game) : DEFAULT_PLACES);

/**
 * Returns whether the bag's games are played on these places.
 * @param {string[]} places
 */
const bagPlays = (places) => view.bag?.settings.circuit === "taught" && isSameCircuit(placesInBag(), places);

/**
 * Returns the commands that give the bag a game's circuit, or that restore the original circuit if the game has none.
 * @param {Game | null} next
 * @returns {string[]}
 */
export function commandsFor(next) {
  if (!view.bag) return [];
  const { circuit, line } = view.bag.settings;
  const places = next && playablePlaces(next);
  if (places) {
    const lineStays = ["tapped", "random", LINE_FIRST].includes(line);
    return bagPlays(places)
      ? []
      : [...(lineStays ? [] : [`set line ${LINE_FIRST}`]), `set circuit ${places.join(" ")}`];
  }
  const playsOwnCircuit = circuit === "taught" && (bagHoldsLastSent() || hasTiles());
  return [
    ...(playsOwnCircuit ? ["set circuit a"] : []),
    ...(playsOwnCircuit && line === LINE_FIRST ? ["set line mark"] : []),
    ...(bagHoldsLastSent() && !isSameCircuit(placesInBag(), DEFAULT_PLACES)
      ? [`set taught ${DEFAULT_PLACES.join(" ")}`]
      : []),
  ];
}

/**
 * Returns the commands that would bring the bag's circuit up to date. A real bag that the page has never sent a circuit
 * gets none, because it may belong to another family.
 */
export function pendingCommands() {
  const places = wantedPlaces();
  if (!view.bag || !isGameLoaded || !places || isSameCircuit(placesInBag(), places)) return [];
  if (isSameCircuit(placesInBag(), DEFAULT_PLACES))
    return way !== "serial" || bagHoldsLastSent() ? commandsFor(game) : [];
  if (!bagHoldsLastSent()) return [];
  return places === DEFAULT_PLACES ? commandsFor(null) : [`set taught ${places.join(" ")}`];
}

/** Remembers the wanted circuit as sent, once the bag reports that it holds it. */
function rememberIfBagAgrees() {
  const places = wantedPlaces();
  if (!places || !isSameCircuit(placesInBag(), places) || (places === DEFAULT_PLACES && !lastSent().places.length))
    return;
  rememberSent({ places, tiles: isOwnGameShown && game.circuit ? tilesOnBoard(game.tiles, game.circuit) : undefined });
}

/** Returns those of the game's cards that this bag holds, as [uid, card]. */
const cardsInBag = () =>
  Object.entries(game.cards).filter(([uid, card]) =>
    [card.words, currentWords(card)].includes(view.bag?.cards[uid] ?? ""),
  );

/**
 * If a card has given the bag its circuit, makes that card's tiles the game's, since they are what now lies on the
 * table.
 */
async function adoptTappedCard() {
  if (!isOwnGameShown || bagHoldsLastSent()) return;
  const [, card] =
    cardsInBag().find(([, { circuit, words }]) => circuit && isSameCircuit(placesInWords(words), placesInBag())) ?? [];
  if (!card?.circuit) return;
  const places = placesInBag();
  await updateGame(() => ({ circuit: card.circuit }));
  rememberSent({ places });
}

/** Rewrites each card in the bag whose tiles have been corrected since it was made. */
async function updateCardCircuits() {
  for (const [uid, card] of cardsInBag()) {
    const words = currentWords(card);
    if (words === card.words) continue;
    const taken = view.bag?.cards[uid] === words || (await sendOnce([`card ${uid} ${words}`]));
    if (taken) await updateGame(({ cards }) => ({ cards: { ...cards, [uid]: { ...card, words } } }));
  }
}

/**
 * Sends commands, unless they repeat the last attempt, and returns whether the bag accepted them all. Each answer
 * causes a draw and so another sync, which would otherwise resend a refused command for ever.
 * @param {string[]} commands
 */
async function sendOnce(commands) {
  const attempt = JSON.stringify([way, view.bag?.phase, commands]);
  if (attempt === lastAttempt) return false;
  lastAttempt = attempt;
  for (const text of commands) if (!(await command(text)).value) return false;
  return true;
}

/**
 * Brings the bag's cards and circuit up to date. It waits for the dialog to close, because the bag answers each command
 * aloud. The circuit also waits until no game is under way, because changing it starts a new game.
 * @param {boolean} mayInterruptEnding Whether to change the circuit of a finished game, whose ending may still be
 *   playing. That is allowed only as the dialog closes.
 */
export async function syncCircuit(mayInterruptEnding = false) {
  const isReachable = () => view.bag && !view.lost && view.powered && !view.playing;
  if (!isGameLoaded || !view.bag) return;
  rememberIfBagAgrees();
  if (isSyncing || !isReachable()) return;
  isSyncing = true;
  try {
    await loadGame(); // Another tab may have changed the game.
    if (isReachable()) await adoptTappedCard();
    if (dialog.open || !isReachable() || view.bag.phase === "search") return;
    await updateCardCircuits();
    if (!isReachable()) return;
    const { phase, started } = view.bag;
    const commands = pendingCommands();
    if (!commands.length) lastAttempt = "";
    else if (phase === "over" ? mayInterruptEnding : phase === "ready" && !started) await sendOnce(commands);
  } finally {
    isSyncing = false;
  }
}

/**
 * Works out and stores the tiles of each circuit in the bag that has only places. This runs as the dialog opens,
 * because once a tile has been corrected it would no longer match those places.
 */
export async function recogniseCircuits() {
  if (!view.bag || !hasTiles()) return;
  /** @param {string[]} places */
  const layoutOf = (places) => storedLayout(places) ?? likeliestLayout(game.tiles, places) ?? null;
  const circuit =
    game.circuit || bagHoldsLastSent() || isSameCircuit(placesInBag(), DEFAULT_PLACES) ? null : layoutOf(placesInBag());
  const held = Object.fromEntries(cardsInBag());
  const found = Object.entries(view.bag.cards)
    .filter(([uid]) => !held[uid]?.circuit)
    .map(([uid, words]) => ({
      uid,
      card: { name: held[uid]?.name ?? "", words, circuit: layoutOf(placesInWords(words)) },
    }))
    .filter(({ card }) => card.circuit);
  if (!circuit && !found.length) return;
  const recognised = Object.fromEntries(found.map(({ uid, card }) => [uid, card]));
  await updateGame((old) => ({ circuit: old.circuit ?? circuit, cards: { ...old.cards, ...recognised } }));
}

/**
 * Returns the layout, of the game or of one of its cards, that gives these places.
 * @param {string[]} places
 */
function storedLayout(places) {
  const layouts = [game.circuit, ...Object.values(game.cards).map(({ circuit }) => circuit)];
  return layouts.find((layout) => layout && isSameCircuit(placesOf(game.tiles, layout), places));
}

/**
 * Returns the family's tiles for the board to draw under these places, if the tiles can make them.
 * @param {string[]} places
 */
export function customTiles(places) {
  if (!isOwnGameShown) return undefined;
  const stored = storedLayout(places);
  if (stored) return tilesOnBoard(game.tiles, stored);
  const last = lastSent();
  // The game under way began before a correction.
  if (last.tiles && isSameCircuit(last.places, places)) return last.tiles;
  const likeliest = likeliestLayout(game.tiles, places);
  return likeliest && tilesOnBoard(game.tiles, likeliest);
}
