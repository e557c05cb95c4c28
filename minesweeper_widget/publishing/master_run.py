"""Runs a master in a real kernel, in the place where students will open its copy."""

import warnings
from ast import literal_eval
from collections.abc import Collection, Mapping
from copy import deepcopy
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ..marking.hand_ins.read_code import functions_in
from .course_folder import Master
from .student_copy import cell_name, has_solution

CELL_SECONDS = 300
FAILS_ON_PURPOSE = "fails-on-purpose"  # a tag; `raises-exception` is on every cell of a lab
START_WATCHER = f"from {__package__}.check_watcher import CheckWatcher as _W; _watcher = _W()"


def exercises_set(master: Master, exercises: Collection[str]) -> dict[str, int]:
    """Return the exercises that a master asks students to write, each with its cell's index."""
    found: dict[str, int] = {}
    for index, cell in enumerate(master.notebook.cells):
        if has_solution(cell):
            # A function that is all between markers is a helper, unless the cell is named for it.
            names = [*functions_in(master.copy.cells[index].source)]
            names.append(cell.metadata.get("nbgrader", {}).get("grade_id"))
            found |= {name: index for name in names if name in exercises}
    return found


def problem_in_run(master: Master, files: Mapping[str, bytes], exercises: Collection[str]) -> str:
    """Run a master among the files to be published. Return its first problem, or ""."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, warnings.catch_warnings():
        # On Windows, pyzmq warns that it needs one more thread. A lecturer can do nothing about it.
        warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
        for name, content in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        # With no folders to search, the only kernel is that of this very Python.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        client = NotebookClient(
            deepcopy(master.notebook),
            manager,
            allow_errors=True,
            timeout=CELL_SECONDS,
            shutdown_kernel="immediate",
        )
        folder = Path(scratch, master.copy_name).parent
        try:
            with client.setup_kernel(cwd=folder, stdout=DEVNULL, stderr=DEVNULL, cleanup_kc=True):
                return _first_problem(client, master, exercises)
        except RuntimeError as error:
            return f"it could not be run ({error}). Try again."


def _first_problem(client: NotebookClient, master: Master, exercises: Collection[str]) -> str:
    where = "the course file"
    try:
        if error := _error_in(_run(client, START_WATCHER)):
            return f"{where} {error}"
        for index, cell in enumerate(master.notebook.cells):
            where = cell_name(master.notebook, index)
            if cell.cell_type == "code" and (problem := _problem_in_cell(client, cell)):
                return f"{where} {problem}"
        for name, index in exercises_set(master, exercises).items():
            where = cell_name(master.notebook, index)
            if problem := _ask_watcher(client, f"problem_with_solution({name!r}, globals())"):
                return f"{where} {problem}"
    except CellTimeoutError:
        return f"{where} was still running after {CELL_SECONDS} seconds."
    except DeadKernelError:
        return f"{where} ended its kernel."
    return ""


def _problem_in_cell(client: NotebookClient, cell: NotebookNode) -> str:
    error = _error_in(_run(client, cell.source))
    # A check says more than the AssertionError of the hidden test that follows it.
    problem = _ask_watcher(client, "problem_with_new_checks()") or error
    return "" if FAILS_ON_PURPOSE in cell.metadata.get("tags", []) else problem


def _ask_watcher(client: NotebookClient, call: str) -> str:
    outputs = _run(client, f"_watcher.{call}")
    for output in outputs:
        if output.output_type == "execute_result":
            return str(literal_eval(output.data["text/plain"]))
    return _error_in(outputs) or "could not be checked."


def _run(client: NotebookClient, source: str) -> list[NotebookNode]:
    """Run some code as a new last cell, and return its outputs."""
    client.nb.cells.append(new_code_cell(source))
    cell = client.execute_cell(client.nb.cells[-1], len(client.nb.cells) - 1)
    return list(cell.outputs)


def _error_in(outputs: list[NotebookNode]) -> str:
    for output in outputs:
        if output.output_type == "error":
            problem = f"raises {output.ename}: {output.evalue}".removesuffix(": ")
            if output.ename in ("FileNotFoundError", "ModuleNotFoundError"):
                problem += " (it ran with only the files that students get; --include adds more)"
            return problem
    return ""
