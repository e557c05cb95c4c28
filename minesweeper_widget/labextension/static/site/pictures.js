// Shows a saved widget's still picture in place of "Loading widget...".
//
// The widget manager asks the kernel which widgets it has, and JupyterLite never answers. But the
// kernels are in this page, so their widgets can be listed here, even while one is starting.

import { forEachNotebook } from "../host.js";
import { forEachKernel } from "./kernels.js";

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const living = new Set();

const listWidgets = forEachKernel("living-widgets", () => {
  const own = [];
  return {
    sending({ header, content }) {
      if (header.msg_type !== "comm_open") return;
      own.push(content.comm_id);
      living.add(content.comm_id);
    },
    ended: () => own.forEach((id) => living.delete(id)),
  };
});

const showPictures = forEachNotebook("pictures", (app, panel) => {
  const { rendermime } = panel.content;
  const create = rendermime.createRenderer.bind(rendermime);
  rendermime.createRenderer = (type) => (type === WIDGET_VIEW ? markingGone(create(type)) : create(type));
});

/** Make a renderer mark a widget that has gone as a server's does, which widget/stand_in.py sees. */
function markingGone(renderer) {
  const render = renderer.renderModel.bind(renderer);
  renderer.renderModel = async (output) => {
    const id = output.data[WIDGET_VIEW].model_id;
    if (!id || living.has(id)) return render(output); // a closed widget has no id, and is hidden
    renderer.node.textContent = "This widget is no longer running. Run the cell again.";
    renderer.addClass("jupyter-widgets");
  };
  return renderer;
}

export default [listWidgets, showPictures];
