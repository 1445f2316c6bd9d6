// Loads, crops and encodes the family's pictures. Only their pixels are kept, so that a shared game reveals no location
// or date and carries no script.

import { toBase64 } from "../../base64.js";
import { svg } from "../../dom.js";
import { about } from "../../given.js";
import { decodeUtf8, readBytes } from "./bytes.js";
import { stripMetadata } from "./jpeg.js";
import { Refusal } from "./refusal.js";

/** @typedef {import("./bytes.js").Bytes} Bytes */

const { PICTURE_PIXELS: SIZE, MAX_PICTURE_BYTES } = about.own.file;
const MAX_MEGABYTES = 50;
const MAX_MEGAPIXELS = 120;
export const MAX_ZOOM = 3;
const INK = "#35284a";
const [RADIUS, RIM, LETTER_HEIGHT] = [0.48 * SIZE, 0.04 * SIZE, 0.6 * SIZE];

/**
 * The source file of each loaded image that already has the stored size, and so need not be encoded again.
 * @type {WeakMap<object, Blob>}
 */
const filesAtFinalSize = new WeakMap();

/**
 * Decodes an image file, or throws a Refusal. The browser applies the photograph's orientation.
 * @param {Blob} file
 */
export async function loadImage(file) {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Refusal("large", { limit: MAX_MEGABYTES });
  const image = new Image();
  // Under this type the browser recognises every format from its bytes, except SVG, which could hold a script.
  image.src = URL.createObjectURL(new Blob([file], { type: "image/jpeg" }));
  const { type } = await new Promise((resolve) => (image.onload = image.onerror = resolve));
  URL.revokeObjectURL(image.src);
  if (type !== "load") throw new Refusal((await isHeic(file)) ? "heic" : "no_picture");
  if (image.width * image.height > MAX_MEGAPIXELS * 1e6) throw new Refusal("many_pixels", { limit: MAX_MEGAPIXELS });
  if (image.width === SIZE && image.height === SIZE && file.size <= MAX_PICTURE_BYTES)
    filesAtFinalSize.set(image, file);
  return image;
}

/**
 * Recognises HEIC by the brands at the start of the file, because Windows gives such a file no MIME type.
 * @param {Blob} file
 */
async function isHeic(file) {
  const start = await readBytes(file.slice(4, 48)).then(decodeUtf8, () => ""); // A dropped folder cannot be read.
  return /^ftyp.*(hei[cxms]|hev[cxms])/s.test(start);
}

/** @param {number} size */
function createContext(size) {
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  return Object.assign(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), {
    imageSmoothingQuality: "high",
    fillStyle: "#fff",
  });
}

/**
 * Returns a canvas with the central square of the source, on a white background.
 * @param {CanvasImageSource & { width: number, height: number }} source
 */
function cropToSquare(source, size = SIZE, zoom = 1) {
  const { width, height } = source;
  const side = Math.min(width, height) / zoom;
  const context = createContext(size);
  context.fillRect(0, 0, size, size);
  context.drawImage(source, (width - side) / 2, (height - side) / 2, side, side, 0, 0, size, size);
  return context.canvas;
}

/**
 * Returns a square copy with enough pixels for the highest zoom.
 * @param {Parameters<typeof cropToSquare>[0]} source
 */
export const zoomableCopy = (source) => cropToSquare(source, MAX_ZOOM * SIZE);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @returns {Promise<Blob>}
 */
const canvasToBlob = (canvas, type) =>
  new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob)), type, 0.85));

/**
 * Returns whether a canvas gives back what was drawn on it. To prevent fingerprinting, Firefox and Tor Browser may
 * return noise instead, with no error. Other browsers shift a few colours by a step or two, which does no harm. The
 * result is not cached, because the user can change this setting at any time.
 */
function canReadCanvas() {
  const [side, colour, tolerance] = [4, [200, 120, 40, 255], 16];
  const context = Object.assign(createContext(side), { fillStyle: `rgb(${colour.slice(0, 3)})` });
  context.fillRect(0, 0, side, side);
  return context
    .getImageData(0, 0, side, side)
    .data.every((value, index) => Math.abs(value - colour[index % 4]) < tolerance);
}

/**
 * Returns the JPEG to store. A picture from a saved game only has its metadata removed, so that it loses no quality and
 * opens even in a browser that scrambles canvases.
 * @param {Parameters<typeof cropToSquare>[0]} source
 */
export async function toJpeg(source, zoom = 1) {
  const file = zoom === 1 && filesAtFinalSize.get(source);
  const stripped = file && stripMetadata(await readBytes(file));
  if (stripped) return stripped;
  if (!canReadCanvas()) throw new Refusal("scrambled");
  return readBytes(await canvasToBlob(cropToSquare(source, SIZE, zoom), "image/jpeg"));
}

/**
 * Returns the URL of a round icon in the style of the original terrains. It shows a JPEG, or a letter or two.
 * @param {Bytes | string} content
 */
export async function roundIcon(content) {
  if (!canReadCanvas()) return roundIconAsSvg(content);
  const [context, middle] = [createContext(SIZE), SIZE / 2];
  context.arc(middle, middle, RADIUS, 0, 2 * Math.PI);
  context.fill();
  context.save();
  context.clip();
  if (typeof content === "string") {
    const font = `700 ${LETTER_HEIGHT}px Legible, sans-serif`;
    await document.fonts.load(font);
    Object.assign(context, { font, fillStyle: INK, textAlign: "center" });
    const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = context.measureText(content);
    context.fillText(content, middle, middle + (above - below) / 2, 0.7 * SIZE);
  } else {
    await loadImage(new Blob([content])).then(
      (image) => context.drawImage(image, 0, 0, SIZE, SIZE),
      () => {},
    );
  }
  context.restore();
  Object.assign(context, { strokeStyle: INK, lineWidth: RIM }).stroke();
  return URL.createObjectURL(await canvasToBlob(context.canvas, "image/png"));
}

/**
 * Makes the same icon without a canvas. It is only a fallback, because an SVG image cannot use the page's font.
 * @param {Bytes | string} content
 */
function roundIconAsSvg(content) {
  const circle = { cx: SIZE / 2, cy: SIZE / 2, r: RADIUS };
  const lettering = {
    x: SIZE / 2,
    y: SIZE / 2,
    fill: INK,
    "font-family": "sans-serif",
    "font-weight": 700,
    "text-anchor": "middle",
    "dominant-baseline": "central",
  };
  const face =
    typeof content === "string"
      ? svg("text", { ...lettering, "font-size": LETTER_HEIGHT / Math.sqrt([...content].length) }, content)
      : svg("image", {
          href: `data:image/jpeg;base64,${toBase64(content)}`,
          width: SIZE,
          height: SIZE,
          "clip-path": "url(#round)",
        });
  const picture = svg(
    "svg",
    { width: SIZE, height: SIZE, viewBox: `0 0 ${SIZE} ${SIZE}` },
    svg("clipPath", { id: "round" }, svg("circle", circle)),
    svg("circle", { ...circle, fill: "#fff" }),
    face,
    svg("circle", { ...circle, fill: "none", stroke: INK, "stroke-width": RIM }),
  );
  return URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" }));
}
