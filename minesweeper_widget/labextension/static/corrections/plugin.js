// Keeps a student's notebook up with the published one.
//
// A notebook that was only run is updated as it opens. One with work in it waits to be asked.

import { forEachNotebook } from "../host.js";
import { Banner } from "./banner.js";
import { merge } from "./merge.js";
import { STAMP, findCourse, inFolder, newestStamp, stampOf } from "./versions.js";

const OLD_COPIES = "old_copies";
const STAYS = "Your answers and the cells that you added will stay.";

export default forEachNotebook("corrections", async (app, panel) => {
  await panel.context.ready;
  const notebook = panel.model.toJSON();
  const oldCopyOf = notebook.metadata[STAMP]?.oldCopyOf;
  if (oldCopyOf) {
    const banner = new Banner(panel);
    const message = `This is an old copy, for reading. Do your work in ${oldCopyOf}.`;
    banner.show(message, { Close: () => banner.hide() });
    return;
  }
  const course = await findCourse(app, panel.context.path);
  const stamp = course && stampOf(notebook, panel.context.path, course);
  if (stamp && !panel.isDisposed && panel.context.contentsModel.writable) {
    await new Corrector(app, panel, course, stamp).start();
  }
});

class Corrector {
  constructor(app, panel, course, stamp) {
    this.contents = app.serviceManager.contents;
    this.panel = panel;
    this.course = course;
    this.stamp = stamp;
    this.banner = new Banner(panel);
  }

  async start() {
    const { isCorrected, hasWork } = this.merged();
    if (isCorrected && !hasWork) {
      this.apply();
      await this.panel.context.save();
    } else {
      this.setStamp(isCorrected ? this.stamp : newestStamp(this.stamp.name, this.course));
      this.offer();
    }
    // A cell that is moved is gone for a moment, so wait before looking for missing ones.
    this.panel.model.cells.changed.connect(() => setTimeout(() => this.offer(), 500));
  }

  merged() {
    const { cells } = this.panel.model.toJSON();
    return merge(cells, this.stamp.version.split(" "), this.course.notebooks[this.stamp.name].cells);
  }

  setStamp(stamp) {
    this.stamp = stamp;
    this.panel.model.setMetadata(STAMP, stamp);
  }

  /** Offer what there is to bring in, unless the student has answered that same offer. */
  offer() {
    if (this.panel.isDisposed) return;
    const { isCorrected, lacksCells } = this.merged();
    const label = isCorrected ? "Bring in the corrections" : lacksCells ? "Restore the cells" : undefined;
    if (label === this.offered) return;
    this.offered = label;
    const news = isCorrected
      ? "This notebook was corrected after you got your copy."
      : "Cells that came with this notebook are missing.";
    if (!label) this.banner.hide();
    else this.banner.show(`${news} ${STAYS}`, { [label]: () => this.accept(), "Not now": () => this.banner.hide() });
  }

  async accept() {
    const close = { Close: () => this.banner.hide() };
    this.banner.show("Keeping a copy of your notebook first…", {});
    let oldCopy;
    try {
      oldCopy = await this.keepOldCopy();
    } catch (error) {
      const message = `Nothing was changed, because a copy could not be saved first (${error.message}).`;
      this.banner.show(message, { "Try again": () => this.accept(), ...close });
      return;
    }
    const changed = this.apply();
    this.offered = undefined;
    const actions = changed.length ? { "Show the next change": this.shower(changed) } : {};
    this.banner.show(
      `This notebook is up to date. Choose Run → Run All Cells. Your copy from before is ${oldCopy}, ` +
        "in the course's top folder.",
      { ...actions, ...close },
    );
    await this.panel.context.save();
  }

  /** Save the notebook as it is on the screen, under a name of its own, and return that name. */
  async keepOldCopy() {
    const { path } = this.panel.context;
    const folder = inFolder(this.course.folder, OLD_COPIES);
    await this.contents.save(folder, { type: "directory" });
    const taken = (await this.contents.get(folder, { content: true })).content.map((file) => file.name);
    const stem = path.split("/").pop().replace(/\.ipynb$/i, "");
    let number = 1;
    while (taken.includes(`${stem}_old${number}.ipynb`)) number++;
    const name = `${stem}_old${number}.ipynb`;
    const content = this.panel.model.toJSON();
    content.metadata[STAMP] = { oldCopyOf: path };
    await this.contents.save(`${folder}/${name}`, { type: "notebook", format: "json", content });
    return `${OLD_COPIES}/${name}`;
  }

  /** Put the merged cells in the notebook, and return the ids of those that are new. */
  apply() {
    const { model } = this.panel;
    const { cells, changed } = this.merged();
    const ids = uniqueIds(cells);
    model.fromJSON({ ...model.toJSON(), cells: cells.map((cell, index) => ({ ...cell, id: ids[index] })) });
    model.sharedModel.clearUndoHistory();
    this.setStamp(newestStamp(this.stamp.name, this.course));
    return changed.map((cell) => ids[cells.indexOf(cell)]);
  }

  /** Return a function that selects each of some cells in turn. */
  shower(ids) {
    const notebook = this.panel.content;
    let turn = 0;
    return () => {
      const id = ids[turn++ % ids.length];
      const index = notebook.widgets.findIndex((cell) => cell.model.id === id);
      if (index < 0) return;
      notebook.activeCellIndex = index;
      notebook.scrollToItem(index, "start");
    };
  }
}

/** Return an id for each cell: the one that it has, unless that is missing or taken. */
function uniqueIds(cells) {
  const ids = new Set();
  for (const { id } of cells) ids.add(id && !ids.has(id) ? id : Math.random().toString(36).slice(2));
  return [...ids];
}
