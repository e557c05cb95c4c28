// The transparent layer over the canvas. It turns mouse, touch and keys into gestures on squares,
// and does what should cost no round trip: hover, the cursor, and noticing a silent kernel.
// keys.js, silence.js and speech.js are loaded in front of this file.

const LONG_PRESS_MS = 450;
const DOUBLE_TAP_MS = 350;
const TAP_SLACK_PX = 10;
const PRESS_MS = 60; // a quicker answer needs no feedback, and painting some would delay it
const NEAREST = { block: "nearest", inline: "nearest" }; // scroll no more than is needed

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const LEAPS = { PageUp: [-1, 0], PageDown: [1, 0], Home: [0, -1], End: [0, 1] };
const KEYS = {
  enter: "enter", " ": "enter", f: "flag", c: "chord", h: "hint", u: "undo", r: "redo", n: "new",
};

const clamp = (value, size) => Math.max(0, Math.min(size - 1, value));
const sameSquare = (a, b) => a.row === b.row && a.col === b.col;

// Returns where a key leads along one side, from one stop to another. With no stops, each place is one.
function stepAlong(stops, place, steps) {
  if (!stops.length) return place + steps;
  const distances = stops.map((stop) => Math.abs(stop - place));
  return stops[clamp(distances.indexOf(Math.min(...distances)) + steps, stops.length)];
}

function addPart(parent, name) {
  const part = parent.appendChild(document.createElement("div"));
  part.className = `minesweeper-${name}`;
  return part;
}

class Layer {
  constructor(model, el, signal) {
    Object.assign(this, { model, el, signal });
    this.cursor = { row: 0, col: 0 };
    this.hoverBox = addPart(el, "hover");
    this.cursorBox = addPart(el, "cursor");
    this.notice = addPart(el, "notice");
    this.notice.setAttribute("role", "alert");
    this.speech = addPart(el, "speech");
    this.speech.setAttribute("aria-live", "polite");
    this.kernel = new KernelWatch(model, this.notice);
    this.table = new BoardTable();
  }

  on(type, listener) {
    this.el.addEventListener(type, listener, { signal: this.signal });
  }

  // Measured afresh each time, so that zooming and shrinking cannot shift a click.
  squareAt({ clientX, clientY }) {
    const [rows, cols] = this.model.get("shape");
    const box = this.el.getBoundingClientRect();
    return {
      row: clamp(Math.floor(((clientY - box.top) / box.height) * rows), rows),
      col: clamp(Math.floor(((clientX - box.left) / box.width) * cols), cols),
    };
  }

  place(box, { row, col }) {
    const [rows, cols] = this.model.get("shape");
    box.style.width = `${100 / cols}%`;
    box.style.height = `${100 / rows}%`;
    box.style.transform = `translate(${100 * col}%, ${100 * row}%)`;
  }

  moveCursor({ row, col }) {
    const [rows, cols] = this.model.get("shape");
    this.cursor = { row: clamp(row, rows), col: clamp(col, cols) };
    if (this.el.matches(".minesweeper-keys")) this.place(this.cursorBox, this.cursor);
  }

  stepCursor([down, across], [rowStops, colStops] = this.model.get("key_stops")) {
    const { row, col } = this.cursor;
    this.moveCursor({ row: stepAlong(rowStops, row, down), col: stepAlong(colStops, col, across) });
  }

  takeFocus() {
    this.isTakingFocus = true;
    this.el.focus({ preventScroll: true });
    this.isTakingFocus = false;
  }

  showCursor() {
    this.el.classList.add("minesweeper-keys");
    this.moveCursor(this.cursor);
  }

  showPress() {
    if (!this.kernel.unanswered) return;
    this.place(this.hoverBox, this.cursor);
    this.el.classList.add("minesweeper-pressed");
  }

  // A key gives no square, and acts on the cursor's.
  send(gesture, square) {
    this.kernel.ask({ gesture, ...(square ?? this.cursor), by_key: !square });
    this.moveCursor(square ?? this.cursor);
    if (gesture !== "look") setTimeout(() => this.showPress(), PRESS_MS);
  }

  // Moves the cursor, and scrolls the board's own frame but not the notebook.
  goTo([row, col]) {
    this.moveCursor({ row, col });
    const frame = this.el.closest(".minesweeper-numbered");
    const [rows, cols] = this.model.get("shape");
    const { clientWidth: width, clientHeight: height } = this.el;
    frame?.scrollTo(
      ((col + 0.5) * width) / cols - frame.clientWidth / 2,
      ((row + 0.5) * height) / rows - frame.clientHeight / 2,
    );
  }

  // A move made from code must not pull the notebook away from the cell that made it.
  showStatus() {
    const root = this.el.closest(".minesweeper");
    if (!this.kernel.unanswered && !root?.contains(document.activeElement)) return;
    requestAnimationFrame(() => {
      const { top } = this.el.getBoundingClientRect();
      this.place(this.cursorBox, this.cursor);
      root.querySelector(".minesweeper-status")?.scrollIntoView(NEAREST);
      this.cursorBox.scrollIntoView(NEAREST);
      this.hasMoved = this.el.getBoundingClientRect().top !== top;
    });
  }

  hear({ view, say, scroll_to, show_status }) {
    if (scroll_to) this.goTo(scroll_to);
    if (show_status) this.showStatus();
    if (view !== this.kernel.id) return;
    this.kernel.answered();
    if (!this.kernel.unanswered) this.el.classList.remove("minesweeper-pressed");
    if (say !== undefined) this.speech.textContent = say;
  }
}

