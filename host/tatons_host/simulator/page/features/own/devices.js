// Opens and releases the microphone or the camera.

import { Refusal } from "./refusal.js";

/**
 * The catalogue's key for each error of getUserMedia. Any other error is reported as a busy device.
 * @type {Record<string, string>}
 */
const REFUSAL_KEYS = {
  NotAllowedError: "denied",
  SecurityError: "denied",
  NotFoundError: "missing",
  TypeError: "missing",
};

export class MediaInput {
  /** @type {MediaStream | null} */
  stream = null;
  /** Counts the releases, so that `open` can tell whether one came while it waited. */
  #releases = 0;

  /**
   * @param {string} name
   * @param {MediaStreamConstraints} constraints
   */
  constructor(name, constraints) {
    this.name = name;
    this.constraints = constraints;
  }

  /** Returns the stream, or null if `release` was called while the browser was asking for permission. */
  async open() {
    this.release();
    if (!isSecureContext) throw new Refusal(`${this.name}.insecure`);
    const releases = this.#releases;
    try {
      const stream = await navigator.mediaDevices.getUserMedia(this.constraints);
      if (releases === this.#releases) return (this.stream = stream);
      stream.getTracks().forEach((track) => track.stop());
      return null;
    } catch (error) {
      throw new Refusal(`${this.name}.${REFUSAL_KEYS[/** @type {Error} */ (error).name] ?? "busy"}`);
    }
  }

  release() {
    this.#releases++;
    this.stream?.getTracks().forEach((track) => track.stop());
    this.stream = null;
  }
}
