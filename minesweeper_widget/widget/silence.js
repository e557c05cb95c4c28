// Notices a kernel that does not answer, for every part of a widget alike.

const PATIENCE_MS = 2000;
const PING_MS = 250; // a ping follows the real request, and so never delays it
const SILENT = "No answer from the kernel: it is busy or gone. If this stays, run the cell again.";

// Sends a view's requests, and shows `notice` while they go unanswered.
class KernelWatch {
  constructor(model, notice) {
    Object.assign(this, { model, notice });
    this.id = Math.random(); // every view hears every answer, and picks out its own
    this.unanswered = 0;
  }

  ask(request) {
    if (this.unanswered++ === 0) this.startWaiting();
    try {
      this.model.send({ ...request, view: this.id });
    } catch {
      this.notice.textContent = SILENT; // the host knows that the kernel has gone
    }
  }

  startWaiting() {
    this.timer = setTimeout(() => (this.notice.textContent = SILENT), PATIENCE_MS);
  }

  answered() {
    clearTimeout(this.timer);
    // After a silence some requests may be lost for good, so stop waiting for them.
    this.unanswered = this.notice.textContent ? 0 : Math.max(0, this.unanswered - 1);
    if (this.unanswered) this.startWaiting();
    this.notice.textContent = "";
    if (!this.unanswered) this.notice.style.top = "";
  }

  // Buttons and settings send messages of their own, which get no answer. The kernel takes
  // messages in order, so the answer to a ping after them stands for theirs.
  pingSoon() {
    this.pingTimer ??= setTimeout(() => {
      this.pingTimer = null;
      this.ask({ gesture: "ping" });
    }, PING_MS);
  }

  // A part with a script of its own reports each request with a "minesweeper-ask" event.
  watch(root, signal) {
    const ping = () => this.pingSoon();
    const onUse = ({ target }) => {
      // The notice goes under the control, since the top of the widget may be out of sight.
      const top = target.getBoundingClientRect().bottom - root.getBoundingClientRect().top;
      this.notice.style.top = `${Math.max(0, top + 4)}px`;
      ping();
    };
    const onClick = (event) => event.target.closest(".jupyter-button") && onUse(event);
    root.addEventListener("click", onClick, { signal });
    root.addEventListener("minesweeper-ask", onUse, { signal });

    // Hosts built on JupyterLab tell of a lost kernel, so that there no click is needed.
    const kernel = this.model.widget_manager?.kernel;
    const onStatus = (_, status) => /dead|restarting/.test(status) && ping();
    kernel?.statusChanged?.connect(onStatus);
    kernel?.connectionStatusChanged?.connect(ping);
    signal.addEventListener("abort", () => {
      kernel?.statusChanged?.disconnect(onStatus);
      kernel?.connectionStatusChanged?.disconnect(ping);
      clearTimeout(this.timer);
      clearTimeout(this.pingTimer);
    });
  }
}

