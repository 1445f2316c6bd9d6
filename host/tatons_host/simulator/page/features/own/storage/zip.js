// Writes ZIP files with no compression, and reads them even after an archiver has compressed them again. The offsets
// and field sizes are those of PKWARE's APPNOTE.TXT, section 4.3.

import { concatBytes, crc32, decodeUtf8, encodeUtf8, readUint, uintBytes } from "../bytes.js";
import { Refusal } from "../refusal.js";

/** @typedef {import("../bytes.js").Bytes} Bytes */

const [LOCAL_HEADER, CENTRAL_HEADER, END_OF_DIRECTORY, ZIP64_LOCATOR] = [
  0x04034b50, 0x02014b50, 0x06054b50, 0x07064b50,
];
const ZIP64_EXTRA = 1;
/** A size or an offset with this value means that the real one is in the entry's ZIP64 extra field. */
const IN_ZIP64_EXTRA = 0xffffffff;
const ENCRYPTED = 1;
const [VERSION, STORED, DEFLATED] = [20, 0, 8];
/** Every entry is dated 1 January 1980, so that the file does not reveal when it was made. */
const EARLIEST_DATE = 33;

/**
 * The archive is written again after every change, so the CRC of each file that has not changed is remembered.
 * @type {WeakMap<Bytes, number>}
 */
const checksums = new WeakMap();

/**
 * Returns an archive of these files. A number that is written wider than its field also fills the next fields with
 * zeros.
 * @param {Map<string, Bytes>} files
 */
export function zip(files) {
  const [body, directory] = /** @type {Bytes[][]} */ ([[], []]);
  let offset = 0;
  for (const [name, data] of files) {
    const checksum = checksums.get(data) ?? crc32(data);
    checksums.set(data, checksum);
    // `header` has the fields that the local and central headers share: version, flags, method, time, date, CRC,
    // both sizes, and the lengths of the name and of the extra field.
    const sizes = [
      uintBytes(checksum, 4),
      uintBytes(data.length, 4),
      uintBytes(data.length, 4),
      uintBytes(name.length, 4),
    ];
    const header = concatBytes([uintBytes(VERSION, 8), uintBytes(EARLIEST_DATE, 2), ...sizes]);
    body.push(concatBytes([uintBytes(LOCAL_HEADER, 4), header, encodeUtf8(name), data]));
    directory.push(
      uintBytes(CENTRAL_HEADER, 4),
      uintBytes(VERSION, 2),
      header,
      uintBytes(0, 10),
      uintBytes(offset, 4),
      encodeUtf8(name),
    );
    offset += body[body.length - 1].length;
  }
  const listing = concatBytes(directory);
  return concatBytes([
    ...body,
    listing,
    uintBytes(END_OF_DIRECTORY, 8),
    uintBytes(files.size, 2),
    uintBytes(files.size, 2),
    uintBytes(listing.length, 4),
    uintBytes(offset, 6),
  ]);
}

/**
 * Returns a function that reads one file of the archive, up to a limit in bytes, or returns null if there is no such
 * file. It ignores folders and letter case, because a person may have unpacked and repacked the archive.
 * @param {Bytes} bytes
 * @param {number} maxEntries
 */
export function unzip(bytes, maxEntries) {
  if (decodeUtf8(bytes.subarray(0, 2)) !== "PK") throw new Refusal("not_ours");
  const directory = findDirectory(bytes);
  if (directory.count > maxEntries) throw new Refusal("many_files", { limit: maxEntries });
  let next = directory.start;
  const entries = Array.from({ length: directory.count }, () => {
    const entry = readEntry(bytes, next);
    next = entry.next;
    return entry;
  });
  if (next !== directory.start + directory.size) throw new Refusal("damaged");
  return async (/** @type {string} */ part, /** @type {number} */ limit) => {
    // Windows PowerShell writes a backslash after a folder's name.
    const [entry, duplicate] = entries.filter(({ path }) => path.toLowerCase().split(/[/\\]/).at(-1) === part);
    if (!entry) return null;
    if (duplicate) throw new Refusal("twice", { part });
    if (entry.flags & ENCRYPTED) throw new Refusal("locked");
    if (entry.size > limit) throw new Refusal("large_part", { part, limit: Math.floor(limit / 1000) });
    const data =
      entry.method === DEFLATED
        ? await inflate(entry.data, entry.size).catch(() => null)
        : entry.method === STORED && entry.data;
    if (!data || data.length !== entry.size || crc32(data) !== entry.crc) throw new Refusal("damaged_part", { part });
    return data;
  };
}

