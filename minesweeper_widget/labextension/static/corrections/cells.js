// What can be told of one cell, as a notebook's file has it.

// A function, a class or a constant such as NAMES, at the left margin.
const DEFINITION = /^(?:(?:def|class)\s+(\w+)|([A-Z][A-Z_0-9]*)\s*=)/gm;

export const sourceOf = (cell) => [cell.source].flat().join("");
export const isEmpty = (cell) => sourceOf(cell).trim() === "";
export const isLocked = (cell) => cell.metadata.deletable === false;

/** Return the names that a cell defines. */
export function definedIn(cell) {
  const found = cell.cell_type === "code" ? [...sourceOf(cell).matchAll(DEFINITION)] : [];
  return found.map(([, name, constant]) => name ?? constant);
}

/** Return what a reader sees of a cell. `_content_of` in versions.py must give the same. */
function contentOf(cell) {
  const pictures = Object.values(cell.attachments ?? {}).flatMap(Object.values);
  const source = sourceOf(cell).replaceAll("\r", "").replace(/[ \t\n]+$/, "");
  return [cell.cell_type, source, ...pictures.map((data) => [data].flat().join("")).sort()].join("\n");
}

export const checksumOf = (cell) => crc32(contentOf(cell));

/** Return a text's CRC-32. The browser's own hashes are missing on a hub without HTTPS. */
export function crc32(text) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return (~sum >>> 0).toString(16);
}
