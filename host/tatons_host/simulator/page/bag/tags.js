// The virtual tags that lie in the bag. A starter token's picture is its own, whatever the bag has learnt it as.

import { about, declaredSetting } from "../given.js";

/** What a scenario calls a tag. */
export const tagName = (uid) => about.starter[uid]?.name ?? `uid:${uid}`;

export const hasSet = (bag) => Object.keys(bag.tokens).length > 0;

export const hasRealSet = (bag) => Object.keys(bag.tokens).some((uid) => !uid.startsWith(about.virtual_prefix));

/** The terrains that the game asks for. Set-up needs them all. */
export function terrainsInUse({ phase, mode, circuit, settings, waiting }) {
  const playing = ["ready", "search", "paused", "roll", "over"].includes(phase) && !waiting.some((name) => ["terrains", "circuit"].includes(name));
  const { modes } = declaredSetting("terrains");
  const fewer = playing && modes.includes(mode) && (!circuit.length || settings.circuit === "dealt");
  return fewer ? chosenTerrains(settings.terrains) : about.terrains;
}

/** The setting `terrains` is either a list of terrains, or a number that stands for the first few. */
export const chosenTerrains = (value) => (Array.isArray(value) ? value : about.terrains.slice(0, value));

/** A tag that the bag has never met. */
export const spare = (bag) => about.spares.find((uid) => !(uid in bag.tokens || uid in bag.cards));

/** Each as { uid, face, terrain }: its picture, and what the bag takes it for. Either may be undefined. */
export function tokens({ bag, reader }) {
  const learning = bag.phase === "enrol" || !hasSet(bag);
  const known = learning ? (bag.enrolled ?? {}) : bag.tokens;
  const loose = reader ? [] : learning ? Object.keys(about.starter) : bag.phase === "mend" ? [spare(bag)] : [];
  const order = ({ face }) => (face ? about.terrains.indexOf(face) : about.terrains.length);
  return [...new Set([...Object.keys(known), ...loose])]
    .sort()
    .map((uid) => ({ uid, face: about.starter[uid]?.terrain ?? known[uid], terrain: known[uid] }))
    .filter(({ terrain }) => !terrain || terrainsInUse(bag).includes(terrain))
    .sort((one, other) => order(one) - order(other));
}

export const tokensOf = (bag, terrain) => Object.keys(bag.tokens).filter((uid) => bag.tokens[uid] === terrain).sort();
