// Tells the user where to get the UF2 file that puts MicroPython on a Pico.

import { site } from "../../given.js";
import { fetchAndSave, siteFilesPrefix } from "../../site-files.js";
import { say } from "../../words.js";

const STOCK_UF2_URL = "https://micropython.org/resources/firmware/RPI_PICO-20250415-v1.25.0.uf2";
const BUILD_COMMAND = "python3 run.py image -o tatons.uf2";

/** @param {string} wanted */
const fileOfKind = (wanted) => site?.files.find((/** @type {{ kind: string }} */ { kind }) => kind === wanted);

/**
 * Returns the paragraphs that lead to the project's own UF2. The page may have been copied without that file, in which
 * case they say how to build it, and link to stock MicroPython.
 * @returns {Promise<import("./screen.js").Paragraph[]>}
 */
export async function uf2Instructions() {
  const [ours, notices] = [fileOfKind("firmware"), fileOfKind("notices")];
  const stock = { link: STOCK_UF2_URL, label: say("setup.drag.stock") };
  const folder = ours ? await siteFilesPrefix() : null;
  if (folder === null)
    return [say("setup.drag.build", { command: BUILD_COMMAND }), [say("setup.drag.or_stock"), stock]];
  const licences = notices && { small: { link: folder + notices.name, label: say("setup.drag.notices") } };
  if (!folder && location.protocol === "file:")
    return [say("setup.drag.beside", ours), licences, { small: [say("setup.drag.if_missing"), stock] }];
  return [
    {
      link: folder + ours.name,
      label: say("setup.drag.ours", ours),
      download: ours.name,
      ...(!folder && { onclick: downloadOrOpen }),
    },
    licences,
  ];
}

/**
 * Downloads a link's file. If that fails, the link opens in a new tab, where the browser says why.
 * @param {MouseEvent} event
 */
async function downloadOrOpen(event) {
  event.preventDefault();
  const link = /** @type {HTMLAnchorElement} */ (event.currentTarget);
  if (!(await fetchAndSave(link, "application/octet-stream"))) open(link.href);
}
