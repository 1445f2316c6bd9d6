// The table view's six pictures. A child pulls a real token out, and touches its picture.

import { $, html, image, rebuild } from "../dom.js";
import { about } from "../given.js";
import { play } from "../link/link.js";
import { keyName, terrainName } from "../words.js";
import { isPushed, tap, tapWithButtonHeld, tokenFor } from "./hands.js";
import { spare, terrainsInUse, tokens, tokensOf } from "./tags.js";

let view = null;
let isMending = false; // A second touch must not land in the game, while the first is still being played.

export function draw(newest) {
  view = newest;
  if (view.bag.phase !== "mend") isMending = false;
  const caption = view.bag.phase === "setup" ? keyName : terrainName;
  const terrains = terrainsInUse(view.bag);
  rebuild($("pictures"), [view.bag.phase === "setup", terrains], () =>
    terrains.map((terrain) =>
      html(
        "button",
        { class: "token", "data-terrain": terrain, "aria-label": caption(terrain), onclick: () => touch(terrain) },
        image(terrain),
        html("small", {}, caption(terrain)),
      ),
    ),
  );
}

/** There is no new tag to tap here. One touch drops a token of a pair, and two touches give a lone token its twin back. */
function mend(terrain) {
  const { bag } = view;
  const pair = tokensOf(bag, terrain);
  const twin = pair.find((uid) => bag.on_table.includes(uid)) ?? pair[0];
  if (isMending) return;
  if (pair.length === 1 && bag.target !== terrain) return tap(twin);
  isMending = true;
  if (pair.length > 1) {
    tap(twin);
    if (isPushed()) play(`wait ${about.away + 0.1}`); // A tag that has only just left is no tap.
    return tapWithButtonHeld(twin);
  }
  const missing = Object.keys(about.starter).find((uid) => about.starter[uid].terrain === terrain && !(uid in bag.tokens || uid in bag.cards));
  return tap(missing ?? spare(bag));
}

function touch(terrain) {
  if (view.bag.phase === "mend") return mend(terrain);
  const unlearnt = tokens(view).find((token) => token.face === terrain && !token.terrain);
  const uid = unlearnt?.uid ?? tokenFor(view.bag, terrain);
  if (uid) tap(uid);
}