/**
 * Finds the central directory. Some archivers write ZIP64's records however small the file is.
 * @param {Bytes} bytes
 */
function findDirectory(bytes) {
  /**
   * @param {number} offset
   * @param {number} size
   */
  const field = (offset, size) => readUint(bytes, offset, size);
  const end = bytes.findLastIndex(
    (byte, offset) => byte === (END_OF_DIRECTORY & 255) && field(offset, 4) === END_OF_DIRECTORY,
  );
  if (end < 0) throw new Refusal("cut_short");
  if (field(end - 20, 4) !== ZIP64_LOCATOR)
    return { count: field(end + 10, 2), size: field(end + 12, 4), start: field(end + 16, 4) };
  const end64 = field(end - 12, 8);
  return { count: field(end64 + 32, 8), size: field(end64 + 40, 8), start: field(end64 + 48, 8) };
}

/**
 * Reads one header of the central directory, and finds its data. `next` is the offset of the following header.
 * @param {Bytes} bytes
 * @param {number} offset
 */
function readEntry(bytes, offset) {
  /**
   * @param {number} from
   * @param {number} size
   */
  const field = (from, size) => readUint(bytes, from, size);
  /**
   * @param {number} from
   * @param {number} size
   */
  const text = (from, size) => decodeUtf8(bytes.subarray(from, from + size));
  const path = text(offset + 46, field(offset + 28, 2));
  const extrasAt = offset + 46 + field(offset + 28, 2);
  const extrasEnd = extrasAt + field(offset + 30, 2);
  const zip64 = zip64Values(bytes.subarray(extrasAt, extrasEnd));
  const [size, packedSize, localOffset] = [field(offset + 24, 4), field(offset + 20, 4), field(offset + 42, 4)].map(
    (value) => (value === IN_ZIP64_EXTRA ? (zip64.shift() ?? value) : value),
  );
  if (field(offset, 4) !== CENTRAL_HEADER || path !== text(localOffset + 30, field(localOffset + 26, 2)))
    throw new Refusal("damaged");
  const start = localOffset + 30 + field(localOffset + 26, 2) + field(localOffset + 28, 2);
  const data = bytes.subarray(start, start + packedSize);
  return {
    path,
    data,
    size,
    flags: field(offset + 8, 2),
    method: field(offset + 10, 2),
    crc: field(offset + 16, 4),
    next: extrasEnd + field(offset + 32, 2),
  };
}

/**
 * Returns the 64-bit values in an entry's ZIP64 extra field, if it has one.
 * @param {Bytes} extras An entry's extra fields: each has an id, a length and its data.
 */
function zip64Values(extras) {
  for (let offset = 0; offset < extras.length; offset += 4 + readUint(extras, offset + 2, 2)) {
    if (readUint(extras, offset, 2) === ZIP64_EXTRA)
      return [4, 12, 20].map((start) => readUint(extras, offset + start, 8));
  }
  return [];
}

/**
 * Decompresses an entry. It stops as soon as it has more than `size` bytes, so that a file which understates its size
 * cannot fill the memory.
 * @param {Bytes} data
 * @param {number} size
 */
async function inflate(data, size) {
  const pieces = [];
  const slices = Array.from({ length: Math.ceil(data.length / 4096) }, (_, index) =>
    data.subarray(4096 * index, 4096 * (index + 1)),
  );
  const source = new ReadableStream({
    pull: (stream) => (slices.length ? stream.enqueue(slices.shift()) : stream.close()),
  });
  const reader = source.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  for (let piece; size >= 0 && (piece = (await reader.read()).value); size -= piece.length) pieces.push(piece);
  return concatBytes(pieces);
}
