// Hands what the bag reports to the parts that draw it. No part of the page knows the rules.

import * as ring from "./bag/ring.js";
import { $, remembered } from "./dom.js";
import "./fingers.js";
import { art, site } from "./given.js";
import * as news from "./guide/news.js";
import { listen } from "./link/link.js";
import "./parts.js";
import { bagReported, engineReported, realBagReported, redrawRequested, viewChanged, wayChanged } from "./signals.js";
import * as buzzer from "./sound/buzzer.js";
import * as voice from "./sound/voice.js";
import * as ways from "./ways.js";
import { nextLanguage, ownName, speak } from "./words.js";

// What each last said: { view, lost, unkept, damaged }.
const simulated = { lost: "loading" };
let real = { lost: "serial_opening" };

const isReal = () => ways.way === "serial";

function draw() {
  $("language").textContent = ownName(nextLanguage());
  $("language").lang = nextLanguage();
  const source = isReal() ? real : simulated;
  const view = { ...source.view, lost: source.lost, unkept: source.unkept, damaged: source.damaged };
  Object.assign(document.body.dataset, { phase: view.bag?.phase ?? "", lost: view.lost ?? "" });
  $("open-settings").disabled = !view.bag;
  viewChanged.emit(view);
}

function hear(source, message) {
  const told = message.view?.bag;
  if (told?.secret && told.phase === "search") told.target = null; // So that no part can give it away.
  const { view = source.view, lost = null, unkept = source.unkept, events = [], batches = [] } = message;
  const changed = message.view || events.length || batches.length || lost !== source.lost || unkept !== source.unkept;
  // A storage fault at the start ends with the first save, which may come at once. The page tells it until play begins.
  const damaged = message.log
    ? events.some(({ event, part }) => event === "fault" && part === "storage")
    : source.damaged && !events.some(({ event }) => ["turn", "resumed"].includes(event));
  Object.assign(source, { view, lost, unkept, damaged });
  if (source !== (isReal() ? real : simulated) || !changed) return;
  bagReported.emit({ bag: view?.bag, events, batches, lost, isNewBag: Boolean(message.log) });
  draw();
}

function hearEngine(message) {
  const { speed, audible } = message.view ?? simulated.view ?? {};
  if (message.pixels) ring.show(message.pixels, speed);
  if (audible && !(message.lost || document.hidden || isReal())) {
    if (message.tones) buzzer.play(message.tones, speed);
    if (message.voice) voice.play(message.voice, speed);
  } else {
    hush();
  }
  hear(simulated, message);
}

function hush() {
  buzzer.hush();
  voice.hush();
}

/** Only a page that is served can be installed, and kept for when there is no network. */
function offerInstalling() {
  if (!site || !location.protocol.startsWith("http")) return;
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: site.manifest }));
  document.head.append(Object.assign(document.createElement("link"), { rel: "apple-touch-icon", href: site.icon }));
  navigator.serviceWorker?.register(site.worker).catch(() => {});
}

engineReported.subscribe(hearEngine);
realBagReported.subscribe((message) => hear(real, message));
wayChanged.subscribe(() => {
  if (!isReal()) real = { lost: "serial_opening" };
  hush();
  draw();
});
document.addEventListener("visibilitychange", hush);
$("hem").addEventListener("change", draw);
redrawRequested.subscribe(draw);
$("language").addEventListener("click", () => {
  remembered("language", nextLanguage());
  speak(nextLanguage());
  news.clear();
  draw();
});
for (const node of document.querySelectorAll("[data-art]")) node.src = art(node.dataset.art);

ways.resume();
listen((message) => engineReported.emit(message));
offerInstalling();
