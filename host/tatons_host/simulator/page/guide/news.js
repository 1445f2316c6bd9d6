// What has just happened, in a sentence: all that the ring and the buzzer tell, for those who need words.
// It stays until the next news; or, for a refusal, until the next try.

import { $, html } from "../dom.js";
import { problemReported } from "../signals.js";
import { say, sayError } from "../words.js";
import { parseAnnouncement, sentenceFor } from "./announcements.js";
import { choresFor, showChores } from "./chores.js";

const GOOD = ["hit", "found", "won", "cheer", "call_done", "line_near", "enrolled", "card_added", "joined", "learnt"];
const REFUSALS = ["refused", "ignored"];
const BAD = ["miss", "slip", "start_again", "caught"];
const INTERRUPTING = ["verdict", "full", "brief"];
const IN_THE_HINT = ["circuit", "line_mark", "line", "start", "head_start", "elf", "ogre", "goal"];
const ENDINGS = ["won", "caught", "ending", "ogre_says"];
const READING_MS = 5000; // What moves a pawn or a token stays this long, however hasty the next press.
const MOST_KEPT = 6; // All that a new game can ask for.

let told = [];

export const clear = () => show([]);

export function tell(batches, events, bag) {
  for (const { news, t = performance.now() } of batches) {
    const all = news.map(parseAnnouncement);
    const worded = all.map((each) => ({ ...each, t, text: sentenceFor(each, bag), chores: bag && choresFor(each, bag) }));
    const fresh = worded.filter(({ kind, priority, text }) => text && (priority === "full" || !IN_THE_HINT.includes(kind)));
    if (!fresh.length && !all.some(({ priority }) => INTERRUPTING.includes(priority))) continue;
    const unread = (item) => t - item.t < READING_MS && stillApplies(item, all);
    const earlier = told.filter(unread).filter(({ text }) => !fresh.some((each) => each.text === text));
    show([...earlier.slice(-MOST_KEPT), ...fresh]);
  }
  const error = events.findLast(({ event }) => event === "error");
  if (error) refuse(say("news.error", { message: sayError(error) }));
}

/** Whether earlier news, which may not have been read yet, stays beside this batch. */
function stillApplies({ priority, kind }, batch) {
  const tells = (wanted) => batch.some((each) => each.kind === wanted);
  if (tells("circuit")) return priority === "full" && (kind === "tokens_back" || ENDINGS.includes(kind));
  const undone = kind === "hit" || ENDINGS.includes(kind) || (kind === "tokens_back" && tells("tokens_out"));
  if (undone && tells("taken_back")) return false;
  if (kind === "elf_back" && tells("hit")) return false;
  return priority === "full" || (kind === "hit" && batch[0].priority !== "verdict");
}

function show(items) {
  if (!items.length && !told.length) return;
  told = items;
  const last = items.findLast(({ kind }) => [...GOOD, ...BAD, ...REFUSALS].includes(kind))?.kind;
  for (const item of items) item.node ??= html("span", {}, item.text);
  $("news").replaceChildren(...items.flatMap(({ node }) => [" ", node]).slice(1));
  $("news").className = !last ? "" : GOOD.includes(last) ? "good" : "bad";
  showChores(items);
}

const refuse = (text) => show([{ kind: "refused", text }]);

problemReported.subscribe((detail) => {
  if (detail) refuse(detail);
  else if (REFUSALS.includes(told.at(-1)?.kind)) clear();
});
