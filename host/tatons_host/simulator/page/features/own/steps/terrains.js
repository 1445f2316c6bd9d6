// The step that gives each terrain a name, a photograph and a spoken word, and that prints the pictures.

import { html, rebuild, setText } from "../../../dom.js";
import { about, ourArt } from "../../../given.js";
import { way } from "../../../ways.js";
import { say } from "../../../words.js";
import { nameOf, originalName, pictureOf, showOwnGame, terrainsWithIcons } from "../appearance.js";
import { MediaInput } from "../devices.js";
import { dialog, element, onClick, onFiles, runAction, sendCommands } from "../panel.js";
import { MAX_ZOOM, loadImage, toJpeg, zoomableCopy } from "../pictures.js";
import { TERRAINS, cleanName } from "../storage/file.js";
import { game, updateGame } from "../storage/game.js";
import { offerUndo } from "../undo.js";
import { phraseSubject } from "../voice/phrase.js";
import * as recorder from "./recorder.js";

const SOUND_EXTENSION = /\.(wav|mp3|m4a|mp4|aac|ogg|oga|opus|flac|webm|weba|aiff?|caf|amr|3gp|wma)$/i;

const camera = new MediaInput("camera", { video: { facingMode: "environment", width: { ideal: 1920 } } });
const video = element("video");

let terrain = TERRAINS[0];
/** While a name is still being stored, `draw` must not overwrite the text box with the older one. */
let pendingNameSaves = 0;
/**
 * The latest photograph before it was cropped, which is kept so that the zoom can still be changed.
 * @type {HTMLCanvasElement | null}
 */
let photograph = null;

/** @param {string} each */
export const icon = (each, alt = nameOf(each)) => html("img", { src: pictureOf(each), alt });

export function enter(wanted = terrain) {
  if (wanted !== terrain) photograph = null;
  terrain = wanted;
  camera.release();
  element("name").value = game.names[terrain] ?? "";
}

export const leave = () => camera.release();

/** Moves to the next terrain. Returns false if this was the last. */
export function next() {
  const following = TERRAINS[TERRAINS.indexOf(terrain) + 1];
  enter(following ?? terrain);
  return Boolean(following);
}

/**
 * The file's name is checked too, because a browser gives no MIME type to an extension that it does not know.
 * @param {File} file
 */
const isRecording = ({ name, type }) =>
  /^(audio|video)\//.test(type) || (!type.startsWith("image/") && SOUND_EXTENSION.test(name));

/**
 * Adds dropped recordings as takes, and treats any other file as a picture of the terrain.
 * @param {File[]} files
 */
export async function drop(files) {
  const [recordings, pictures] = [files.filter(isRecording), files.filter((file) => !isRecording(file))];
  const using = pictures.length > 0 && usePicture(pictures);
  if (recordings.length) await recorder.addFiles(recordings);
  await using;
}

export function draw() {
  rebuild(element("terrains"), terrain, () =>
    TERRAINS.map((each) =>
      html("button", { "aria-pressed": each === terrain, onclick: () => runAction(() => enter(each)) }, icon(each)),
    ),
  );
  rebuild(element("picture"), terrain, () => [icon(terrain, "")]);
  rebuild(element("replaces"), terrain, () => [
    html("img", { src: ourArt(terrain), alt: "" }),
    say("own.terrains.replaces", { name: originalName(terrain) }),
  ]);
  if (!pendingNameSaves && document.activeElement !== element("name"))
    element("name").value = game.names[terrain] ?? "";
  if (video.srcObject !== camera.stream) video.srcObject = camera.stream;
  video.hidden = !camera.stream;
  element("picture").hidden = Boolean(camera.stream);
  setText(element("camera"), say(camera.stream ? "own.terrains.snap" : "own.terrains.camera"));
  element("zoom-row").hidden = !photograph || Boolean(camera.stream);
  element("no-picture").hidden = !game.pictures[terrain];
  element("print").disabled = !terrainsWithIcons().length;
  element("enrol").disabled = !["phone", "serial"].includes(way);
  recorder.draw(element("terrain-recorder"), phraseSubject(terrain));
}

