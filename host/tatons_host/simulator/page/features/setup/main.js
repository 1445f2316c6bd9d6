// Adds "Set up my bag" to the menu, and shows which real bag is in play. The wizard itself is loaded only when it is
// opened: start reading it at states.js.

import { $, html, rebuild } from "../../dom.js";
import { addMenuButton, provideService } from "../../feature.js";
import { viewChanged } from "../../signals.js";
import { bagInPlay, choose, way } from "../../ways.js";
import { say } from "../../words.js";
import { shortId } from "./bag.js";

export const openSetup = async () => (await import("./page.js")).open();

addMenuButton("setup.door", "pod", openSetup);
provideService("openSetup", openSetup);
provideService("runBagJob", async (...given) => (await import("./jobs.js")).runBagJob(...given));

const inGuide = html("p", { id: "which-bag", class: "which-bag" });
const inSettings = html("p", { id: "settings-bag", class: "which-bag" });
$("guide")?.append(inGuide);
$("settings")?.querySelector(".heading")?.after(inSettings);

/** @param {import("../../types.js").View} view */
function drawWhichBag({ lost }) {
  const id = bagInPlay();
  const name = id ? say(lost ? "setup.which.not_connected" : "setup.which.connected", { id: shortId(id) }) : "";
  inGuide.hidden = way !== "serial";
  inSettings.hidden = way !== "serial" && !id;
  rebuild(inSettings, [way, name], () => [way === "serial" ? name : say("setup.which.simulated")]);
  rebuild(inGuide, [way, name, lost], () => (way === "serial" ? realBagControls(name, lost) : []));
}

/**
 * @param {string} name
 * @param {import("../../types.js").View["lost"]} lost
 */
function realBagControls(name, lost) {
  return [
    lost === "outdated" && html("button", { class: "sunny", onclick: openSetup }, say("setup.do.update")),
    lost === "serial_silent" && html("button", { onclick: openSetup }, say("setup.door")),
    name && html("span", {}, name),
    html("button", { onclick: () => choose("serial") }, say("setup.do.other_port")),
  ];
}

viewChanged.subscribe(drawWhichBag);
