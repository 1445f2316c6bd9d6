// Subscribes each part of the page's core to the signals that it needs. The order here is the order of drawing.

import * as bag from "./bag/bag.js";
import * as deck from "./bag/deck.js";
import * as pictures from "./bag/pictures.js";
import * as pod from "./bag/pod.js";
import "./guide/fit.js";
import * as guide from "./guide/guide.js";
import * as news from "./guide/news.js";
import * as backups from "./panels/backups.js";
import * as cards from "./panels/cards.js";
import * as circuit from "./panels/circuit.js";
import * as dialogs from "./panels/dialogs.js";
import * as logs from "./panels/logs.js";
import "./panels/menu.js";
import * as odds from "./panels/odds.js";
import * as persistence from "./panels/persistence.js";
import * as seats from "./panels/seats.js";
import * as settings from "./panels/settings.js";
import * as workbench from "./panels/workbench.js";
import * as pausing from "./pausing.js";
import { bagReported, engineReported, viewChanged, wayChanged } from "./signals.js";
import * as language from "./sound/language.js";
import * as board from "./table/board.js";
import * as call from "./table/call.js";
import * as clearing from "./table/clearing.js";
import * as games from "./table/games.js";
import * as line from "./table/line.js";
import * as pawns from "./table/pawns.js";
import * as players from "./table/players.js";
import * as stage from "./table/stage.js";
import * as ways from "./ways.js";

/** @import { View, ViewWithBag } from "./types.js" */
/** @typedef {{ draw(view: ViewWithBag): unknown }} Part */

/** @type {Part[]} */
const PARTS_FOR_ANY_BAG = [
  ways,
  dialogs,
  board,
  line,
  pawns,
  clearing,
  players,
  games,
  stage,
  settings,
  circuit,
  cards,
  backups,
  persistence,
  odds,
  pausing,
];
/** @type {Part[]} */
const PARTS_FOR_THE_SIMULATED_BAG = [pod, bag, pictures, deck, seats, workbench, language];

/**
 * @param {View} view
 * @returns {view is ViewWithBag}
 */
const hasBag = (view) => Boolean(view.bag);

for (const part of PARTS_FOR_ANY_BAG) {
  viewChanged.subscribe((view) => hasBag(view) && part.draw(view));
}
for (const part of PARTS_FOR_THE_SIMULATED_BAG) {
  viewChanged.subscribe((view) => hasBag(view) && ways.way !== "serial" && part.draw(view));
}
viewChanged.subscribe(ways.drawChoices);
viewChanged.subscribe(guide.draw); // The guide is drawn even with no bag, since it says why there is none.

bagReported.subscribe(({ bag, events, batches, lost, isNewBag }) => {
  if (isNewBag || lost) news.clear();
  if (!lost) news.tell(batches, events, bag);
});
bagReported.subscribe(({ events }) => bag.hear(events));
bagReported.subscribe(({ events }) => {
  if (ways.way !== "serial" && events.some(({ event }) => event === "defaults")) language.forgetVoice();
});
bagReported.subscribe((report) => call.hear(report.batches, report.bag));

engineReported.subscribe(({ log, events }) => {
  if (log) logs.restart(log);
  if (events) logs.add(events);
});
engineReported.subscribe(({ clock, led }) => workbench.tick({ clock, led }));

wayChanged.subscribe(news.clear);