async function savePhotograph(chosen = terrain) {
  if (!photograph) return;
  const picture = await toJpeg(photograph, element("zoom").valueAsNumber);
  await updateGame(({ pictures }) => ({ pictures: { ...pictures, [chosen]: picture } }));
  await showOwnGame();
}

/**
 * @param {Parameters<typeof zoomableCopy>[0]} source
 * @param {string} chosen
 */
async function usePhotograph(source, chosen) {
  const old = game.pictures[chosen];
  photograph = zoomableCopy(source);
  element("zoom").value = 1;
  camera.release();
  const saving = savePhotograph(chosen);
  if (chosen !== terrain) photograph = null;
  await saving;
  if (old) offerPictureUndo("picture_replaced", chosen, old);
}

/**
 * @param {string} what
 * @param {string} chosen
 * @param {import("../bytes.js").Bytes} picture
 */
function offerPictureUndo(what, chosen, picture) {
  offerUndo(what, nameOf(chosen), ({ pictures }) => {
    photograph = null; // Otherwise moving the zoom would bring back the photograph that was undone.
    return { pictures: { ...pictures, [chosen]: picture } };
  });
}

/** @param {File[]} files */
function usePicture([file], chosen = terrain) {
  return runAction(async () => usePhotograph(await loadImage(file), chosen), file.name);
}

async function print() {
  /**
   * @param {string} each
   * @param {number[]} printed
   */
  const copies = (each, [count, widthMm]) =>
    Array.from({ length: count }, () => Object.assign(icon(each, ""), { style: `width: ${widthMm}mm` }));
  const kinds = ["tokens", "tiles", "memo"].map((kind, index) =>
    html(
      "section",
      {},
      html("h2", {}, say(`own.sheet.${kind}`)),
      ...terrainsWithIcons().flatMap((each) => copies(each, about.own.printed[each][index])),
    ),
  );
  const legend = terrainsWithIcons().map((each) =>
    html("span", {}, html("img", { src: ourArt(each), alt: "" }), "→", icon(each), nameOf(each)),
  );
  element("sheet").replaceChildren(
    html("p", { id: "own-ruler" }, say("own.sheet.ruler")),
    html("p", { class: "row" }, ...legend),
    ...kinds,
  );
  await Promise.all([...element("sheet").querySelectorAll("img")].map((image) => image.decode()));
  window.print();
}

element("name").maxLength = about.own.file.MAX_NAME_CHARACTERS;
element("name").addEventListener("input", () => {
  const named = { [terrain]: cleanName(element("name").value) };
  pendingNameSaves++;
  runAction(() =>
    updateGame(({ names }) => ({ names: { ...names, ...named } }))
      .then(() => showOwnGame())
      .finally(() => pendingNameSaves--),
  );
});
element("zoom").max = MAX_ZOOM;
element("zoom").addEventListener("change", () => runAction(savePhotograph));
onClick("camera", () => {
  if (!camera.stream?.active) return camera.open();
  return (
    video.videoWidth &&
    usePhotograph(Object.assign(video, { width: video.videoWidth, height: video.videoHeight }), terrain)
  );
});
onFiles("photo", usePicture);
onClick("no-picture", async () => {
  const [removed, picture] = [terrain, game.pictures[terrain]];
  photograph = null;
  await updateGame(({ pictures }) => ({
    pictures: Object.fromEntries(Object.entries(pictures).filter(([each]) => each !== removed)),
  }));
  offerPictureUndo("picture_removed", removed, picture);
});
onClick("print", print);
onClick("enrol", async () => (await sendCommands("enrol")) && dialog.close());
dialog.addEventListener("close", () => element("sheet").replaceChildren());
