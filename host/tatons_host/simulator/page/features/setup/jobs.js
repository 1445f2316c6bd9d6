// Connects a job to the browser: to the engine that runs it, and to the Pico's serial port. It also runs the jobs
// that are outside the wizard, which send a family's voice and stories to a bag.

import { ask } from "../../link/link.js";
import * as serial from "../../link/serial.js";
import { borrowPort, returnPort } from "../../ways.js";
import { say } from "../../words.js";
import { JobError, runJob } from "./driver.js";
import { openSetup } from "./main.js";
import { ConnectionError, Pico } from "./repl.js";

/**
 * Sends a request to the engine's half of set-up, and returns the job's next need.
 * @param {object} request
 */
export async function askEngine(request) {
  return /** @type {any} */ (await ask("setup", { language: document.documentElement.lang, ...request })).value;
}

/** Returns the port that the user picks from the browser's list. The browser allows this only just after a click. */
export async function pickPort() {
  const { port, forbidden } = /** @type {any} */ (await serial.choosePort());
  if (!port) throw new ConnectionError(forbidden ? "forbidden" : "none_picked");
  return port;
}

/**
 * Opens a Pico's port. If the tab is closed, there is just time to send the keys that restart the bag.
 * @param {any} port
 */
export async function openPico(port) {
  const pico = await Pico.open(port);
  const close = () => pico.close();
  addEventListener("pagehide", close);
  pico.gone.then(() => removeEventListener("pagehide", close));
  return pico;
}

/**
 * Runs one job on a real bag. Call this directly from a click, because it may ask for a port. The job goes to the bag
 * that the page is playing with, or else to the one on `lastPort`, or else to the one that the user picks.
 * @type {import("../../types.js").Services["runBagJob"]}
 */
export async function runBagJob(makeRequest, { onProgress, agrees }, lastPort) {
  if (!serial.available()) return { problem: say("setup.lacking") };
  try {
    return await connectAndRun(makeRequest, { onProgress, agrees }, lastPort);
  } catch (error) {
    if (error instanceof ConnectionError)
      return { problem: say(`setup.trouble.${error.message}`), cancelled: error.message === "none_picked" };
    if (!(error instanceof JobError)) throw error;
    if (!["needs_uf2", "update_first"].includes(error.key)) return { problem: error.message };
    const problem = `${say("setup.voice.not_sent")} ${error.message}`;
    if (await agrees(`${problem} ${say("setup.voice.open_setup")}`)) openSetup();
    return { problem };
  }
}

/** @type {import("../../types.js").Services["runBagJob"]} */
async function connectAndRun(makeRequest, { onProgress, agrees }, lastPort) {
  let text = say("setup.calling");
  let pico = null;
  try {
    const known = (await borrowPort()) ?? (await serial.allowedPorts()).find((/** @type {any} */ port) => port === lastPort);
    const port = known ?? (await pickPort());
    pico = await openPico(port);
    onProgress({ text, done: 0, size: 1 });
    const value = await runJob(askEngine, pico, await makeRequest(), async (need) => {
      if (need.do === "ask")
        return (await agrees(need.key === "go_on" ? `${text} ${need.text}` : need.text)) ? "yes" : "no";
      text = need.text ?? text;
      return onProgress({ text, done: need.done ?? 0, size: need.size ?? 1 });
    });
    return { value, port };
  } finally {
    await pico?.close();
    await returnPort();
  }
}
