// What the plugins need to know of the JupyterLab around them.

const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);

/** Whether this is the static site, where Python and the files are in the browser. */
export const isSite = "litePluginSettings" in config;

/** Return one of JupyterLab's own packages, such as "@lumino/widgets". */
export async function sharedPackage(name) {
  const [offered] = Object.values(window._JUPYTERLAB["minesweeper-widget"].sharedPackages[name]);
  return (await offered.get())();
}

/** Return a plugin that calls `setUp(app, panel)` for each notebook that is opened. */
export function forEachNotebook(name, setUp) {
  return {
    id: `minesweeper-widget:${name}`,
    autoStart: true,
    activate(app) {
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel) {
          setUp(app, panel);
        },
      });
    },
  };
}
