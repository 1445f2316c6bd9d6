// Makes the guide's words fit their box, so that the page never scrolls and the board never jumps.
// page.css says what each level does: the first ones make the words smaller, and the last ones take the lesser lines
// out of sight. A screen reader still gets every line.

import { $ } from "../dom.js";

const LEVELS = ["smaller", "no-picture", "smallest", "newest-news", "one-line-less", "last-news", "two-lines-less"];

const guide = /** @type {HTMLElement} */ ($("guide"));
const overflows = () => guide.scrollHeight > guide.clientHeight || guide.scrollWidth > guide.clientWidth;

function fit() {
  guide.classList.remove(...LEVELS);
  for (const level of LEVELS) {
    if (!overflows()) return;
    guide.classList.add(level);
  }
}

new ResizeObserver(fit).observe(guide);
new MutationObserver(fit).observe(guide, { subtree: true, childList: true });
