// Mines left and the clock. The kernel says when the clock starts and stops; the browser ticks.

function clockText(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

function addReading(parent, name, title) {
  const reading = parent.appendChild(document.createElement("span"));
  reading.className = `minesweeper-${name}`;
  reading.title = title;
  return reading;
}

function render({ model, el }) {
  const mines = addReading(el, "mines-left", "Mines left: mines minus flags");
  const clock = addReading(el, "clock", "Time since the first move");
  mines.setAttribute("role", "img");
  clock.setAttribute("role", "timer");
  let ticker;

  // While the kernel is silent, nobody knows whether the game goes on, so the clock waits.
  const isSilent = () => el.closest(".minesweeper:has(.minesweeper-notice:not(:empty))");
  const showMines = () => {
    mines.textContent = model.get("mines_left");
    mines.setAttribute("aria-label", `Mines left: ${mines.textContent}`);
  };
  const setClock = () => {
    const [seconds, running] = model.get("clock");
    const since = performance.now();
    const tick = () => {
      const text = clockText(seconds + (performance.now() - since) / 1000);
      if (clock.textContent !== text) clock.textContent = text;
    };
    clearInterval(ticker);
    if (running) ticker = setInterval(() => isSilent() || tick(), 200);
    tick();
  };

  model.on("change:mines_left", showMines);
  model.on("change:clock", setClock);
  showMines();
  setClock();
  return () => {
    clearInterval(ticker);
    model.off("change:mines_left", showMines);
    model.off("change:clock", setClock);
  };
}

export default { render };
