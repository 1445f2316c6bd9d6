// Lays out a tally for people to read: as tables for the screen and for paper, and as a file for a spreadsheet.

import { html, image } from "../../dom.js";
import { about } from "../../given.js";
import { elfName } from "../../table/names.js";
import { say, terrainName } from "../../words.js";
import { confusedPairs, count } from "./tally.js";

/** @import { Answer, Tally } from "./tally.js" */
/** @typedef {{ name: string, picture: string, answers: Answer[] }} Group */

const LISTED_PAIRS = 3;
const BYTE_ORDER_MARK = "\ufeff"; // Without it, Excel misreads accents.

/**
 * Returns the whole table and then each elf, leaving out whoever has drawn nothing.
 * @param {Tally} tally
 * @returns {Group[]}
 */
function groups(tally) {
  const elves = Array.from({ length: about.max_players }, (_, index) => index + 1);
  return [
    { name: say("confusions.everyone"), picture: "bag", answers: tally.answers() },
    ...elves.map((elf) => ({ name: elfName(elf), picture: `elf${elf}`, answers: tally.answers(elf) })),
  ].filter(({ answers }) => answers.length > 0);
}

/**
 * Returns the terrains that were asked for or drawn, in their usual order.
 * @param {Answer[]} answers
 * @returns {string[]}
 */
const terrainsIn = (answers) =>
  about.terrains.filter((/** @type {string} */ terrain) =>
    answers.some(({ asked, drawn }) => terrain === asked || terrain === drawn),
  );

/**
 * Returns one section for each group, or none if nothing has been counted.
 * @param {Tally} tally
 */
export function sections(tally) {
  const terrains = terrainsIn(tally.answers());
  return groups(tally).map(({ name, picture, answers }) => {
    const right = answers.filter(({ asked, drawn }) => asked === drawn).length;
    return html(
      "div",
      { class: "confusions-group" },
      html("h3", {}, image(picture), name),
      html("div", {}, html("p", {}, say("confusions.right", { right, total: answers.length })), pairs(answers, terrains)),
      grid(name, answers, terrains),
    );
  });
}

/**
 * @param {Answer[]} answers
 * @param {string[]} terrains
 */
function pairs(answers, terrains) {
  const items = confusedPairs(answers, terrains)
    .slice(0, LISTED_PAIRS)
    .map(({ one, other, times }) => {
      const fields = { one: terrainName(one), other: terrainName(other), times };
      return html("li", {}, say(times === 1 ? "confusions.pair_once" : "confusions.pair", fields));
    });
  if (!items.length) return html("p", {}, say("confusions.none"));
  return html("div", {}, html("p", {}, say("confusions.most")), html("ul", {}, ...items));
}

/**
 * @param {string} name
 * @param {Answer[]} answers
 * @param {string[]} terrains
 */
function grid(name, answers, terrains) {
  /** @type {(asked: string, drawn: string) => HTMLElement} */
  const cell = (asked, drawn) => {
    const times = count(answers, asked, drawn);
    return times ? html("td", { class: asked === drawn ? "right" : "confused" }, String(times)) : html("td");
  };
  const columns = terrains.map((drawn) => html("th", { scope: "col" }, image(drawn, terrainName(drawn))));
  const rows = terrains.map((asked) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, image(asked), terrainName(asked)),
      ...terrains.map((drawn) => cell(asked, drawn)),
    ),
  );
  const head = [
    html("tr", {}, html("td"), html("th", { scope: "colgroup", colspan: terrains.length }, say("confusions.drawn"))),
    html("tr", {}, html("th", { scope: "col" }, say("confusions.asked")), ...columns),
  ];
  return html("table", { "aria-label": name }, html("thead", {}, ...head), html("tbody", {}, ...rows));
}

/**
 * Returns the counts as CSV, with one row for each group, terrain asked for and terrain drawn.
 * @param {Tally} tally
 */
export function spreadsheet(tally) {
  const terrains = terrainsIn(tally.answers());
  const headings = ["who", "asked", "drawn", "times"].map((key) => quoted(say(`confusions.${key}`)));
  const rows = groups(tally).flatMap(({ name, answers }) =>
    terrains.flatMap((asked) =>
      terrains.map((drawn) => [
        ...[name, terrainName(asked), terrainName(drawn)].map(quoted),
        count(answers, asked, drawn),
      ]),
    ),
  );
  return BYTE_ORDER_MARK + [headings, ...rows].map((row) => `${row.join(say("confusions.separator"))}\r\n`).join("");
}

/**
 * Quotes a cell. A terrain's name may be the user's own, so one that looks like a formula is marked as text.
 * @param {string} text
 */
const quoted = (text) => `"${text.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
