// Starts a saved page.
// widget/keys.js and the other scripts of this folder are loaded in front of this file.

async function readTable() {
  const bytes = Uint8Array.from(atob(document.getElementById("table").text), (c) => c.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}

const table = await readTable();
const model = table.questions ? new SavedPrediction(table) : new SavedWalk(table);
const root = document.querySelector(".minesweeper-walk");
const showBoard = () => {
  const { board, arrows, arrows_svg } = model.get("view");
  root.querySelector(".saved-board").innerHTML = board;
  if (arrows) root.querySelector(".saved-board > svg")?.insertAdjacentHTML("beforeend", arrows_svg);
};
model.on("change:view", showBoard);
showBoard();
render({ model, el: root.querySelector(".minesweeper-console") });
guardKeys(root, new AbortController().signal);
root.focus();