function listenToMouse(layer) {
  layer.on("mousedown", (event) => {
    event.preventDefault(); // no text selection, and no scrolling or pasting by middle click
    event.stopPropagation(); // the notebook would take shift-click to select cells
    // The first half of a double click, on Hint for example, may have scrolled the board here.
    if (layer.hasMoved && event.detail > 1) return;
    layer.hasMoved = false;
    const square = layer.squareAt(event);
    if (event.button === 1) layer.send("chord", square);
    else if (event.button === 2 || event.shiftKey || event.ctrlKey) layer.send("flag", square);
    else if (event.button === 0) layer.send(event.detail === 2 ? "double" : "click", square);
    layer.el.classList.remove("minesweeper-keys");
    layer.takeFocus();
  });
  layer.on("mousemove", (event) => layer.place(layer.hoverBox, layer.squareAt(event)));
  for (const type of ["contextmenu", "dblclick", "auxclick"]) {
    layer.on(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }
}

// A touch acts when the finger lifts, since until then it may turn into a scroll or a long press.
function listenToTouch(layer) {
  let press = null;
  let lastTap = null;
  const cancel = () => {
    clearTimeout(press?.timer);
    press = null;
  };
  layer.on("touchstart", ({ touches }) => {
    cancel();
    if (touches.length > 1) return;
    const square = layer.squareAt(touches[0]);
    const timer = setTimeout(() => {
      press = null;
      layer.send("flag", square);
    }, LONG_PRESS_MS);
    press = { square, timer, x: touches[0].clientX, y: touches[0].clientY };
  });
  layer.on("touchmove", ({ touches: [{ clientX, clientY }] }) => {
    if (press && Math.hypot(clientX - press.x, clientY - press.y) > TAP_SLACK_PX) cancel();
  });
  layer.on("touchcancel", cancel);
  layer.on("touchend", (event) => {
    if (event.cancelable) event.preventDefault(); // or the browser adds a mouse click of its own
    if (!press) return;
    const { square } = press;
    const double =
      lastTap && sameSquare(lastTap, square) && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    lastTap = double ? null : { ...square, time: event.timeStamp };
    layer.send(double ? "double" : "click", square);
    cancel();
  });
}

function gestureOf(event) {
  const key = event.key.toLowerCase();
  if (!event.ctrlKey && !event.metaKey) return KEYS[key];
  return { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
}

function listenToKeys(layer, root) {
  // The buttons can change the game, and then what was last said is no longer true.
  layer.on("blur", () => (layer.speech.textContent = ""));
  layer.on("focus", () => {
    if (layer.isTakingFocus || !layer.el.matches(":focus-visible")) return;
    layer.showCursor();
    layer.stepCursor([0, 0]);
    layer.send("look");
  });
  const onKey = ({ detail: event }) => {
    const step = ARROWS[event.key] ?? LEAPS[event.key];
    let gesture = gestureOf(event);
    if (!step && !gesture) return; // Tab and the browser's own keys go on working
    // An Enter that was meant for a button must not reveal a square with no cursor on it.
    if (gesture === "enter" && event.target !== layer.el) gesture = "look";
    event.preventDefault();
    layer.takeFocus();
    layer.showCursor();
    if (step) {
      const far = event.key in LEAPS ? Math.max(...layer.model.get("shape")) : 1;
      layer.stepCursor([step[0] * far, step[1] * far], event.shiftKey ? [[], []] : undefined);
      layer.cursorBox.scrollIntoView(NEAREST);
      layer.send("look");
    } else if (!event.repeat || gesture === "undo" || gesture === "redo") {
      layer.send(gesture);
    }
  };
  root.addEventListener("minesweeper-key", onKey, { signal: layer.signal });
}

function render({ model, el }) {
  const listening = new AbortController();
  const layer = new Layer(model, el, listening.signal);
  const hear = (message) => {
    layer.hear(message);
    layer.table.hear(message);
  };
  const goToStop = () => layer.stepCursor([0, 0]);
  const mount = () => {
    layer.moveCursor(layer.cursor);
    model.send({ gesture: "mount" });
  };

  el.setAttribute("aria-label", model.get("label"));
  el.setAttribute("role", model.get("interactive") ? "application" : "img");
  if (model.get("interactive")) {
    el.tabIndex = 0;
    listenToMouse(layer);
    listenToTouch(layer);
  }
  // The layer has a size once it is in its widget, with the canvas beside it.
  let root = null;
  const layout = new ResizeObserver(() => {
    // ipycanvas makes its canvas a tab stop that traps the keyboard.
    el.parentElement?.querySelector("canvas")?.removeAttribute("tabindex");
    if (root) return;
    root = el.closest(".minesweeper");
    if (!root) return;
    guardKeys(root, listening.signal);
    layer.kernel.watch(root, listening.signal);
    if (model.get("interactive")) listenToKeys(layer, root);
    tellToggles(root, listening.signal);
    tellStatus(root, el, listening.signal);
    el.parentElement.after(layer.table.el); // inside the layer, it could not be read as a table
    root.append(layer.notice); // on the board it could be scrolled out of sight
  });
  layout.observe(el);
  model.on("msg:custom", hear);
  model.on("change:shape", mount);
  model.on("change:key_stops", goToStop);
  goToStop();
  mount();

  return () => {
    listening.abort();
    layout.disconnect();
    model.off("msg:custom", hear);
    model.off("change:shape", mount);
    model.off("change:key_stops", goToStop);
    layer.table.el.remove();
  };
}

export default { render };
