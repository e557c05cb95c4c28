"""Keeps a hand-in's `pip install` from changing the marker's environment.

Stand-ins come first on the kernel's paths, so it does not matter how an installer is started.
Each one writes down its name and reports success.
"""

import os
from pathlib import Path

MAGICS = ("conda", "mamba", "micromamba", "uv")  # IPython does not look for these on the path
PROGRAMS = (*MAGICS, "pip", "pip3", "apt", "apt-get", "sudo")
RECORD = "MINESWEEPER_SKIPPED_INSTALLER"  # the variable that names the file which they write

PIP_MODULE = f"""\
import os, pathlib
pathlib.Path(os.environ["{RECORD}"]).write_text("pip")
raise SystemExit(0)
"""


def add_stand_ins(folder: Path) -> dict[str, str]:
    """Write the stand-ins in a new folder, and return the variables that put them to use."""
    folder.mkdir()
    (folder / "pip.py").write_text(PIP_MODULE)
    for name in PROGRAMS:
        if os.name == "nt":
            (folder / f"{name}.bat").write_text(f'@echo {name}> "%{RECORD}%"\n')
        else:
            (folder / name).write_text(f'#!/bin/sh\necho {name} > "${RECORD}"\n')
            (folder / name).chmod(0o700)
    variables = {RECORD: str(folder / "skipped.txt")}
    for path in "PATH", "PYTHONPATH":
        variables[path] = os.pathsep.join(filter(None, [str(folder), os.environ.get(path)]))
    return variables


def take_skipped(record: Path) -> str:
    """Return the installer that was skipped since the last call, if there was one."""
    if not record.exists():
        return ""
    name = record.read_text().strip()
    record.unlink()
    return name
