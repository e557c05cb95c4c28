// The settings under the board. The form for the next game is edited here, with no round trip, and
// goes to the kernel as one value when Start is pressed. The other settings apply at once.

const SIZE = ["rows", "cols", "mines"];
const AT_ONCE = ["flood", "show_mines", "show_chances", "theme"];
const NOT_STARTED = "Press Start to play with these settings.";

const PAGE = `
<details>
  <summary>Settings and help</summary>
  <form novalidate>
    <div>
      <label>Rules <select name="rules" aria-label="Rules"></select></label>
      <label>Level <select name="level" aria-label="Level"></select></label>
      <label><input type="checkbox" name="no_guess">No guessing</label>
    </div>
    <div>
      <label>Rows<input type="number" name="rows" min="1"></label>
      <label>Columns<input type="number" name="cols" min="1"></label>
      <label>Mines<input type="number" name="mines" min="0"></label>
    </div>
    <div><button>Start with these settings</button><span role="status"></span></div>
  </form>
  <div>
    <label><input type="checkbox" name="flood">Use recursion</label>
    <label><input type="checkbox" name="show_mines">Show mines</label>
    <label><input type="checkbox" name="show_chances">Show chances</label>
    <label>Theme <select name="theme" aria-label="Theme"></select></label>
  </div>
  <p><b>Flag:</b> right-click, shift-click or long press.
    Double-click a number to reveal around it once its mines are flagged.</p>
  <p><b>Keys:</b> arrows move, Enter reveals, F flags, H gives a hint, U undoes, R redoes,
    N starts a new game, and Escape leaves.</p>
  <p><b>Hints:</b> a square is (row, column). The move has a thick yellow frame, the numbers that
    prove it have thin blue ones, and the mines that it uses are drawn in purple ones.</p>
</details>`;

const valueKey = (input) => (input.type === "checkbox" ? "checked" : "value");
// silence.js listens for this.
const expectAnswer = (part) => part.dispatchEvent(new Event("minesweeper-ask", { bubbles: true }));

class Settings {
  constructor(model, el) {
    Object.assign(this, { model, el });
    el.innerHTML = PAGE;
    this.note = el.querySelector("[role=status]");
    this.offer("level", ["custom", ...Object.keys(model.get("levels"))]);
  }

  input(name) {
    return this.el.querySelector(`[name=${name}]`);
  }

  get(name) {
    return this.input(name)[valueKey(this.input(name))];
  }

  set(name, value) {
    this.input(name)[valueKey(this.input(name))] = value;
  }

  offer(name, choices) {
    this.input(name).replaceChildren(...choices.map((choice) => new Option(choice)));
  }

  hasSize(size) {
    return SIZE.every((name, index) => this.get(name) === String(size[index]));
  }

  setSize(size) {
    SIZE.forEach((name, index) => this.set(name, size[index]));
  }

  form() {
    const names = Object.keys(this.model.get("current"));
    return Object.fromEntries(names.map((name) => [name, this.get(name)]));
  }

  say(text, isProblem = false) {
    this.note.textContent = text;
    this.note.classList.toggle("minesweeper-problem", isProblem);
  }

  showCurrent() {
    const current = this.model.get("current");
    const usualSizes = this.model.get("usual_sizes");
    this.offer("rules", Object.keys(usualSizes));
    for (const name in current) this.set(name, current[name]);
    this.isSizeChosen = !this.hasSize(usualSizes[current.rules]);
    this.showLevelAndNote();
  }

  showLevelAndNote() {
    const levels = this.model.get("levels");
    this.set("level", Object.keys(levels).find((name) => this.hasSize(levels[name])) ?? "custom");
    const current = this.model.get("current");
    const isCurrent = Object.keys(current).every((name) => this.get(name) === current[name]);
    this.say(isCurrent ? "" : NOT_STARTED);
  }

  showAtOnce() {
    this.offer("theme", this.model.get("themes"));
    for (const name of AT_ONCE) this.set(name, this.model.get(name));
  }

  edited({ name, value }) {
    if (AT_ONCE.includes(name)) {
      expectAnswer(this.input(name));
      this.model.set(name, this.get(name));
      this.model.save_changes();
      return;
    }
    if (name === "level" || SIZE.includes(name)) this.isSizeChosen = true;
    if (name === "level" && value === "custom") return;
    if (name === "level") this.setSize(this.model.get("levels")[value]);
    // Rules bring their usual size only if the player has not chosen one.
    if (name === "rules" && !this.isSizeChosen) this.setSize(this.model.get("usual_sizes")[value]);
    this.showLevelAndNote();
  }

  hear({ problem, untick }) {
    if (untick) this.set("no_guess", false);
    if (problem) this.say(problem, true);
    else this.showLevelAndNote();
  }
}

function render({ model, el }) {
  const settings = new Settings(model, el);
  el.oninput = ({ target }) => settings.edited(target);
  el.onsubmit = (event) => {
    event.preventDefault();
    expectAnswer(event.target);
    model.send(settings.form());
  };
  const listeners = {
    "change:current": () => settings.showCurrent(),
    "msg:custom": (answer) => settings.hear(answer),
  };
  for (const name of AT_ONCE) listeners[`change:${name}`] = () => settings.showAtOnce();
  for (const type in listeners) model.on(type, listeners[type]);
  settings.showCurrent();
  settings.showAtOnce();
  return () => {
    for (const type in listeners) model.off(type, listeners[type]);
  };
}

export default { render };
