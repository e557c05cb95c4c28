// Stands between JupyterLite and each kernel that it starts.

// The plugin that makes Pyodide's kernels. Its first requirement is the list of kernel factories.
const extension = await window._JUPYTERLAB["@jupyterlite/pyodide-kernel-extension"].get("./extension");
const [pyodide] = extension().default;

/**
 * Return a plugin that calls `listen()` for each kernel, and again at each restart. That returns
 * any of these functions:
 *
 *   before(request)   runs before the kernel takes a request, which waits for its promise
 *   sending(message)  sees each message from the kernel, and may change it
 *   ended()           runs when the kernel has gone
 */
export function forEachKernel(name, listen) {
  return {
    id: `minesweeper-widget:${name}`,
    autoStart: true,
    requires: [pyodide.requires[0]],
    async activate(app, { factories }) {
      await app.activatePlugin(pyodide.id);
      const create = factories.get("python");
      factories.set("python", (options) => createWithListener(create, options, listen()));
    },
  };
}

async function createWithListener(create, options, { before, sending, ended }) {
  const kernel = await create({
    ...options,
    sendMessage(message) {
      sending?.(message);
      options.sendMessage(message);
    },
  });
  const handle = kernel.handleMessage.bind(kernel);
  kernel.handleMessage = async (request) => {
    await before?.(request);
    return handle(request);
  };
  kernel.disposed.connect(() => ended?.());
  return kernel;
}
