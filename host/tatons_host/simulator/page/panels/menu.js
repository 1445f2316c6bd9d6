// The grown-ups' menu, and the workbench that it opens beside the game.

import { $ } from "../dom.js";

const menu = /** @type {HTMLDialogElement} */ ($("menu"));

/** @param {boolean} isShown */
function showWorkbench(isShown) {
  $("workbench")?.toggleAttribute("hidden", !isShown);
  $(isShown ? "close-workbench" : "open-menu")?.focus();
  // With the workbench closed, nothing would show why a token stays on the reader.
  if (!isShown) /** @type {HTMLElement} */ (document.querySelector("#hands [value=tap]")).click();
}

$("open-menu")?.addEventListener("click", () => menu.showModal());
// The menu closes before a button's own handler runs, so that the next dialog gives the focus back to the page.
$("doors")?.addEventListener(
  "click",
  ({ target }) => target instanceof Element && target.closest("button") && menu.close(),
  { capture: true },
);
$("open-workbench")?.addEventListener("click", () => showWorkbench(true));
$("close-workbench")?.addEventListener("click", () => showWorkbench(false));
