"""The `minesweeper-widget` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .notebook_files import copy_notebooks

HOME_FOLDER = Path("minesweeper-notebooks")
START_PAGE = "00_play.ipynb"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
            return _open_lab(arguments)
        options = _parser().parse_args(arguments)
        options.run(options)
    except (OSError, ValueError) as error:
        print(f"minesweeper-widget: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minesweeper-widget",
        description=f"With no command, copy the notebooks to ./{HOME_FOLDER} and open JupyterLab "
        "there. Options such as --port=8890 are passed on to JupyterLab.",
    )
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    copy = commands.add_parser("copy", help="put the notebooks in a folder, overwriting nothing")
    copy.add_argument("folder", type=Path, metavar="DIR")
    copy.set_defaults(run=lambda options: _copy(options.folder))
    return parser


def _copy(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    for path, is_new in copy_notebooks(folder):
        print(f"copied  {path}" if is_new else f"kept    {path} (already there)", flush=True)


def _open_lab(options: list[str]) -> int:
    from jupyterlab.labapp import LabApp  # slow to import, and only needed here

    _copy(HOME_FOLDER)
    os.chdir(HOME_FOLDER)
    LabApp.launch_instance([f"--LabApp.default_url=/lab/tree/{START_PAGE}", *options])
    return 0
