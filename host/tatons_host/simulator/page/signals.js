// Every signal of the page's core. A message from a bag travels through the first three in order:
// main.js turns `engineReported` or `realBagReported` into `bagReported`, and then into `viewChanged`.

import { Signal } from "./signal.js";

/** @import { BagReport, EngineMessage, View } from "./types.js" */

/**
 * The simulator's engine has sent a message. It does so even while the page plays with a real bag.
 * @type {Signal<EngineMessage>}
 */
export const engineReported = new Signal();

/**
 * The engine in this page is about to boot its bag. It waits for what the listeners return: the family's stories, each
 * as the fields of a `put_story` request.
 */
export const engineStarting = new Signal();

/**
 * The real bag on USB has sent a message, in the same form as the engine's.
 * @type {Signal<EngineMessage>}
 */
export const realBagReported = new Signal();

/**
 * Something has happened in the bag that the page plays with, whether simulated or real.
 * @type {Signal<BagReport>}
 */
export const bagReported = new Signal();

/**
 * The page must be drawn again. Until a bag has answered, the view has no `bag`.
 * @type {Signal<View>}
 */
export const viewChanged = new Signal();

/** Something that no bag reports has changed. main.js answers by emitting `viewChanged`. */
export const redrawRequested = new Signal();

/** The user has chosen another way to play (see ways.js), or the chosen one has become ready. */
export const wayChanged = new Signal();

/**
 * An action outside the panels has ended. The value says why it failed, or is "" if it succeeded.
 * @type {Signal<string>}
 */
export const problemReported = new Signal();
