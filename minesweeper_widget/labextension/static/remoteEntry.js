// The entry that JupyterLab loads. The other files are plain modules, so there is nothing to build.
(() => {
  const plugins = new URL("plugins.js", document.currentScript.src);
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["minesweeper-widget"] = {
    init(sharedPackages) {
      this.sharedPackages = sharedPackages;
    },
    async get() {
      const module = await import(plugins);
      return () => ({ __esModule: true, default: module.default });
    },
  };
})();
