// The Print, Build and Manual dialogs. They link to every file that a parent needs, in the page's language.

import { $, answer, html, image } from "../../dom.js";
import { addMenuButton, service } from "../../feature.js";
import { files, site } from "../../given.js";
import * as nfc from "../../link/nfc.js";
import * as serial from "../../link/serial.js";
import { fetchAndSave, siteFilesPrefix } from "../../site-files.js";
import { say } from "../../words.js";

/** @typedef {{ name: string, kind: string, language?: string, paper?: string, pages?: string, duration?: string }} File */
/** @typedef {(kind: string, words: string, heading?: string) => (HTMLElement | false)[]} Links */

const PAGE_FILE = { name: "tatons.html", kind: "page" };
const MANUAL_PAGES = ["tonight", "setup", "update", "teachers"];
const DOWNLOADED_KINDS = ["models", "firmware", "page"];
const WAY_PICTURES = { screen: "tablet", phone: "phone", bag: "bag" };
const dialog = /** @type {HTMLDialogElement} */ ($("files"));

/** @param {string} key */
const paragraph = (key) => html("p", {}, say(key));

/**
 * Returns whether the page came from a web host that has its files beside it.
 * @param {string | null} prefix
 */
const isHosted = (prefix) => Boolean(site) && location.protocol !== "file:" && prefix === "";

/**
 * Downloads a link's file, and says under the link how that is going.
 * @param {MouseEvent} event
 */
async function downloadWithStatus(event) {
  event.preventDefault();
  const link = /** @type {HTMLAnchorElement} */ (event.currentTarget);
  const status = link.nextElementSibling;
  answer(status, say("files.fetching"));
  const isSaved = await fetchAndSave(link);
  answer(status, isSaved ? "" : say("files.not_fetched"), !isSaved);
}

/**
 * Returns a function that lists the links to the files of one kind, with one link for each paper size. If `prefix` is
 * null the files cannot be reached, so they are only named.
 * @param {string | null} prefix
 * @returns {Links}
 */
const linksUnder =
  (prefix) =>
  (kind, title, anchor = "") => {
    /** @type {File[]} */
    const all = [...files, ...(site?.files ?? []), ...(isHosted(prefix) ? [PAGE_FILE] : [])];
    const found = all.filter(
      (file) => file.kind === kind && [undefined, document.documentElement.lang].includes(file.language),
    );
    const items = found.map(({ name, paper }) => {
      const label = paper ? say("files.on_paper", { what: title, paper: say(`files.papers.${paper}`) }) : title;
      if (prefix === null) return html("li", {}, `${label} `, html("code", {}, name));
      const downloadAttributes = DOWNLOADED_KINDS.includes(kind) && {
        download: name,
        ...(isHosted(prefix) && { onclick: downloadWithStatus }),
      };
      return html(
        "li",
        {},
        html("a", { href: prefix + name + anchor, target: "_blank", ...downloadAttributes }, label),
        downloadAttributes && html("p", { class: "answer", role: "status" }),
      );
    });
    return [items.length > 0 && html("ul", {}, ...items)];
  };

/**
 * Returns one answer to "How will you play?", which unfolds to show that way's kit and no other.
 * @param {Links} links
 * @param {string} way
 * @param {string} picture
 */
function wayToPlay(links, way, picture) {
  const kind = `kit-${way}`;
  const { pages, duration } = files.find(
    (/** @type {File} */ file) => file.kind === kind && file.language === document.documentElement.lang,
  );
  const summary = html(
    "summary",
    {},
    image(picture),
    html("b", {}, say(`files.ways.${way}.name`)),
    html("small", {}, say("files.size", { pages, duration: duration?.replaceAll(" ", "\u00a0") })),
  );
  return html(
    "details",
    { name: "way-to-print", id: `print-${way}` },
    summary,
    paragraph(`files.ways.${way}.text`),
    ...links(kind, say("files.kit")),
    paragraph("files.print_how"),
    ...(way === "bag" ? [paragraph("files.reference_text"), ...links("reference", say("files.reference"))] : []),
  );
}

function openSetup() {
  dialog.close();
  service("openSetup")();
}

/**
 * Builds the contents of each dialog.
 * @type {Record<string, (links: Links) => (HTMLElement | false)[]>}
 */
const PANELS = {
  print: (links) => [
    html("h3", {}, say("files.question")),
    ...Object.entries(WAY_PICTURES).map(([way, picture]) => wayToPlay(links, way, picture)),
    paragraph("files.estimate"),
  ],
  build: (links) => [
    paragraph("files.build_text"),
    ...links("build", say("files.guide")),
    html("h3", {}, say("files.device")),
    paragraph(serial.available() ? "files.on_computer" : nfc.available() ? "files.on_android" : "files.on_other"),
    serial.available() && html("button", { class: "sunny", onclick: openSetup }, say("setup.door")),
    html("h3", {}, say("files.others")),
    ...links("firmware", say("files.firmware")),
    ...links("notices", say("files.notices")),
    ...links("models", say("files.models")),
    ...links("page", say("files.page")),
    html("h3", {}, say("files.manual")),
    ...PANELS.manual(links),
  ],
  manual: (links) =>
    MANUAL_PAGES.flatMap((page) => links("manual", say(`files.pages.${page}`), `#${page}`)),
};

/** @param {string} panel */
async function open(panel) {
  const prefix = await siteFilesPrefix();
  const caveat = prefix === null ? "alone" : prefix ? "online" : !site && panel !== "manual" && "slow";
  const note = caveat && html("p", { class: "note" }, say(`files.${caveat}`, { address: prefix }));
  $("files-title")?.replaceChildren(say(`files.${panel}`));
  $("files-body")?.replaceChildren(...[note, ...PANELS[panel](linksUnder(prefix))].filter((part) => part !== false));
  dialog.showModal();
}

for (const panel of ["print", "build"]) $(`open-${panel}`)?.addEventListener("click", () => open(panel));
addMenuButton("files.manual", "card_practice", () => open("manual"));
