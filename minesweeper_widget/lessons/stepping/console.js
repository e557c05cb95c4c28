// The walk's buttons, keys and panes. The kernel says what to show; this only asks and displays.
// In a saved page, saved_walk.js answers in place of the kernel.
// fit.js, present.js and question.js are loaded first.

const KEYS = {
  ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back",
  Home: "first", End: "last", ArrowDown: "over", ArrowUp: "out",
};

const SWITCHES = ["fold", "arrows", "large"];

const PAGE = `
<div class="bar">
  <button data-go="first" title="Home">First</button>
  <button data-go="back" title="Left arrow or Page Up">Back</button>
  <button data-go="next" title="Right arrow or Page Down" class="main">Next</button>
  <button data-go="last" title="End">Last</button>
  <button data-go="over" title="Go on without entering a call (down arrow)">Step over</button>
  <button data-go="out" title="Finish this call (up arrow)">Step out</button>
  <button class="play" title="Space">Play</button>
  <select class="speed" aria-label="Speed">
    <option value="1500">slow</option><option value="600" selected>medium</option>
    <option value="120">fast</option>
  </select>
  <select class="by" aria-label="Size of a step">
    <option value="line">by line</option><option value="call">by call</option>
  </select>
  <label title="Hide the calls that change nothing"><input type="checkbox" class="fold">Fold idle calls</label>
  <label title="Draw the call tree on the board (W)"><input type="checkbox" class="arrows">Arrows</label>
  <label><input type="checkbox" class="large">Large</label>
  <button class="present" title="Fill the screen (P). Escape leaves.">Present</button>
  <div class="scrub"><input type="range" min="0" aria-label="Step"><span class="count"></span></div>
</div>
<div class="sentence" aria-live="polite"><div class="words"></div></div>
<div class="question" hidden></div>
<div class="calls"><div class="heading depth"></div><div class="pane stack" role="group" aria-label="Stack" tabindex="0"></div></div>
<div class="legend"></div>
<div class="code-and-tree">
  <div class="pane source" role="group" aria-label="Source" tabindex="0">
    <div class="running"></div><div class="spare"></div>
  </div>
  <div class="growth"><div class="heading size"></div><div class="pane tree"></div></div>
</div>`;

class Console {
  constructor(model, el) {
    Object.assign(this, { model, el });
    el.innerHTML = PAGE;
    this.slider = this.part("scrub input");
    this.shown = {}; // the HTML in each pane
    this.overlay = document.createElement("div"); // goes on a live board, for the arrows
    this.question = new QuestionPane(this);
  }

  part(name) {
    return this.el.querySelector(`.${name}`);
  }

  // These change only with the run.
  showFixedParts() {
    this.fixed = this.model.get("fixed");
    this.part("spare").innerHTML = this.fixed.sources;
    this.part("legend").innerHTML = this.fixed.legend;
    this.part("arrows").parentElement.hidden = !this.fixed.has_arrows;
    this.el.classList.toggle("has-no-board", !this.fixed.rows);
    this.root?.style.setProperty("--rows", this.fixed.rows);
    this.root?.style.setProperty("--cols", this.fixed.cols);
  }

  show() {
    if (this.fixed !== this.model.get("fixed")) this.showFixedParts();
    const view = this.model.get("view");
    const atEnd = view.index === view.stops - 1;
    const length = view.asking?.kind ? "" : ` of ${view.stops}`; // a question holds the rest back
    this.el.classList.toggle("is-large", view.large || Boolean(this.stopPresenting));
    this.part("words").textContent = view.sentence;
    this.part("count").textContent = `Step ${view.index + 1}${length}`;
    this.part("depth").textContent = view.depth;
    this.part("by").value = view.by;
    this.part("size").textContent = view.count;
    for (const name of SWITCHES) this.part(name).checked = view[name];
    this.part("growth").hidden = !view.tree;
    this.question.show(view);
    this.slider.max = view.stops - 1;
    if (!this.nextJump) this.slider.value = view.index;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.showPanes(view));
    if (atEnd) this.pause();
  }

  // Once for each frame, however many steps have come in since the last.
  showPanes({ source, stack, tree, arrows_svg }) {
    for (const [name, html] of Object.entries({ running: source, stack, tree })) {
      if (this.shown[name] !== html) this.part(name).innerHTML = this.shown[name] = html;
    }
    this.overlay.innerHTML = arrows_svg;
    this.fitStep();
  }

  fitStep() {
    shrinkToFit(this.part("words"));
    if (this.question.asking) shrinkToFit(this.part("asked"));
    for (const name of ["source", "stack"]) keepInSight(this.part(name));
  }

  fitWindow() {
    fitSource(this.part("source"), this.el.matches(".is-large"));
    this.fitStep();
  }

  presentOrLeave() {
    if (this.stopPresenting) return this.stopPresenting();
    const { large } = this.model.get("view");
    this.stopPresenting = present(this.root, () => {
      this.stopPresenting = null;
      this.part("present").textContent = "Present";
      this.ask({ set: { large } });
      this.show();
    });
    this.part("present").textContent = "Leave";
    this.ask({ set: { large: true } }); // the board is drawn again with more pixels
    this.show();
  }

  ask(message) {
    this.waiting = true;
    try {
      this.model.send(message); // first, since the next line makes the browser lay out the page
    } finally {
      this.el.dispatchEvent(new Event("minesweeper-ask", { bubbles: true })); // see widget/silence.js
    }
  }

  // A dragged slider and playing both wait for the last answer, so that no queue builds up.
  hear() {
    this.waiting = false;
    const jump = this.nextJump;
    this.nextJump = null;
    if (jump) this.ask(jump);
    else if (this.playing) this.scheduleStep();
    else this.question.hear();
  }

  jump(index) {
    this.pause();
    if (this.waiting) this.nextJump = { jump: index };
    else this.ask({ jump: index });
  }

  go(move) {
    if (move === "next" && this.question.takesNext()) return;
    this.pause();
    this.ask({ go: move });
  }

  scheduleStep() {
    clearTimeout(this.timer);
    const pace = this.pace ?? Number(this.part("speed").value);
    this.timer = setTimeout(() => this.ask({ go: "next" }), pace);
  }

  // With no pace, the chosen speed counts.
  play(pace, firstMove = "next") {
    Object.assign(this, { playing: true, pace });
    this.part("play").textContent = "Pause";
    // A question's steps go by too quickly to be spoken.
    this.part("sentence").setAttribute("aria-live", pace ? "off" : "polite");
    this.ask({ go: firstMove });
  }

  playOrPause() {
    if (this.playing) return this.pause();
    const { index, stops } = this.model.get("view");
    this.play(null, index === stops - 1 ? "first" : "next");
  }

  pause() {
    clearTimeout(this.timer);
    if (this.playing) this.part("play").textContent = "Play";
    this.playing = false;
    this.part("sentence").setAttribute("aria-live", "polite");
  }
}

