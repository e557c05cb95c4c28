// The part of the console that asks a question, takes the answer, and tells the verdict.

const QUESTION_PANE = `
<div class="asking"><div class="asked" aria-live="polite"></div></div>
<form class="replies">
  <span class="choices"></span>
  <input class="typed" autocomplete="off" size="12" aria-label="Your answer">
  <button class="submit main">Answer</button>
  <button type="button" class="reveal" title="In Present, Next does this too">Show the answer</button>
  <button type="button" class="extra" title="N">Try one on a new board</button>
  <button type="button" class="onward main" title="Enter"></button>
</form>`;

const PLACEHOLDERS = { "next-square": "row, column", returns: "value", deepest: "number" };
const VERDICTS = { right: "✓ Right.", wrong: "✗ No.", shown: "" };
const FORMS = {
  "next-square": [/^\W*\d+[\s,]+\d+\W*$/, "Click a square, or type its row and column, as in 1, 2."],
  deepest: [/^\s*\d+\s*$/, "Type a whole number."],
  returns: [/^(\W*(\d+|true|false))+\W*$/i, "Type a number, True, False or a square."],
};
const PLAY_MS = { whole: 6000, slowest: 600, fastest: 60 };
const SETTLE_MS = 700; // a lecturer who is clicking quickly must not show the answer by accident

// What is between backticks becomes code. All of it stays text.
function writeWithCode(element, text) {
  const parts = text.split("`").map((part, n) => {
    return n % 2 ? Object.assign(document.createElement("code"), { textContent: part }) : part;
  });
  element.replaceChildren(...parts);
}

function stageOf({ asking, index, stops }) {
  const isThere = index === stops - 1;
  if (!asking.kind) return "over";
  if (asking.verdict) return isThere ? "told" : "settling";
  return isThere ? "open" : "coming";
}

function wordsFor(stage, asking) {
  const { number, count, score, text, verdict } = asking;
  const heading = asking.is_extra ? "On a new board" : `Question ${number + 1} of ${count}`;
  if (stage === "coming") return `${heading}. Press Next until it comes, or play the steps.`;
  const how = asking.kind === "next-square" ? " Click it, or type its row and column." : "";
  if (stage === "open") return `${heading}. ${text}${how}`;
  if (stage === "settling") return `${VERDICTS[verdict]} Watch what happens.`;
  if (stage === "told") return `${VERDICTS[verdict]} ${asking.remark} ${asking.why}`;
  if (!count) return "There is no fair question about this run, but you can step through it.";
  const result = score[1] ? `You got ${score[0]} of ${score[1]} right at the first try.` : "";
  return `That was the last question. ${result} Now you can step through the whole run.`;
}

class QuestionPane {
  constructor(panel) {
    this.panel = panel;
    this.el = panel.part("question");
    this.el.innerHTML = QUESTION_PANE;
    this.typed = panel.part("typed");
    this.typed.oninput = () => this.typed.setCustomValidity("");
    panel.part("replies").onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    panel.part("reveal").onclick = () => this.reply({ answer: null });
    panel.part("extra").onclick = () => this.reply({ then: "new board" });
    panel.part("onward").onclick = () => this.onward();
  }

  show(view) {
    const { asking } = view;
    this.el.hidden = !asking;
    if (!asking) return;
    const [stage, part] = [stageOf(view), (name) => this.panel.part(name)];
    const words = wordsFor(stage, asking);
    if (words === this.words) return; // keep what has been typed, and the focus
    Object.assign(this, { asking, stage, words, since: Date.now() });
    if (this.el.contains(document.activeElement)) this.panel.root?.focus({ preventScroll: true });
    writeWithCode(part("asked"), words);
    const choices = stage === "open" ? asking.choices : [];
    part("choices").replaceChildren(...choices.map((choice, n) => this.choiceButton(choice, n)));
    this.typed.hidden = part("submit").hidden = stage !== "open" || choices.length > 0;
    Object.assign(this.typed, { value: "", placeholder: PLACEHOLDERS[asking.kind] ?? "" });
    this.typed.setCustomValidity("");
    part("reveal").hidden = stage !== "open";
    part("extra").hidden = stage !== "told" || !asking.has_extra;
    part("onward").hidden = stage === "open" || stage === "over";
    part("onward").textContent = stage === "told" ? "Go on" : "Play the steps";
    this.el.dataset.verdict = stage === "told" || stage === "settling" ? asking.verdict : "";
    this.panel.el.classList.toggle("wants-square", this.wantsSquare);
  }

  get wantsSquare() {
    return this.stage === "open" && this.asking.kind === "next-square";
  }

  choiceButton(choice, place) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.textContent = `${"ABCD"[place]}: ${choice}`;
    button.onclick = () => this.reply({ answer: choice });
    return button;
  }

  // A slip of the fingers is not a wrong answer.
  submit() {
    const [form, advice] = FORMS[this.asking.kind];
    if (form.test(this.typed.value)) return this.reply({ answer: this.typed.value });
    this.typed.setCustomValidity(advice);
    this.typed.reportValidity();
  }

  reply(message) {
    this.panel.pause();
    this.playsNext = true;
    this.panel.ask(message);
  }

  onward() {
    if (this.stage === "told") this.reply({ then: "go on" });
    else if (!this.panel.playing) this.play();
    else this.panel.go("last");
  }

  // The console has heard back, so the steps that a reply opened can be played.
  hear() {
    if (this.playsNext && this.stage !== "over") this.play();
    this.playsNext = false;
  }

  play() {
    const { index, stops } = this.panel.model.get("view");
    if (index === stops - 1) return;
    const pace = PLAY_MS.whole / (stops - 1 - index);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.panel.go("last");
    else this.panel.play(Math.max(PLAY_MS.fastest, Math.min(PLAY_MS.slowest, pace)));
  }

  // Returns whether this is the press with which a lecturer ends the vote.
  takesNext() {
    if (this.stage !== "open" || !this.panel.stopPresenting) return false;
    if (Date.now() - this.since > SETTLE_MS) this.reply({ answer: null });
    return true;
  }

  // Returns whether the key was for the question. One that begins an answer goes into the box.
  takesKey({ key }) {
    if (!this.asking || this.stage === "over") return false;
    const letter = key.toLowerCase();
    if (this.stage !== "open") {
      if (key === "Enter") this.onward();
      else if (letter === "n" && this.asking.has_extra) this.reply({ then: "new board" });
      return key === "Enter" || letter === "n";
    }
    if (!/^[\da-dtf(-]$/.test(letter)) return false;
    const choice = this.asking.choices["abcd".indexOf(letter)];
    if (choice) this.reply({ answer: choice });
    else this.typed.focus({ preventScroll: true });
    return true;
  }

  // The live board is a canvas under a layer. That of a saved page has an element for each square.
  click({ target, clientX, clientY }) {
    if (!this.wantsSquare) return;
    const { rows, cols } = this.panel.fixed;
    const box = target.closest(".minesweeper-stack")?.getBoundingClientRect();
    if (box) {
      const row = Math.floor(((clientY - box.top) / box.height) * rows);
      const col = Math.floor(((clientX - box.left) / box.width) * cols);
      this.reply({ answer: `${row}, ${col}` });
    } else if (target.matches(".saved-board use")) {
      const place = [...target.parentNode.querySelectorAll("use")].indexOf(target);
      this.reply({ answer: `${Math.floor(place / cols)}, ${place % cols}` });
    }
  }
}

