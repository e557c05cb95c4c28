"""Runs a hand-in's cells as Restart and Run All does, in as many kernels as that takes.

An error ends its cell, and a cell with a syntax error does not start. Code that hangs may swallow
an interrupt, so its kernel is killed, and a new one runs the hand-in again without that statement.
"""

from typing import Any, NamedTuple

from ...model.wording import listed, plural
from ..hand_ins.read_code import CodeCells
from .kernel import Kernel, KernelDied, TookTooLong
from .time_meter import TimeSpent

RESCUE_SECONDS = 30  # to save what is defined, and again to put it back
MAX_LOST = 12  # statements that may each cost a kernel before only definitions are run
TOO_MANY = "too many statements did not finish"
MAX_FAILURES_NOTED = 3
ASKED_FOR_INPUT = "NobodyGivesInput"  # the student would have answered, so the cell goes on


class Limits(NamedTuple):
    """How much a hand-in may use. The seconds are the kernel's own: see `TimeMeter`."""

    cell_seconds: int  # for each statement of a cell
    notebook_seconds: int
    megabytes: int


class Task(NamedTuple):
    """One statement to run or, with no index, a cell to read."""

    cell: str
    index_in_cell: int | None = None
    line: int = 0
    is_definition: bool = True

    @property
    def at_line(self) -> str:
        return f" at line {self.line}" if self.line else ""


class StartAgain(Exception):
    """The kernel is lost, and what lost it will not be tried again."""


class RunAll:
    """The run of one hand-in's cells, and what is known of it from one kernel to the next."""

    def __init__(self, cells: CodeCells, limits: Limits, is_project: bool) -> None:
        self._cells, self._limits, self._is_project = cells, limits, is_project
        self._spent = TimeSpent()
        self._finished: set[Task] = set()
        self._lost: set[Task] = set()
        self._only_definitions = False
        self._failures: list[str] = []
        self._notes: list[str] = []
        self.missing: dict[str, str] = {}  # each module or file that was not found, with its cell

    def run_in(self, kernel: Kernel) -> None:
        """Run the cells, and then let the statements that did not run fill missing names."""
        left_over = [task for cell in self._cells for task in self._run_cell(kernel, cell)]
        if not left_over:
            return
        kernel.ask("begin_rescue", self._is_project, seconds=RESCUE_SECONDS)
        for task in left_over:
            if self._may_run(task):
                self._run_statement(kernel, task)
        for cell, names in kernel.ask("end_rescue", seconds=RESCUE_SECONDS).items():
            was = "was" if len(names) == 1 else "were"
            self._notes.append(
                f"{listed(names)} {was} rescued from {cell}, which did not run to its end"
            )

    def may_have_gone_on(self, cell: str) -> bool:
        """Say whether a cell that ended early here might have run to its end for the student."""
        return cell in self.missing.values() or any(task.cell == cell for task in self._lost)

    def notes(self) -> list[str]:
        """Return what went wrong while the cells ran."""
        failures = list(dict.fromkeys(self._failures))
        notes = failures[:MAX_FAILURES_NOTED]
        if unnoted := failures[MAX_FAILURES_NOTED:]:
            notes.append(f"{plural(len(unnoted), 'more statement')} failed")
        return list(dict.fromkeys(notes + self._notes))

    def _run_cell(self, kernel: Kernel, cell: str) -> list[Task]:
        """Run a cell as far as Jupyter would, and return its statements from there on."""
        if not self._may_run(Task(cell)):
            return []
        statements = self._ask(kernel, Task(cell), "read_cell", cell, self._cells[cell])
        tasks = []
        for index, (line, is_definition, error) in enumerate(statements):
            if error:
                self._failures.append(f"{cell} failed ({error}) at line {line}")
            else:
                tasks.append(Task(cell, index, line, is_definition))
        if len(tasks) < len(statements):
            return tasks
        for index, task in enumerate(tasks):
            error = self._run_statement(kernel, task) if self._may_run(task) else ""
            if error:
                self._failures.append(f"{cell} failed ({error}){task.at_line}")
            if task in self._lost or error not in ("", ASKED_FOR_INPUT):
                return tasks[index:]
        return []

    def _run_statement(self, kernel: Kernel, task: Task) -> str:
        """Return the statement's error, if it has one."""
        error, missing, installer = self._ask(kernel, task, "run", task.cell, task.index_in_cell)
        if installer:
            self._notes.append(f"{installer} was skipped in {task.cell}")
            return ""
        if missing:
            self.missing[missing] = task.cell
        return str(error)

    def _may_run(self, task: Task) -> bool:
        if task in self._lost:
            return False
        if task in self._finished:
            return True
        if len(self._lost) >= 2 * MAX_LOST:
            self._notes.append(f"{TOO_MANY}: the rest were not run")
            return False
        late = self._spent.overrun(self._limits.notebook_seconds)
        if (late or len(self._lost) >= MAX_LOST) and not self._only_definitions:
            self._only_definitions = True
            cause = f"out of time in {task.cell} ({late})" if late else TOO_MANY
            self._notes.append(f"{cause}: after that only definitions were run")
        return task.is_definition or not self._only_definitions

    def _ask(self, kernel: Kernel, task: Task, *request: Any) -> Any:
        try:
            reply = kernel.ask(*request, seconds=self._limits.cell_seconds)
            self._finished.add(task)
            return reply
        except TookTooLong as how:
            self._notes.append(f"{task.cell} did not finish{task.at_line} ({how})")
        except KernelDied:
            self._notes.append(f"{task.cell} killed the kernel{task.at_line}")
        finally:
            self._spent.add(kernel.spent)
        self._lost.add(task)
        raise StartAgain
