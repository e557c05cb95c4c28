// Gives the whole screen to a walk.

// Returns a function that ends the presentation. However it ends, `onLeave` is called once.
function present(root, onLeave) {
  // JupyterLab hides and detaches cells as it sees fit, so the walk leaves its cell for a dialog.
  // An empty box of the same size keeps the notebook from scrolling meanwhile.
  const gap = document.createElement("div");
  gap.style.height = `${root.offsetHeight}px`;
  root.replaceWith(gap);
  const stage = document.body.appendChild(document.createElement("dialog"));
  stage.className = "minesweeper-stage";
  stage.setAttribute("aria-label", "Presentation");
  stage.append(root);
  stage.showModal();
  root.focus();
  // Where the browser refuses, the dialog still fills the window.
  root.requestFullscreen?.().catch(() => {});

  const listening = new AbortController();
  const { signal } = listening;
  function leave() {
    listening.abort();
    stage.close();
    gap.replaceWith(root); // moving an element also ends its full screen
    stage.remove();
    root.focus({ preventScroll: true });
    onLeave();
  }
  // In full screen the browser keeps Escape for itself, and only tells of the change.
  const onScreenChange = () => document.fullscreenElement || leave();
  const onKeyDown = ({ key }) => key === "Escape" && leave();
  root.addEventListener("fullscreenchange", onScreenChange, { signal });
  window.addEventListener("keydown", onKeyDown, { capture: true, signal });
  stage.addEventListener("close", leave, { signal });
  return leave;
}