// As on a board, the mouse acts when it goes down. Waiting for the click would double a step's time.
function actOnPress(panel, button, act) {
  let hasActed = false;
  button.onmousedown = (event) => {
    if (event.button !== 0) return;
    act();
    hasActed = true;
    event.preventDefault(); // the keys stay with the walk, and the notebook has nothing to redraw
    event.stopPropagation();
    panel.root?.focus({ preventScroll: true });
  };
  button.onmouseleave = button.onkeydown = () => (hasActed = false);
  button.onclick = () => {
    if (!hasActed) act();
    hasActed = false;
  };
}

function listenToControls(panel) {
  for (const button of panel.el.querySelectorAll("[data-go]")) {
    actOnPress(panel, button, () => panel.go(button.dataset.go));
  }
  panel.part("play").onclick = () => panel.playOrPause();
  panel.part("present").onclick = () => panel.presentOrLeave();
  panel.slider.oninput = () => panel.jump(Number(panel.slider.value));
  panel.part("by").onchange = ({ target }) => panel.ask({ set: { by: target.value } });
  for (const name of SWITCHES) {
    panel.part(name).onchange = ({ target }) => panel.ask({ set: { [name]: target.checked } });
  }
}

// The keys work anywhere in the walk, so that a clicker does after any one click on it.
// widget/keys.js decides which keys come here.
function useKey(panel, event) {
  if (panel.question.takesKey(event)) return;
  if (event.key in KEYS) panel.go(KEYS[event.key]);
  else if (event.key === " ") panel.playOrPause();
  else if (event.key.toLowerCase() === "p") panel.presentOrLeave();
  else if (event.key.toLowerCase() === "w") panel.ask({ set: { arrows: !panel.part("arrows").checked } });
  else return;
  event.preventDefault();
}

// A control that kept the focus would take some of a clicker's keys for itself.
function keepKeysForTheWalk(panel, signal) {
  const { root, el } = panel;
  let usesMouse = false;
  const takeFocus = () => usesMouse && root.focus({ preventScroll: true });
  el.addEventListener("pointerdown", () => (usesMouse = true), { signal });
  el.addEventListener("change", takeFocus, { signal });
  el.addEventListener("click", ({ target }) => target.matches("button:not(.submit)") && takeFocus(), { signal });
  const onKeyDown = (event) => {
    usesMouse = false;
    const isSideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
    if (isSideways && el.contains(event.target) && event.target.matches("select")) {
      useKey(panel, event);
    }
  };
  window.addEventListener("keydown", onKeyDown, { capture: true, signal });
  root.addEventListener("minesweeper-key", ({ detail }) => useKey(panel, detail), { signal });
}

function joinWalk(panel, root, signal) {
  panel.root = root;
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", "Walk. The right and left arrow keys step, and Escape leaves.");
  panel.showFixedParts();
  root.addEventListener("click", (event) => panel.question.click(event), { signal });
  keepKeysForTheWalk(panel, signal);
}

// Only once, or a reload of the page would jump to the walk.
function takeFocusIfWanted(model, root) {
  if (model.get("wants_focus") !== true) return;
  model.set("wants_focus", false);
  model.save_changes();
  root.focus({ preventScroll: true });
  setTimeout(() => root.scrollIntoView({ block: "nearest" }), 300); // when its parts have their sizes
}

function render({ model, el }) {
  const panel = new Console(model, el);
  const listening = new AbortController();
  const show = () => panel.show();
  const hear = () => panel.hear();
  // The source has a size once it is on the page, inside the walk.
  const layout = new ResizeObserver(() => {
    const root = el.closest(".minesweeper-walk");
    if (root && !panel.root) {
      joinWalk(panel, root, listening.signal);
      takeFocusIfWanted(model, root);
    }
    root?.querySelector(".minesweeper-stack")?.append(panel.overlay);
    panel.fitWindow();
  });
  layout.observe(panel.part("source"), { box: "border-box" });
  listenToControls(panel);
  model.on("change:view", show);
  model.on("msg:custom", hear);
  show();
  return () => {
    panel.stopPresenting?.();
    panel.pause();
    listening.abort();
    layout.disconnect();
    model.off("change:view", show);
    model.off("msg:custom", hear);
  };
}

export default { render };
