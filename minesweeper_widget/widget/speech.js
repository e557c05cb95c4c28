// What a screen reader needs of a widget besides the board's own speech.

// The board as a table. live_table.py sends it whole, and then the cells that change.
class BoardTable {
  el = Object.assign(document.createElement("div"), { className: "minesweeper-table" });

  hear({ table, cells = [] }) {
    if (table !== undefined) this.el.innerHTML = table;
    const rows = this.el.querySelector("table")?.rows;
    for (const [row, col, words] of rows ? cells : []) {
      rows[row + 1].cells[col + 1].textContent = words; // the headers come first
    }
  }
}

// ipywidgets shows that a toggle button is on, but does not tell.
function tellToggles(root, signal) {
  for (const button of root.querySelectorAll(".widget-toggle-button")) {
    const tell = () => button.setAttribute("aria-pressed", button.matches(".mod-active"));
    const classes = new MutationObserver(tell);
    classes.observe(button, { attributeFilter: ["class"] });
    signal.addEventListener("abort", () => classes.disconnect());
    tell();
  }
}

// The status line tells what a button did. While the board has the focus, the board tells instead.
function tellStatus(root, board, signal) {
  const status = root.querySelector(".minesweeper-status");
  const speak = () => status?.setAttribute("role", "status");
  board.addEventListener("focus", () => status?.removeAttribute("role"), { signal });
  board.addEventListener("blur", speak, { signal });
  speak();
}
