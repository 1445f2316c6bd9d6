// The events, written as `expect` takes them, and the reader's traffic. Neither grows without end.

import { $, html, rebuild } from "../dom.js";
import { ask } from "../link/link.js";

const ROWS = 300;
const TRAFFIC_EVERY_MS = 400;

const time = (t) => html("span", { class: "time" }, (t / 1000).toFixed(3));

/** Follows the newest row, unless the reader has scrolled back. */
function following(list, change) {
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 30;
  change();
  if (atEnd) list.scrollTop = list.scrollHeight;
}

export function restart(events) {
  $("events").replaceChildren();
  add(events);
}

export function add(events) {
  const list = $("events");
  const rows = events.slice(-ROWS).map(({ t, event, row }) =>
    html("li", {}, time(t), html("span", {}, html("b", {}, event), row.slice(event.length))),
  );
  const append = () => {
    list.append(...rows);
    while (list.children.length > ROWS) list.firstChild.remove();
  };
  if (!$("workbench").hidden) following(list, append);
  else append();
}

async function watchTraffic() {
  if (!$("workbench").hidden && !document.hidden && !document.body.dataset.lost) {
    const { value: rows } = await ask("traffic");
    const row = ({ t, text, bytes, times }) =>
      html("li", {}, time(t), html("span", {}, text, times > 1 && html("b", {}, ` ×${times}`), html("small", {}, bytes)));
    if (rows) following($("traffic"), () => rebuild($("traffic"), rows, () => rows.map(row)));
  }
  setTimeout(watchTraffic, TRAFFIC_EVERY_MS);
}

$("open-workbench").addEventListener("click", async () => {
  await new Promise(requestAnimationFrame); // The list has no height until the workbench is shown.
  $("events").scrollTop = $("events").scrollHeight;
});
watchTraffic();
