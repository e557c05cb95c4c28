// Brings a notebook's published cells into a student's copy of it.
//
// A *given* cell is one that the student has just as it was published, now or in their version.
// Every other cell is their *own*. Only a given cell is ever replaced or removed.

import { checksumOf, definedIn, isEmpty, isLocked, sourceOf } from "./cells.js";

const gradeId = (cell) => cell.metadata.nbgrader?.grade_id;
// The ways to tell that two cells are the same one, surest first. A pasted cell has a new id, and a
// lecturer's tool may give ids anew.
const KEYS = [
  (cell) => cell.id && `${cell.id} ${checksumOf(cell)}`,
  (cell) => cell.id && gradeId(cell) && `${cell.id} ${gradeId(cell)}`,
  gradeId,
  checksumOf,
  (cell) => cell.id,
];
const NEW_START =
  "**Corrected.** This note shows the course's new starting code. Your own cell is kept as you " +
  "wrote it, so compare the two, and change yours if you need to.";
const YOURS =
  "**Corrected.** The cell above is new. The cell below is the old one, with your changes. " +
  "If you no longer need it, delete it, so that it does not undo the correction.";

/**
 * Merge `published` cells into a student's `cells`, which began with the checksums in `version`.
 *
 * Returns the new `cells`, those of them that are `changed`, and whether the notebook `hasWork`,
 * `isCorrected` since that version, or `lacksCells` that a lab must have.
 */
export function merge(cells, version, published) {
  const partners = pairUp(published, cells);
  const paired = new Set(partners.values());
  const own = ownCells(cells, version, published, partners, paired);
  const ownNames = new Set([...own].flatMap(definedIn));
  const added = addedCells(cells, own, paired);
  const hasWithdrawn = cells.some((cell) => !own.has(cell) && !paired.has(cell));
  const result = {
    cells: [...added.get(null)],
    changed: [],
    hasWork: ![...own].every(isEmpty),
    isCorrected: hasWithdrawn || isReordered(version, published.map(checksumOf)),
    lacksCells: false,
  };

  for (const cell of published) {
    const mine = partners.get(cell);
    const kept = own.has(mine) ? mine : undefined;
    const isNew = !version.includes(checksumOf(cell));
    // Running the published cell must not undo a definition that the student wrote.
    const definedBefore = mine && !kept ? definedIn(mine) : [];
    const clashes = definedIn(cell).some((name) => ownNames.has(name) && !definedBefore.includes(name));
    const bring = (...fresh) => {
      result.cells.push(...fresh);
      result.changed.push(fresh[0]);
      result.isCorrected ||= isNew;
      result.lacksCells ||= !mine && isLocked(cell);
    };

    if (mine && (checksumOf(mine) === checksumOf(cell) || (kept && !isNew))) {
      result.cells.push(inPlaceOf(cell, mine));
    } else if (clashes || (kept && cell.metadata.nbgrader?.solution)) {
      if (isNew) bring(note(`${NEW_START}\n\n${quoted(cell)}`));
      if (kept) result.cells.push(inPlaceOf(cell, kept));
    } else if (kept) {
      const { deletable, nbgrader, ...metadata } = kept.metadata;
      bring(cell, note(YOURS), { ...kept, id: undefined, metadata });
    } else {
      bring(cell);
    }
    result.cells.push(...(added.get(mine) ?? []));
  }
  return result;
}

/** Say whether the cells that two versions share are in another order. */
function isReordered(before, after) {
  const shared = (one, other) => [...new Set(one)].filter((sum) => other.includes(sum)).join();
  return shared(before, after) !== shared(after, before);
}

/** Return a map from published cells to the student's cells that stand for them. */
function pairUp(published, cells) {
  const partners = new Map();
  const free = new Set(cells);
  for (const keyOf of KEYS) {
    const keys = new Map([...free].map((cell) => [cell, keyOf(cell)]));
    for (const cell of published.filter((cell) => !partners.has(cell))) {
      const key = keyOf(cell);
      const partner = key && [...free].find((mine) => keys.get(mine) === key);
      if (partner) {
        partners.set(cell, partner);
        free.delete(partner);
      }
    }
  }
  return partners;
}

/** Return the student's own cells. A second copy of a given cell is one that they added. */
function ownCells(cells, version, published, partners, paired) {
  const unclaimed = [...version];
  const claim = (cell) => {
    const index = unclaimed.indexOf(checksumOf(cell));
    return index >= 0 && unclaimed.splice(index, 1);
  };
  const own = new Set(cells);
  for (const [cell, mine] of partners) {
    if (claim(mine) || checksumOf(mine) === checksumOf(cell)) own.delete(mine);
  }
  const current = published.map(checksumOf);
  for (const cell of cells) {
    if (!paired.has(cell) && !current.includes(checksumOf(cell)) && claim(cell)) own.delete(cell);
  }
  return own;
}

/** Return the cells that the student added, by the paired cell that they follow, or by null. */
function addedCells(cells, own, paired) {
  let following = [];
  const added = new Map([[null, following]]);
  for (const cell of cells) {
    if (paired.has(cell)) added.set(cell, (following = []));
    else if (own.has(cell)) following.push(cell);
  }
  return added;
}

/** Return the student's cell, with the published one's tags, lock and name for nbgrader. */
const inPlaceOf = (cell, mine) => ({ ...mine, metadata: { ...mine.metadata, ...cell.metadata } });

const note = (source) => ({ cell_type: "markdown", metadata: {}, source });

/** Return a cell as Markdown that shows it and does not run. */
function quoted(cell) {
  return cell.cell_type === "code" ? `~~~~~python\n${sourceOf(cell)}\n~~~~~` : sourceOf(cell);
}
