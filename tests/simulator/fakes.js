// Stand-ins for the devices that the browser lacks here: NFC and a serial port. Each refuses what its specification,
// or Chromium, refuses. Fullscreen and the wake lock are the browser's own.

const refusal = (name) => new DOMException(name, name);
const later = () => new Promise((resolve) => queueMicrotask(resolve));

window.fakes = { nfcTrouble: null, readers: new Set(), locks: new Set(), prompt: null, busy: false, picks: "port" };

// The test's own scripts give the page an activation too, which no user did.
let touched = false;
addEventListener("click", ({ isTrusted }) => (touched ||= isTrusted), { capture: true });
const activated = () => touched && navigator.userActivation.isActive;

/** Whether NFC is allowed. Chromium prompts only after a gesture, and the test answers with fakes.prompt(). */
async function permitted() {
  if (!sessionStorage.nfc && activated()) {
    const answer = await new Promise((resolve) => (fakes.prompt = resolve));
    fakes.prompt = null;
    if (answer !== "dismissed") sessionStorage.nfc = answer;
  }
  return sessionStorage.nfc === "granted";
}

window.NDEFReader = class extends EventTarget {
  async scan({ signal } = {}) {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => fakes.readers.delete(this));
    if (!(await permitted())) throw refusal("NotAllowedError");
    signal?.throwIfAborted();
    if (fakes.nfcTrouble) throw refusal(fakes.nfcTrouble);
    if (fakes.readers.has(this)) throw refusal("InvalidStateError");
    fakes.readers.add(this);
  }
};

/** A tag comes near; null is one that cannot be read. Nothing is said of its leaving, nor to a hidden page. */
fakes.present = (serialNumber) => {
  if (document.hidden) return;
  const reading = () => Object.assign(new Event("reading"), { serialNumber, message: { records: [] } });
  fakes.readers.forEach((reader) => reader.dispatchEvent(serialNumber === null ? new Event("readingerror") : reading()));
};

// This only notes the locks that the browser grants.
if (window.WakeLock) {
  const { request } = WakeLock.prototype;
  WakeLock.prototype.request = async function (type) {
    const lock = await request.call(this, type);
    fakes.locks.add(lock);
    lock.addEventListener("release", () => fakes.locks.delete(lock));
    return lock;
  };
}

const USB = { usbVendorId: 0x2e8a, usbProductId: 5 };
const PACKET_BYTES = 64;

/** For a board named "bag", the test gives window.bagHears(text), which answers with what it wrote meanwhile. */
class Port extends EventTarget {
  connected = true;
  #state = "closed";
  #dtr = false; // Opening a port does not raise it everywhere.
  #readable = null;
  #writable = null;
  #incoming = null;

  constructor(board) {
    super();
    this.board = board;
  }

  get opened() {
    return this.#state === "opened";
  }

  getInfo() {
    return USB;
  }

  async open({ baudRate }) {
    if (!baudRate) throw new TypeError("baudRate");
    if (this.#state !== "closed") throw refusal("InvalidStateError");
    this.#state = "opening";
    await later();
    this.#state = fakes.busy || !this.connected ? "closed" : "opened";
    if (!this.opened) throw refusal("NetworkError");
  }

  async setSignals(signals = {}) {
    if (!this.opened) throw refusal("InvalidStateError");
    if (!["dataTerminalReady", "requestToSend", "break"].some((name) => name in signals)) throw new TypeError("no signal");
    if (!this.connected) throw refusal("NetworkError");
    this.#dtr = signals.dataTerminalReady ?? this.#dtr;
  }

  get readable() {
    if (!this.opened || !this.connected) return null;
    return (this.#readable ??= new ReadableStream({
      start: (controller) => (this.#incoming = controller),
      cancel: () => (this.#readable = this.#incoming = null),
    }));
  }

  get writable() {
    if (this.#writable || !this.opened || !this.connected) return this.#writable;
    return (this.#writable = new WritableStream({
      write: async (bytes) => {
        if (!ArrayBuffer.isView(bytes)) throw new TypeError("not bytes");
        if (!this.connected) throw refusal("NetworkError");
        this.receive(await window[`${this.board}Hears`](new TextDecoder().decode(bytes)));
      },
    }));
  }

  /** In pieces that pay no heed to lines. Without DTR, MicroPython overwrites what it has not yet sent. */
  receive(text) {
    const bytes = new TextEncoder().encode(text).slice(this.#dtr ? 0 : -4 * PACKET_BYTES);
    for (let at = 0; at < bytes.length; at += PACKET_BYTES) this.#incoming?.enqueue(bytes.slice(at, at + PACKET_BYTES));
  }

  fail(name) {
    this.connected = name !== "NetworkError";
    this.#incoming?.error(refusal(name));
    this.#readable = this.#incoming = null;
    if (this.connected) return;
    setListed("plugged", this.board, false);
    announce("disconnect", this);
  }

  async close() {
    if (!this.opened) throw refusal("InvalidStateError");
    if (this.#readable?.locked || this.#writable?.locked) throw new TypeError("a stream is locked");
    this.#state = "closing";
    await later();
    this.#state = "closed";
    this.#dtr = false;
    this.#readable = this.#writable = this.#incoming = null;
  }
}

// The boards that are plugged in, and those that the user has granted, stay so over a reload.
const listed = (list) => JSON.parse(sessionStorage[list] ?? (list === "plugged" ? '["bag"]' : "[]"));
const setListed = (list, board, isIn) => (sessionStorage[list] = JSON.stringify([...listed(list).filter((each) => each !== board), ...(isIn ? [board] : [])]));

/**
 * The latest port of each board. `fakes.picks` may name the one that the user picks; "port" is the first.
 * The ports are made at their first use, because Chromium may give an empty storage to a script that runs this early.
 */
let ports;
Object.defineProperty(fakes, "ports", { get: () => (ports ??= Object.fromEntries(listed("plugged").map((board) => [board, new Port(board)]))) });
Object.defineProperty(fakes, "port", { get: () => fakes.ports.bag });

const serial = Object.assign(new EventTarget(), {
  async requestPort({ filters }) {
    if (!activated() || fakes.picks === "forbidden") throw refusal("SecurityError");
    const port = fakes.ports[fakes.picks === "port" ? listed("plugged")[0] : fakes.picks];
    if (!port?.connected || !filters.some(({ usbVendorId }) => usbVendorId === USB.usbVendorId)) throw refusal("NotFoundError");
    setListed("serial", port.board, true);
    return port;
  },
  getPorts: async () => listed("plugged").flatMap((board) => (listed("serial").includes(board) ? [fakes.ports[board]] : [])),
});
Object.defineProperty(navigator, "serial", { value: serial });

/** A port's events bubble up to navigator.serial, if the user has granted it. */
function announce(type, port) {
  if (listed("serial").includes(port.board)) serial.dispatchEvent(Object.defineProperty(new Event(type), "target", { value: port }));
}

/** A port that comes back is a new object. */
fakes.plugIn = (board = "bag") => {
  setListed("plugged", board, true);
  announce("connect", (fakes.ports[board] = new Port(board)));
};
