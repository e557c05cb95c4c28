// Shows the loading page until JupyterLab has opened the files that the address asks for.
// It also does two things sooner than JupyterLite would, which then finds them done.

const KERNEL = "@jupyterlite/pyodide-kernel-extension";

const page = document.getElementById("minesweeper-loading");
const preview = page.querySelector("article");
const wantedPaths = () => new URLSearchParams(location.search).getAll("path");

async function until(isTrue) {
  while (!isTrue()) await new Promise((resolve) => setTimeout(resolve, 20));
}

/** Wait for the plugins that make a kernel, and for the service worker through which it reads files. */
async function readyForKernels(app) {
  const plugins = app.listPlugins().filter((id) => [KERNEL, "minesweeper-widget"].includes(id.split(":")[0]));
  await until(() => plugins.every((id) => app.isPluginActivated(id)));
  const extension = await window._JUPYTERLAB[KERNEL].get("./extension");
  const token = extension().default[0].optional.find(({ name }) => name.endsWith("IServiceWorkerManager"));
  const serviceWorker = await app.resolveRequiredService(token);
  await serviceWorker.ready;
  await navigator.serviceWorker.ready;
}

/** Start a notebook's kernel while JupyterLab is still being laid out. */
async function startKernel(app, path) {
  const options = { path, name: path.split("/").pop(), type: "notebook", kernel: { name: "python" } };
  const connection = await app.serviceManager.sessions.startNew(options);
  connection.dispose(); // the notebook finds the session by its path, and makes its own connection
}

/** Open the files with JupyterLite's own command. It would first wait for a delayed save. */
async function openFiles(app) {
  await app.restored;
  const { pathname, search } = location;
  const request = pathname.slice(new URL("..", location).pathname.length) + search;
  await app.commands.execute("router:tree", { request, search });
}

async function hurry(app) {
  await readyForKernels(app);
  const notebook = wantedPaths().find((path) => path.endsWith(".ipynb"));
  if (notebook) await startKernel(app, notebook);
  await openFiles(app);
}

/** JupyterLite takes the paths out of the address when it begins to open them. */
function hasOpenedFiles(app) {
  return wantedPaths().length === 0 && app.shell.currentWidget?.isRevealed !== false;
}

preview.hidden = !wantedPaths().includes(preview.dataset.path);
await until(() => window.jupyterapp);
hurry(jupyterapp); // not awaited: a browser may allow no service worker, and JupyterLite still opens
await jupyterapp.restored;
await until(() => hasOpenedFiles(jupyterapp) || document.querySelector(".jp-Dialog"));
page.remove();
