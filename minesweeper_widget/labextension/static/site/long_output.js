// Brings the error of a cell that was stopped into sight, from below all that its loop printed.

import { forEachNotebook } from "../host.js";

const wasStopped = (output) => output.ename?.includes("TimeLimitError");

export default forEachNotebook("long-output", (app, { content, sessionContext }) => {
  sessionContext.iopubMessage.connect((_, message) => {
    if (wasStopped(message.content)) setTimeout(() => content.widgets.forEach(showError));
  });
});

function showError(cell) {
  const { outputs } = cell.model;
  if (!(outputs?.length > 1) || !wasStopped(outputs.get(outputs.length - 1).toJSON())) return;
  cell.outputsScrolled = true;
  // Long text is drawn piece by piece, so the end keeps moving until the cell is run again.
  const { node } = cell.outputArea;
  const growth = new ResizeObserver(() => (node.scrollTop = node.scrollHeight));
  for (const output of node.children) growth.observe(output);
}
