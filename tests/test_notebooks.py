from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parent.parent / "notebooks"
NOTEBOOKS = sorted(
    path.relative_to(FOLDER).as_posix()
    for path in FOLDER.rglob("*.ipynb")
    if ".ipynb_checkpoints" not in path.parts
)


def read(name):
    return nbformat.read(FOLDER / name, as_version=4)


@cache
def executed(name):
    return NotebookClient(read(name), timeout=120).execute()


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_committed_without_outputs(name):
    notebook = read(name)
    nbformat.validate(notebook)
    assert outputs(notebook) == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_quietly_and_has_pictures_that_need_no_kernel(name):
    shown = outputs(executed(name))
    assert [output for output in shown if output.get("name") == "stderr"] == []
    assert sum("image/svg+xml" in output.get("data", {}) for output in shown) >= 4
