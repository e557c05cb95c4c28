"""Compiles the modules that a kernel imports as it starts, so that no browser has to.

Only the same version of Python can compile them, so the site's own Pyodide does, under Node.js.
The sources stay, for tracebacks and for all else that reads them.
"""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from .folders import read_folder, write_folder

RUNNER = Path(__file__).with_name("run_in_pyodide.mjs")
SCRIPT = Path(__file__).with_name("start_and_compile.py")


class CannotCompile(Exception):
    """The reason why a site has no compiled modules. It works without them."""


def compiled_files(distribution: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return a new zip of the standard library, and an archive for the packages, by name."""
    node = shutil.which("node")
    if node is None:
        raise CannotCompile("Node.js was not found.")
    with TemporaryDirectory() as scratch:
        pyodide, output = Path(scratch, "pyodide"), Path(scratch, "compiled")
        write_folder(pyodide, distribution)
        command = [node, str(RUNNER), str(pyodide), str(SCRIPT), str(output)]
        run = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if run.returncode != 0:
            last_line = run.stderr.strip().rpartition("\n")[-1]
            raise CannotCompile(f"{node} failed: {last_line:.200}")
        return read_folder(output)
