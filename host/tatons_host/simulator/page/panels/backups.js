// Backups in and out. The engine writes and reads the file with the command line's own code.

import { describe } from "../bag/deck.js";
import { hasRealSet, hasSet } from "../bag/tags.js";
import { $, download } from "../dom.js";
import { about } from "../given.js";
import { ask, command } from "../link/link.js";
import { redraw } from "../view.js";
import { readText } from "../text-file.js";
import { way } from "../ways.js";
import { say, sayError, terrainNames } from "../words.js";
import { sure } from "./dialogs.js";
import { noteBackup } from "./persistence.js";
import { report, send } from "./settings.js";

let bag = null;

export function draw(view) {
  bag = view.bag;
}

/** Runs a request of the engine on what the bag holds. Null, and the problem is shown, if either fails. */
async function onBackup(request, fields) {
  const held = await command("backup");
  const { value, problem } = held.problem ? held : await ask(request, { held: held.value, ...fields });
  if (problem) report(problem, true);
  return value ?? null;
}

export async function saveBackup() {
  const text = await onBackup("backup_text");
  if (!text) return;
  download("bag.txt", text);
  noteBackup(bag);
  redraw();
  if (bag.faults.includes("storage")) report(say("backups.written_with_fault"), true);
  else report(say(hasSet(bag) && !hasRealSet(bag) ? "backups.written_virtual" : "backups.written"));
}

$("back-up").addEventListener("click", saveBackup);
$("offer").addEventListener("click", async () => (await send("offer")) && $("settings").close());
$("erase-paces").addEventListener("click", async () => (await sure("erase_paces")) && send("erase_paces", say("backups.paces_erased")));
$("restore").addEventListener("click", () => $("backup-file").click());
$("backup-file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const { name, size } = file;
  const text = size > about.max_file_bytes ? null : await readText(file).catch(() => null);
  target.value = ""; // Or the same file, once mended, could not be chosen again.
  if (text === null) return report(say(size > about.max_file_bytes ? "errors.too_large" : "backups.unreadable", { name, file: name }), true);
  const restoring = await onBackup("restore_command", { name, text, real: way === "serial" });
  if (restoring && (await sure("restore", { name, losses: losses(restoring) }))) {
    send(restoring.command, [say("backups.restored", { name }), ...restoring.warnings.map(sayError)].join(" "));
  }
});

function losses({ removed, removes_paces, from_screen }) {
  const terrains = about.terrains.filter((terrain) => Object.values(removed.tokens).includes(terrain));
  const cards = Object.entries(removed.cards ?? {}).map(([uid, words]) => say("backups.card", describe(words, uid)));
  return [
    from_screen && say("backups.from_screen"),
    terrains.length && say("backups.removes_tokens", { count: Object.keys(removed.tokens).length, terrains: terrainNames(terrains) }),
    cards.length && say("backups.removes_cards", { cards: cards.join(", ") }),
    removes_paces && say("backups.removes_paces"),
    !terrains.length && !cards.length && say("backups.removes_none"),
  ]
    .filter(Boolean)
    .join(" ");
}
