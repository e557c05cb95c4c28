// Finds the course's list of versions, and in it the notebook that a student's file is a copy of.
//
// A *version* is a list of its cells' checksums. publishing/versions.py writes the list.

import { isSite } from "../host.js";
import { checksumOf, crc32, sourceOf } from "./cells.js";

const VERSIONS_FILE = "notebook_versions.json";
export const STAMP = "minesweeper-widget";

const lastPart = (path) => path.split("/").pop();
const folderOf = (path) => path.split("/").slice(0, -1).join("/");
export const inFolder = (folder, name) => (folder ? `${folder}/${name}` : name);

/** Return the course that a file is in, as its `folder` and its `notebooks`, or else nothing. */
export async function findCourse(app, path) {
  const { contents, serverSettings } = app.serviceManager;
  if (isSite) {
    // Neither the browser's cache nor a copy that it has saved may hide the newest list.
    const response = await fetch(`${serverSettings.baseUrl}files/${VERSIONS_FILE}`, { cache: "no-cache" });
    return { folder: "", ...(await response.json()) };
  }
  const folder = folderOf(path);
  const listing = await contents.get(folder, { content: true });
  if (!listing.content.some((file) => file.name === VERSIONS_FILE)) {
    return folder ? findCourse(app, folder) : undefined;
  }
  const options = { content: true, type: "file", format: "text" };
  const file = await contents.get(inFolder(folder, VERSIONS_FILE), options);
  return { folder, ...JSON.parse(file.content) };
}

/** Return the stamp that says which notebook and version this is, or nothing if it is not known. */
export function stampOf(notebook, path, course) {
  if (notebook.cells.some((cell) => sourceOf(cell).includes("BEGIN SOLUTION"))) return undefined;
  const stamp = notebook.metadata[STAMP];
  if (!stamp) return closestVersion(notebook, path, course);
  const published = course.notebooks[stamp.name];
  return published && !isNewer(stamp, published) ? stamp : undefined;
}

/** Return the stamp of a notebook's newest version. */
export function newestStamp(name, course) {
  const { cells, earlier } = course.notebooks[name];
  return { name, version: newestVersion(cells), replaces: earlier.map(crc32).join(" ") };
}

const newestVersion = (cells) => cells.map(checksumOf).join(" ");

/** Say whether a notebook came from a later release than this one, as on an old Binder link. */
function isNewer(stamp, { cells, earlier }) {
  return !earlier.includes(stamp.version) && stamp.replaces.split(" ").includes(crc32(newestVersion(cells)));
}

/** Recognize a notebook by its cells. Of two versions that fit equally, the newer is taken. */
function closestVersion(notebook, path, course) {
  const checksums = new Set(notebook.cells.map(checksumOf));
  let best;
  let bestScore = -Infinity;
  for (const [name, { earlier }] of Object.entries(course.notebooks)) {
    const older = earlier.map((version) => ({ name, version, replaces: "" }));
    for (const stamp of [newestStamp(name, course), ...older]) {
      const cells = stamp.version.split(" ");
      const found = cells.filter((checksum) => checksums.has(checksum)).length;
      const score = found - (cells.length - found);
      const isLikely = score > 0 || (found > 0 && lastPart(name) === lastPart(path));
      if (isLikely && score > bestScore) [best, bestScore] = [stamp, score];
    }
  }
  return best;
}
