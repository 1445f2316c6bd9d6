// The engine in this page, on MicroPython compiled to WebAssembly. Only JSON text passes between the two.

import { fromBase64 } from "../base64.js";
import { $ } from "../dom.js";
import { engineStarting } from "../signals.js";
import * as flash from "./flash.js";

const TICK_MS = 15;
const LONGEST_TICK_SECONDS = 0.5; // Of the bag's time. A device that slept, or cannot keep up, loses the rest.

let python = null;
let tell = null;
let lost = "loading";
let suspended = false;
let speed = 1;
let tickedAt = 0;

export async function listen(onMessage) {
  tell = onMessage;
  try {
    python = await load();
  } catch (error) {
    console.error(error);
    return lose("unsupported");
  }
  flash.onTaken(() => lose("other_tab"));
  await takeOver();
  setInterval(tick, TICK_MS);
}

/** Boots from what the browser keeps, which any other tab must then leave alone. */
export async function takeOver() {
  const stories = (await Promise.all(engineStarting.emit())).flat();
  lost = null;
  tickedAt = performance.now();
  deliver(call("start", JSON.stringify({ flash: flash.take(), stories, seed: Math.floor(Math.random() * 2 ** 30) })));
}

export function suspend(wanted) {
  suspended = wanted;
}

export async function ask(request) {
  tick(); // So that the request takes effect now, and not at the last tick.
  // A real bag's backups need only the engine's code, which stays of use when another tab has the flash.
  if (lost && !(lost === "other_tab" && (request.held || request.request === "setup"))) return { refused: lost };
  const answer = call("ask", JSON.stringify(request));
  if (!lost) deliver(call("let_pass", 0));
  return answer ?? { refused: lost };
}

function tick() {
  const now = performance.now();
  const seconds = Math.min((now - tickedAt) / 1000, LONGEST_TICK_SECONDS / Math.max(speed, 1));
  tickedAt = now;
  if (!(lost || suspended || document.hidden)) deliver(call("let_pass", seconds));
}

function call(name, argument) {
  try {
    return JSON.parse(python[name](argument));
  } catch (error) {
    console.error(error);
    lose("broken");
    return null;
  }
}

function deliver(news) {
  if (!news) return;
  speed = news.view?.speed ?? speed;
  if (news.flash) news.unkept = !flash.keep(news.flash);
  if (!lost) tell(news);
}

function lose(why) {
  lost = why;
  tell({ lost });
}

/** The archive that site/archive.py packed: a line of JSON with each file's name and size, then their bytes. */
async function unpack() {
  const packed = new Blob([fromBase64($("archive").textContent)]).stream();
  const bytes = new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const listing = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.fromEntries(listing.map(([name, size]) => [name, bytes.subarray(end, (end += size))]));
}

/** Adds a file that is decoded only when it is first read, in the way of Emscripten's own lazy files. */
function addLazyFile(fileSystem, script) {
  const path = `/lib/${script.dataset.path}`;
  let bytes = null;
  fileSystem.writeFile(path, "");
  Object.defineProperties(fileSystem.lookupPath(path).node, {
    usedBytes: { value: Number(script.dataset.size) },
    contents: { get: () => (bytes ??= fromBase64(script.textContent)) },
  });
}

async function load() {
  const { "micropython.mjs": script, "micropython.wasm": binary, ...files } = await unpack();
  const address = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));
  const { loadMicroPython } = await import(address(script, "text/javascript"));
  const runtime = await loadMicroPython({ url: address(binary, "application/wasm"), heapsize: 8 << 20, pystack: 16 << 10 });
  for (const [name, bytes] of Object.entries(files)) {
    runtime.FS.mkdirTree(`/lib/${name}`.replace(/\/[^/]*$/, ""));
    runtime.FS.writeFile(`/lib/${name}`, bytes);
  }
  for (const script of document.querySelectorAll("script[data-path]")) addLazyFile(runtime.FS, script);
  // This build hides the built-in binascii behind one in Python, whose base64 takes over a minute a megabyte.
  runtime.runPython("import sys, ubinascii; sys.modules['binascii'] = ubinascii");
  const { start, ask, let_pass } = runtime.pyimport("tatons_host.simulator.engine.in_browser");
  return { start, ask, let_pass };
}
