"""Makes the students' copies of the labs from the masters, with nbgrader's own steps."""

from pathlib import Path

import nbformat
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def student_copy(master: Path) -> nbformat.NotebookNode:
    """Return a master without its solutions and hidden tests."""
    notebook = nbformat.read(master, as_version=4)
    for step in ClearSolutions(), ClearHiddenTests():
        notebook, _ = step.preprocess(notebook, {})
    for cell in notebook.cells:
        cell.metadata.pop("nbgrader", None)
        cell.source = cell.source.rstrip()
    return notebook


if __name__ == "__main__":
    for path in (NOTEBOOKS / "solutions").glob("*.ipynb"):
        nbformat.write(student_copy(path), NOTEBOOKS / "exercises" / path.name)
