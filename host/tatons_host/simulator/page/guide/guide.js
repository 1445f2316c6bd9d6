// The line that always says what to do next.

import { $, html, rebuild, setText } from "../dom.js";
import { art } from "../given.js";
import { advise } from "./advice.js";
import { resumeEnrolment } from "./learning.js";

let actions = [];

export function draw(view) {
  resumeEnrolment(view);
  const advice = advise(view);
  actions = advice.actions;
  $("guide").classList.toggle("warning", Boolean(advice.isWarning));
  setText($("next"), advice.next);
  $("hint").setAttribute("aria-live", view.playing ? "off" : "polite"); // A scenario's lines would drown the news.
  setText($("hint"), $("news").textContent.includes(advice.hint) ? "" : advice.hint);
  $("guide-picture").setAttribute("src", art(advice.picture));
  rebuild($("guide-actions"), actions.map(([label]) => label), () =>
    actions.map(([label], index) => html("button", { onclick: () => actions[index][1]() }, label)),
  );
}
