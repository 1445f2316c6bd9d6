// Tells the user of a page that came over plain http, as from `tatons play --share`, which features the browser keeps
// for https. Each note stands beside the features that it is about.

import { $, html } from "../../dom.js";
import "../../feature.js";
import { viewChanged } from "../../signals.js";
import { say } from "../../words.js";

/** @param {string} key */
const note = (key) => html("p", { class: "note sharing", "data-say": key }, say(key));

if (!isSecureContext) {
  $("way-list")?.before(note("sharing.ways"));
  for (const id of ["setup-steps", "files-body"]) $(id)?.before(note("sharing.bag"));

  const adviceWhenLost = note("sharing.lost");
  adviceWhenLost.hidden = true;
  $("guide-text")?.append(adviceWhenLost);
  viewChanged.subscribe(({ lost }) => (adviceWhenLost.hidden = lost !== "offline"));
}
