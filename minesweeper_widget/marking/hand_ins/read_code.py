"""Takes the code out of a notebook or a script, and finds its functions and its imports."""

import json
import re
from importlib.util import decode_source

CodeCells = dict[str, str]  # the code, by the name that notes give it, such as "cell 3"

NOTEBOOK = re.compile(rb'\W*\{\s*"(cells|metadata|nbformat\w*|worksheets)"\s*:')
# A function's name, and its lines up to the next statement at the margin.
FUNCTION = re.compile(r"^def ([^\s(\[]+).*?(?=^[^\s)#]|\Z)", re.MULTILINE | re.DOTALL)
IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +import|import +([\w., ]+))", re.MULTILINE)
EXPORTED_CELL = re.compile(r"^# In\[[ \d]*\]:\n+", re.MULTILINE)  # as Jupyter starts each one
# Colab's export turns the whole of a cell that starts with %%time or %%capture into comments.
COLAB_CELL = re.compile(
    r"(?<=^# Commented out IPython magic to ensure Python compatibility\.\n)"
    r"# %%(?:time|capture)\b.*(?P<body>(?:\n#.*)*)",
    re.MULTILINE,
)


def is_a_notebook(data: bytes) -> bool:
    """Say whether a file starts as a notebook does, whatever its name says."""
    return bool(NOTEBOOK.match(data))


def read_notebook(data: bytes) -> tuple[CodeCells, list[str]]:
    """Return a notebook's code and its markdown. Nothing else in it is needed, or validated."""
    notebook = json.loads(data)
    if "worksheets" in notebook:  # format 3, from before 2015
        import nbformat  # slow to import, and seldom needed

        notebook = nbformat.reads(json.dumps(notebook), as_version=4)
    cells, markdown = {}, []
    for number, cell in enumerate(notebook["cells"], start=1):
        if cell["cell_type"] == "code":
            cells[f"cell {number}"] = "".join(cell["source"])
        elif cell["cell_type"] == "markdown":
            markdown.append("".join(cell.get("source") or ""))
    return cells, markdown


def script_cells(data: bytes) -> CodeCells:
    """Return the cells of a script that Jupyter exported. Any other script is one cell."""
    top, *cells = EXPORTED_CELL.split(COLAB_CELL.sub(_uncomment, decode_source(data)))
    return {"the script": top} | {f"cell {n}": cell for n, cell in enumerate(cells, start=1)}


def functions_in(code: str) -> dict[str, str]:
    """Return the text of each function by its name, even if the code is not valid Python."""
    return {found[1]: found[0] for found in FUNCTION.finditer(code)}


def imports_in(code: str) -> list[str]:
    """Return the modules that some code imports, even if it is not valid Python.

    >>> imports_in("import a, b.c as d\\nfrom e import f(")
    ['a', 'b', 'e']
    """
    parts = ",".join(one or other for one, other in IMPORT.findall(code))
    return re.findall(r"(?:^|,) *(\w+)", parts)


def _uncomment(cell: re.Match[str]) -> str:
    return re.sub(r"\n# ?", "\n", cell["body"])
