// Finds and downloads the files that `tatons site` puts beside the page, such as the PDFs and the UF2. tatons.html
// may have been copied without them.

import { download } from "./dom.js";
import { site } from "./given.js";

/**
 * Returns what to put before a file's name in a link: "" if the files are beside the page, or else the published site's
 * address. It returns null if the files cannot be reached.
 * @returns {Promise<string | null>}
 */
export async function siteFilesPrefix() {
  if (!site) return ""; // `tatons play` makes each file when it is asked for.
  // A page opened from a disk may not fetch the files beside it, but it may load one as an image, so the icon is the test.
  const icon = Object.assign(new Image(), { src: site.icon });
  return icon.decode().then(
    () => "",
    () => site.address ?? null,
  );
}

/**
 * Downloads a link's file with `fetch`, which the service worker can answer offline, and returns whether it could.
 * Chromium sends a plain download past the service worker, so offline that would fail with no message.
 * @param {HTMLAnchorElement} link
 * @param {string} [type] The file is saved with this media type, or else with the one that its host gives.
 */
export async function fetchAndSave({ href, download: name }, type) {
  const file = await fetch(href)
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  if (file) download(name, file, type ?? file.type);
  return Boolean(file);
}
