"""Marks one notebook, in its own kernel and scratch folder."""

import ast
import json
import warnings
from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from ...model.files import read_at_most
from .kernel import fresh_kernel

MAX_BYTES = 200_000_000
MAX_RESTARTS, MAX_NOTED = 4, 3
CHECK_SECONDS = 30
INSIDE = "__import__('minesweeper_widget.lessons.exercises.marker', fromlist=['_'])"

Verdicts = dict[str, tuple[bool, str]]  # for each exercise: whether it passed, and a note


class Limits(NamedTuple):
    cell_seconds: int
    notebook_seconds: int
    megabytes: int


class Marks(NamedTuple):
    passed: list[str]
    notes: list[str]


class StuckError(Exception):
    """A cell hung, or the kernel died in it."""

    def __init__(self, number: int, what: str) -> None:
        super().__init__(f"cell {number} {what}")
        self.number = number


def mark(path: Path, exercises: Sequence[str], limits: Limits) -> Marks:
    """Return what a notebook earns. Whatever goes wrong becomes a note."""
    try:
        cells = _code_cells(path)
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        return Marks([], [f"not a readable notebook ({type(error).__name__}: {error!s:.80})"])

    # A hung cell may swallow an interrupt, so start again, with only the definitions in that cell.
    notes: list[str] = []
    verdicts: Verdicts = {}
    deadline = monotonic() + limits.notebook_seconds
    for attempt in range(1, MAX_RESTARTS + 2):
        try:
            notes += _run(cells, exercises, verdicts, limits, deadline)
            break
        except StuckError as stuck:
            code = cells[stuck.number]
            cuts = (_definitions(code, with_calls) for with_calls in (True, False))
            cells[stuck.number] = next((cut for cut in cuts if cut != code), "")
            notes.append(str(stuck))
        except Exception as error:  # one hand-in must never stop the others
            notes.append(f"the kernel failed ({type(error).__name__})")
        if attempt == MAX_RESTARTS:
            deadline = 0
    passed = [name for name, (is_right, _) in verdicts.items() if is_right]
    notes += [f"{name}: {note}" for name, (_, note) in verdicts.items() if note]
    if not any(is_right or note for is_right, note in verdicts.values()):
        notes.append("no exercise is defined")
    return Marks(passed, list(dict.fromkeys(notes)))


def _code_cells(path: Path) -> dict[int, str]:
    """Return the code by its cell's number. Nothing else in the file is needed, or validated."""
    cells = json.loads(read_at_most(path, MAX_BYTES))["cells"]
    numbered = enumerate(cells, start=1)
    return {n: "".join(cell["source"]) for n, cell in numbered if cell["cell_type"] == "code"}


def _run(
    cells: dict[int, str],
    exercises: Sequence[str],
    verdicts: Verdicts,
    limits: Limits,
    deadline: float,
) -> list[str]:
    """Run the cells, fill in the verdicts that are still missing, and return any notes."""
    notes, is_late = [], False
    with fresh_kernel() as kernel:
        kernel.run(f"{INSIDE}.prepare({limits.megabytes})", CHECK_SECONDS)
        for number, code in cells.items():
            if not is_late and (is_late := monotonic() > deadline):
                notes.append(f"out of time: only definitions were run from cell {number} on")
            try:
                code = _definitions(code, with_calls=False) if is_late else code
                if (error := kernel.run(code, limits.cell_seconds)) and len(notes) < MAX_NOTED:
                    notes.append(f"cell {number} failed ({error})")
            except CellTimeoutError:
                raise StuckError(number, "did not finish") from None
            except DeadKernelError:
                raise StuckError(number, "killed the kernel") from None
        for name in [name for name in exercises if name not in verdicts]:
            # Left like this if the answer hangs in C or kills the kernel, so it is not tried again.
            verdicts[name] = False, "stopped the kernel"
            verdicts[name] = kernel.ask(f"{INSIDE}.verdict({name!r})", CHECK_SECONDS)
    return notes


def _definitions(code: str, with_calls: bool) -> str:
    """Return a cell's imports, functions, classes and assignments."""

    def is_kept(node: ast.stmt) -> bool:
        if isinstance(node, ast.Assign):
            return with_calls or not any(isinstance(part, ast.Call) for part in ast.walk(node))
        return isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            statements = ast.parse(TransformerManager().transform_cell(code)).body
            return "\n".join(ast.unparse(node) for node in statements if is_kept(node))
    except (SyntaxError, ValueError, RecursionError):
        return ""
