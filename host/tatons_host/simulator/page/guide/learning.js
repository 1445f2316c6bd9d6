// Keeps the bag enrolling tokens while the phone is the reader. After a minute with no tap, a bag gives up enrolment
// and goes back to its old set. Sticking on the stickers takes longer than that, so the page asks it to resume.
// Only a blank bag goes on by itself to offer the elves and the cards, so the page asks for that as well.

import { hasRealSet } from "../bag/tags.js";
import { act } from "../link/link.js";
import { learnStickers, way } from "../ways.js";

/**
 * How many tokens had been enrolled at the last draw, or null if the bag was not enrolling.
 * @type {number | null}
 */
let enrolledCount = null;

/** @param {import("../types.js").View} view */
export function resumeEnrolment({ bag, button, lost }) {
  const previousCount = enrolledCount;
  enrolledCount = way === "phone" && !lost && bag?.phase === "enrol" ? Object.keys(bag.enrolled ?? {}).length : null;
  if (!bag || lost || way !== "phone" || enrolledCount !== null || previousCount === null) return;
  if (previousCount !== bag.unfinished) {
    if (!bag.unfinished && !bag.offer && hasRealSet(bag)) queueMicrotask(() => act("offer"));
    return;
  }
  // Enrolment has just stopped short, but the user may have cancelled it: by holding the button, or from a dialog
  // when the bag has real tokens to go back to.
  const cancelled = button || (hasRealSet(bag) && document.querySelector("dialog[open]"));
  // The command causes another draw, so it must wait until this one has ended.
  if (!cancelled) queueMicrotask(learnStickers);
}
