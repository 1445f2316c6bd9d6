// What the dialog's steps share: its elements, its status line, and the handling of clicks, files and errors.

import { $, answer } from "../../dom.js";
import { command } from "../../link/link.js";
import { redraw, view } from "../../view.js";
import { number, say } from "../../words.js";
import { Refusal } from "./refusal.js";

export const dialog = /** @type {HTMLDialogElement} */ ($("own"));

export const isGameUnderWay = () => Boolean(view.bag?.started) && view.bag?.phase !== "over";

/**
 * Returns the element whose id is `own-NAME`.
 * @param {string} name
 * @returns {any}
 */
export const element = (name) => $(`own-${name}`);

export const showStatus = (text = "", isError = false) => answer(element("answer"), text, isError);

/** @param {import("../../types.js").Progress} progress */
export const showProgress = ({ text, done, size }) =>
  showStatus(done ? `${text} ${number(done / size, { style: "percent" })}` : text);

/**
 * Returns a Refusal's message in the page's language. Any other error is thrown again.
 * @param {unknown} error
 * @param {string} [file]
 */
export function refusalText(error, file) {
  if (!(error instanceof Refusal)) throw error;
  const cause = say(`own.refused.${error.message}`, error.fields);
  return file ? say("own.about_file", { file, cause }) : cause;
}

/**
 * Runs an action, shows its Refusal if it throws one, and draws the page again.
 * @param {() => unknown} action
 * @param {string} [file]
 */
export async function runAction(action, file) {
  showStatus();
  try {
    await action();
  } catch (error) {
    showStatus(refusalText(error, file), true);
  }
  redraw();
}

/**
 * @param {string} name
 * @param {() => unknown} action
 */
export const onClick = (name, action) => element(name).addEventListener("click", () => runAction(action));

/**
 * Makes the named button open the file picker, and passes on the files that are chosen.
 * @param {string} name
 * @param {(files: File[]) => unknown} handleFiles
 */
export function onFiles(name, handleFiles) {
  const input = element(`${name}-input`);
  element(name).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // Otherwise choosing the same file again would fire no event.
    if (files.length) handleFiles(files);
  });
}

/**
 * Sends commands until one fails, and shows why it did. Returns whether the bag accepted them all.
 * @param {string[]} commands
 */
export async function sendCommands(...commands) {
  for (const text of commands) {
    const { problem } = await command(text);
    if (problem) return Boolean(showStatus(problem, true));
  }
  return true;
}
