// Shows the loading page until JupyterLab has opened the files that the address asks for.

const page = document.getElementById("minesweeper-loading");
const preview = page.querySelector("article");
const wantedPaths = () => new URLSearchParams(location.search).getAll("path");

async function until(isTrue) {
  while (!isTrue()) await new Promise((resolve) => setTimeout(resolve, 50));
}

/**
 * Open the files now, with JupyterLite's own command, which takes them out of the address.
 * JupyterLite itself first waits a second or more for the workspace to be saved.
 */
async function openEarly(app) {
  await navigator.serviceWorker?.ready; // a kernel that starts before it can read no files
  const { pathname, search } = location;
  const request = pathname.slice(new URL("..", location).pathname.length) + search;
  await app.commands.execute("router:tree", { request, search });
}

preview.hidden = !wantedPaths().includes(preview.dataset.path);
await until(() => window.jupyterapp);
await jupyterapp.restored;
openEarly(jupyterapp);
await until(() => wantedPaths().length === 0 && jupyterapp.shell.currentWidget?.isRevealed !== false);
page.remove();
