"""Drives Notebook 6, whose page has none of JupyterLab's commands."""

from tests.browser.driver import serve

WIDGETS_READY = """() => {
    const kernel = window.Jupyter?.notebook?.kernel;
    return Boolean(kernel?.is_connected() && kernel.info_reply.status && kernel.widget_manager);
}"""


def running_notebook_6(server, python):
    command = [python, "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={server.port}", f"--NotebookApp.token={server.token}"]
    return serve(command, server.folder, server.url("api/status"))


class Notebook6:
    """A notebook of one cell that is open in a page."""

    def __init__(self, page, address):
        self.page, self.output = page, page.locator(".code_cell .output").first
        page.goto(address)
        page.wait_for_function(WIDGETS_READY, timeout=60_000)

    def show(self, code):
        """Put code in the cell, and wait until it has run and all its outputs have come."""
        script = """(code) => new Promise((resolve) => {
            const cell = Jupyter.notebook.get_cell(0);
            Jupyter.notebook.events.on("finished_iopub.Kernel", (_, { msg_id }) => {
                if (msg_id === cell.last_msg_id) resolve();
            });
            cell.set_text(code);
            cell.execute();
        })"""
        self.page.evaluate(script, code)

    def saved_outputs(self):
        """Return the cell's outputs as a saved notebook would hold them."""
        return self.page.evaluate("Jupyter.notebook.get_cell(0).toJSON().outputs")
