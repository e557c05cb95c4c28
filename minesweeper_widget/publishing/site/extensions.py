"""Finds the JupyterLab extensions that are installed here."""

from pathlib import Path

from jupyter_core.paths import jupyter_path

KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"


def find_extension(name: str) -> Path:
    for folder in jupyter_path("labextensions"):
        if Path(folder, name, "package.json").is_file():
            return Path(folder, name)
    raise ValueError(f"The site needs the JupyterLab extension {name}, which is not installed.")
