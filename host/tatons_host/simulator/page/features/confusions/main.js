// Shows a teacher which textures were confused with which. Nothing is stored: a reload forgets the counts.

import { $, download, html, rebuild } from "../../dom.js";
import { addMenuButton } from "../../feature.js";
import { agrees } from "../../panels/dialogs.js";
import { bagReported, viewChanged } from "../../signals.js";
import { elfOf } from "../../table/names.js";
import { view } from "../../view.js";
import { say } from "../../words.js";
import { sections, spreadsheet } from "./report.js";
import { Tally } from "./tally.js";

const dialog = /** @type {HTMLDialogElement} */ ($("confusions"));
const tally = new Tally();

function draw() {
  if (!dialog.open) return;
  const isEmpty = tally.answers().length === 0;
  rebuild($("confusions-report"), tally.revision, () => (isEmpty ? [html("p", {}, say("confusions.empty"))] : report()));
  // A dialog scrolls and so would be cut off on paper, which therefore gets its own copy.
  rebuild($("confusions-sheet"), tally.revision, () => [...sheetHeading(), ...report()]);
  for (const button of $("confusions-actions")?.querySelectorAll("button") ?? []) button.disabled = isEmpty;
}

const report = () => [
  tally.hasGaps() && html("p", { class: "note bad" }, say("confusions.old_bag")),
  ...sections(tally),
  html("p", { class: "note" }, say("confusions.how")),
];

function sheetHeading() {
  const date = new Date().toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  return [html("h2", {}, say("confusions.title")), html("p", {}, say("confusions.heading", { date }))];
}

function open() {
  dialog.showModal();
  draw();
}

bagReported.subscribe(({ bag, events }) => {
  if (!bag) return;
  const childAt = (/** @type {number} */ seat) => (view.seats?.[seat - 1] ? null : elfOf(bag, seat));
  for (const event of events) tally.hear(event, childAt);
});
viewChanged.subscribe(draw);
addMenuButton("confusions.title", "hand", open);

$("confusions-print")?.addEventListener("click", async () => {
  await Promise.all([...($("confusions-sheet")?.querySelectorAll("img") ?? [])].map((picture) => picture.decode()));
  print();
});
$("confusions-save")?.addEventListener("click", () =>
  download(say("confusions.file"), spreadsheet(tally), "text/csv;charset=utf-8"),
);
$("confusions-clear")?.addEventListener("click", async () => {
  if (!(await agrees(say("confusions.sure")))) return;
  tally.clear();
  draw();
  dialog.querySelector("button")?.focus(); // The button that had the focus is now disabled.
});
