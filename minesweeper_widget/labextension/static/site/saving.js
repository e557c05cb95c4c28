// Saves each open notebook soon after a change, and before its cell runs.

import { forEachNotebook } from "../host.js";
import { forEachKernel } from "./kernels.js";

const AUTOSAVE_MS = 2000;
const kept = new WeakSet(); // two views of a file share one context
const savesByRequest = new Map();

/**
 * Make a file's saves take turns. A save first compares the stored file's time with that of the
 * last finished save. So one that overlaps another takes it for a stranger's: "File Changed".
 */
function saveInTurn(context) {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  let waiting = null; // a save that has not begun will also hold the next caller's changes
  context.save = () => {
    waiting ??= last.then(() => {
      waiting = null;
      return save();
    });
    last = waiting.catch(() => {});
    return waiting;
  };
}

/** Save if there are changes. JupyterLab itself tells the user of a failure. */
async function saveChanges(context) {
  if (context.model.dirty && context.canSave) await context.save().catch(() => {});
}

/**
 * Keep saving a file. JupyterLab's own autosave waits ten times as long as the last save took,
 * and that includes the time for which "File Changed" was on the screen.
 */
async function autosave(app, context) {
  while (!context.isDisposed) {
    if (app.commands.isToggled("docmanager:toggle-autosave")) await saveChanges(context);
    await new Promise((resolve) => setTimeout(resolve, AUTOSAVE_MS));
  }
}

const keepFiles = forEachNotebook("autosave", (app, { context }) => {
  if (kept.has(context)) return;
  kept.add(context);
  // The usual half second is for a disk's clock. Here it would only hide another tab's save.
  context.lastModifiedCheckMargin = 0;
  saveInTurn(context);
  context.ready.then(() => autosave(app, context));
});

const saveOnRun = forEachNotebook("save-on-run", (app, { context, sessionContext }) => {
  function onMessage(kernel, { msg: { header } }) {
    if (header.msg_type === "execute_request") savesByRequest.set(header.msg_id, saveChanges(context));
  }
  sessionContext.session?.kernel?.anyMessage.connect(onMessage);
  sessionContext.kernelChanged.connect((_, { newValue }) => newValue?.anyMessage.connect(onMessage));
});

const runAfterSave = forEachKernel("run-after-save", () => ({
  async before({ header }) {
    await savesByRequest.get(header.msg_id);
    savesByRequest.delete(header.msg_id);
  },
}));

export default [keepFiles, saveOnRun, runAfterSave];
