"""Takes the solutions out of a master. The markers and the stubs are those of nbgrader."""

import json
import re
from copy import deepcopy
from pathlib import Path
from textwrap import indent
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from .notebook_files import EXERCISES, packaged_masters, packaged_notebooks
from .versions import STAMP

MARKER = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
STARTING_CODE = "# STARTING CODE"  # in a solution: students get the comments below it, as code
CODE_STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
TEXT_STUB = "YOUR ANSWER HERE"
GOES_ON = "raises-exception"  # the tag that lets Run All go on past an error in its cell
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def read_notebook(path: Path) -> NotebookNode:
    """Read a notebook, or raise a ValueError."""
    return parse_notebook(path.read_bytes())


def parse_notebook(content: bytes) -> NotebookNode:
    """Return the notebook that some bytes hold, or raise a ValueError."""
    try:
        data = json.loads(content)  # unlike nbformat, this reads all that Notepad can save
        if "nbformat" in data:
            notebook: NotebookNode = nbformat.reads(json.dumps(data), as_version=4)
            if all("source" in cell and "metadata" in cell for cell in notebook.cells):
                return notebook
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        pass
    raise ValueError("it cannot be read as a notebook.")


def notebook_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def cell_name(notebook: NotebookNode, index: int) -> str:
    """Name a cell by its place, and by its first line so that it can be searched for."""
    first_line = notebook.cells[index].source.strip().partition("\n")[0]
    return f"cell {index + 1} (`{first_line[:50]}`)"


def has_markers(notebook: NotebookNode) -> bool:
    return any(MARKER.search(cell.source) for cell in notebook.cells)


def has_solution(cell: NotebookNode) -> bool:
    return "BEGIN SOLUTION" in cell.source


def student_copy(master: NotebookNode) -> NotebookNode:
    """Return a notebook without its solutions, hidden tests, outputs and widget state.

    Each cell keeps its `nbgrader` metadata. nbgrader finds a hand-in's tests by the `grade_id`
    there, and gives no marks without it. A lab's cells can be edited, but not deleted.
    """
    notebook = deepcopy(master)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.pop(STAMP, None)
    if notebook.metadata.get("kernelspec", {}).get("language", "python") == "python":
        notebook.metadata.kernelspec = KERNEL  # students do not have the lecturer's own kernels
    for index, cell in enumerate(notebook.cells):
        try:
            _clear(cell)
        except ValueError as error:
            raise ValueError(f"{cell_name(master, index)} {error}") from None
    for cell in notebook.cells if has_markers(master) else []:
        cell.metadata.setdefault("deletable", False)
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "code" and GOES_ON not in tags:
            cell.metadata.tags = [*tags, GOES_ON]
    return notebook


def _clear(cell: NotebookNode) -> None:
    is_code = cell.cell_type == "code"
    cell.source = without_regions(cell.source, CODE_STUB if is_code else TEXT_STUB)
    cell.metadata.pop("execution", None)
    if is_code:
        cell.outputs, cell.execution_count = [], None
    for name in list(cell.get("attachments", {})):
        if f"attachment:{name}" not in unquote(cell.source):  # a picture in a solution
            del cell.attachments[name]


def without_regions(source: str, stub: str) -> str:
    r"""Remove all that is between markers, and put the stub in place of each solution.

    A solution that ends with starting code leaves that in place of the stub.

    >>> without_regions("x = 1\n# BEGIN SOLUTION\ny = 2\n# END SOLUTION", "y = ...")
    'x = 1\ny = ...'
    """
    kept = []
    region = None  # the kind that is open
    is_starting_code = False
    for line in source.split("\n"):
        marker = MARKER.search(line)
        if marker is None:
            if region is None:
                kept.append(line)
            elif is_starting_code:
                kept.append(_uncommented(line))
            elif region == "SOLUTION" and line.strip() == STARTING_CODE:
                kept.pop()  # the stub
                is_starting_code = True
        elif marker[1] == "BEGIN" and region is None:
            region = marker[2]
            if region == "SOLUTION":
                kept.append(indent(stub, line.removesuffix(line.lstrip())))
        elif marker[0] == f"END {region}":
            region, is_starting_code = None, False
        elif region is None:
            raise ValueError(f"has {marker[0]} with no BEGIN {marker[2]} before it.")
        else:
            break
    if region is not None:
        raise ValueError(f"has BEGIN {region} with no END {region} as the next marker.")
    return "\n".join(kept).rstrip()


def _uncommented(line: str) -> str:
    # Code that runs in the master may be part of the solution, so it must not get out.
    if line.strip() and not line.lstrip().startswith("#"):
        raise ValueError(f"has a line below {STARTING_CODE} that is not a comment.")
    return re.sub("# ?", "", line, count=1).rstrip()


def blank_labs() -> dict[str, bytes]:
    """Return the students' copies of the package's own masters, by their names in its folder."""
    return {
        f"{EXERCISES}/{path.name}": notebook_bytes(student_copy(read_notebook(path)))
        for path in packaged_masters()
    }


if __name__ == "__main__":  # make labs
    for lab_name, content in blank_labs().items():
        (packaged_notebooks() / lab_name).write_bytes(content)
