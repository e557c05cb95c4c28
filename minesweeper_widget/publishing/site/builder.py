"""Runs JupyterLite's own builder in a scratch folder."""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ..notebook_files import LAB_EXTENSION, START_PAGE
from .extensions import KERNEL_EXTENSION, find_extension
from .folders import read_folder, write_folder
from .loading_page import with_loading_page
from .runtime import Runtime

# Only these, whatever else is installed. The last is the labs' Download button.
EXTENSIONS = [
    KERNEL_EXTENSION,
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
    "ipycanvas",
    "jupyter-offlinenotebook",
]
AUTOSAVE_SECONDS = 2
KERNEL_ARGUMENTS = ["-", "--InteractiveShellApp.extensions=minesweeper_widget.cell_limits"]
# JupyterLite reads the empty settings in this page, so they must stay.
FRONT_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<title>Minesweeper</title>
<link rel="icon" href="lab/favicon.ico">
<meta http-equiv="refresh" content="0; url={address}">
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
<a href="{address}">Open the course</a>
</html>
"""


def build(contents: Mapping[str, bytes], runtime: Runtime) -> dict[str, bytes]:
    """Return all the files of a site, by their names."""
    sources = {f"files/{name}": content for name, content in contents.items()}
    sources |= {f"static/pyodide/{name}": content for name, content in runtime.files().items()}
    sources["jupyter_lite_config.json"] = json.dumps(_builder_settings()).encode()
    sources["jupyter-lite.json"] = json.dumps(_site_settings(runtime)).encode()
    with TemporaryDirectory() as scratch:
        write_folder(Path(scratch), sources)
        files = _run_builder(Path(scratch))
    address = "lab/index.html" + (f"?path={START_PAGE}" if START_PAGE in contents else "")
    return files | {
        "index.html": FRONT_PAGE.format(address=address).encode(),
        "lab/index.html": with_loading_page(files["lab/index.html"], contents.get(START_PAGE)),
    }


def _run_builder(folder: Path) -> dict[str, bytes]:
    output = folder / "_output"
    command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={output}"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if run.returncode != 0:
        raise ValueError(f"JupyterLite's builder failed. It ended with:\n{run.stderr[-2000:]}")
    return read_folder(output)


def _builder_settings() -> object:
    extensions = [*map(find_extension, EXTENSIONS), LAB_EXTENSION]
    return {
        "LiteBuildConfig": {
            "apps": ["lab"],
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "ignore_sys_prefix": True,
            "federated_extensions": list(map(str, extensions)),
            "ignore_contents": [],  # it would silently drop a lecturer's lib/ or Untitled.ipynb
        }
    }


def _site_settings(runtime: Runtime) -> object:
    # Loaded as a kernel starts, since Pyodide cannot see the imports inside course.py.
    kernel = {"loadPyodideOptions": {"packages": list(runtime.packages), "args": KERNEL_ARGUMENTS}}
    saving = {"autosaveInterval": AUTOSAVE_SECONDS}
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "exposeAppInBrowser": True,  # so that a test can drive the very site that students get
            "litePluginSettings": {f"{KERNEL_EXTENSION}:kernel": kernel},
            "settingsOverrides": {"@jupyterlab/docmanager-extension:plugin": saving},
        },
    }
