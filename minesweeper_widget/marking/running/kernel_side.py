"""The part of marking that runs inside a hand-in's kernel: an IPython shell that takes requests."""

import ast
import builtins
import importlib
import inspect
import json
import os
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ...lessons.checking.course_file import MODULE, run_course_file
from ...lessons.checking.milestones import PROJECT
from ...lessons.checking.progress import is_given, own_report
from ...lessons.exercises import BUILT_IN
from ...lessons.practice import PRACTICE
from ..quiz_sheet import QuizSheet, own_sheet
from ..scheme import Verdict
from ..unseen import with_unseen_cases
from . import installers
from .display_calls import game_options, only_displays
from .rescue import Rescue
from .split_cell import CellStatement, is_definition, split
from .verdicts import (
    GAME_FUNCTIONS,
    GameVerdict,
    exercise_verdict,
    game_verdict,
    missing_game_functions,
)

MOST_OTHER_DEFINITIONS = 3  # of one exercise, that are checked although they do not count


class Shell(InteractiveShell):
    """An IPython shell that needs no terminal and opens no window."""

    system = InteractiveShell.system_raw  # `!command` needs no terminal

    def enable_gui(self, gui: object = None) -> None:
        """Let `%matplotlib` pass: there is no window to keep alive."""


class NobodyGivesInput(EOFError):
    """What `input()` raises."""


class RunningHandIn:
    """The hand-in as it runs. Each public method answers a request of the same name."""

    def __init__(self) -> None:
        self._shell: Any = Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
        self._names = self._shell.user_ns
        self._names.update(exit=sys.exit, quit=sys.exit)
        self._record = Path(os.environ[installers.RECORD])
        self._course = BUILT_IN
        self._statements: dict[str, list[CellStatement]] = {}
        self._filenames: dict[str, str] = {}  # by source
        self._sources: list[str] = []  # of the cells that Run All can start
        self._definitions: dict[str, list[tuple[Any, str]]] = defaultdict(list)  # with the cell
        self._rescue: Rescue | None = None
        self._game_options: dict[str, Any] = {}  # those of the last `check_game`
        vars(builtins)["input"] = _refuse_input
        for name in installers.MAGICS:
            self._shell.register_magic_function(
                lambda line, name=name: os.system(name), magic_name=name
            )

    def limit_memory(self, megabytes: int) -> None:
        if sys.platform != "win32":
            import resource

            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20, megabytes * 2**20))

    def use_course(self, path: str) -> None:
        """Mark by a course file, if one is given, and let the hand-in import it."""
        if path:
            module = ModuleType(MODULE)
            vars(module).update(run_course_file(path))
            sys.modules[MODULE] = module
            sys.modules.setdefault(Path(path).stem, module)
            self._course = module.course

    def use_practice(self) -> None:
        self._course = PRACTICE

    def read_cell(self, cell: str, code: str) -> list[tuple[int, bool, str]]:
        """Return each statement's line, whether it is a definition, and its syntax error."""
        importlib.invalidate_caches()  # the hand-in's own files came after this process began
        statements = self._statements[cell] = split(code, self._shell.transform_cell)
        for source in {statement.source for statement in statements} - set(self._filenames):
            # This puts the source in `linecache`, where the guard looks for it.
            self._filenames[source] = self._shell.compile.cache(source, len(self._filenames))
        if not any(statement.error for statement in statements):
            self._sources += {statement.source for statement in statements}
        return [(each.line, is_definition(each.node), each.error) for each in statements]

    def run(self, cell: str, index: int) -> tuple[str, str, str]:
        """Run a statement. Return its error, what it could not find, and a skipped installer."""
        statement, error, missing = self._statements[cell][index], "", ""
        assert statement.node
        # One that has other code after it must run, because its error would end the cell.
        rest = [statement] if self._rescue else self._statements[cell][index:]
        try:
            self._note_game_options(statement.node)
            if not all(only_displays(each.node, self._names) for each in rest):
                self._execute(statement.node, self._filenames[statement.source])
        except BaseException as raised:
            error, missing = _in_words(raised), _what_is_missing(raised)
        self._note_definitions(cell)
        return error, missing, installers.take_skipped(self._record)

    def begin_rescue(self, is_project: bool) -> None:
        self._rescue = Rescue(self._names, GAME_FUNCTIONS if is_project else self._course.exercises)

    def end_rescue(self) -> dict[str, list[str]]:
        assert self._rescue
        return self._rescue.end()

    def written(self) -> list[str]:
        """Return each exercise for which there is a function, and "project" for a game."""
        own = []
        for name, exercise in self._course.exercises.items():
            if callable(self._names.get(name)) and not is_given(self._names[name], exercise):
                own.append(name)
        return own if missing_game_functions(self._names) else [*own, PROJECT]

    def verdict(self, name: str) -> Verdict:
        return exercise_verdict(self._course, name, self._names, self._sources)

    def cell_that_would_pass(self, name: str) -> str:
        """Return the cell of a right answer that is not the one that counts, if there is one."""
        names, counted = self._names, self._names.get(name)
        others = [(other, cell) for other, cell in self._definitions[name] if other is not counted]
        try:
            for other, cell in reversed(others[-MOST_OTHER_DEFINITIONS:]):
                names[name] = other  # a recursion finds itself by its name
                report = own_report(self._course.exercises[name], names, [])
                if report and with_unseen_cases(other, report):
                    return str(cell)
            return ""
        finally:
            if others:
                names[name] = counted

    def game_verdict(self, lab: str, requirements: list[str]) -> GameVerdict:
        return game_verdict(self._names, self._game_options, lab, requirements)

    def quiz(self, name: str, boards: list[str]) -> QuizSheet | None:
        return own_sheet(self._course.exercises[name], self._names, boards)

    def _note_game_options(self, statement: ast.stmt) -> None:
        options = game_options(statement, self._names)
        if options is not None and not (self._rescue and self._game_options):
            self._game_options = options

    def _note_definitions(self, cell: str) -> None:
        for name in self._course.exercises:
            function, known = self._names.get(name), self._definitions[name]
            if callable(function) and all(function is not other for other, _ in known):
                known.append((function, cell))
        if self._rescue:
            self._rescue.after_a_statement(cell)

    def _execute(self, node: ast.stmt, filename: str) -> None:
        with self._shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            code = self._shell.compile(ast.Module([node], []), filename, "exec")
        with self._shell.builtin_trap:
            result = eval(code, self._names)
            if inspect.iscoroutine(result):
                self._shell.loop_runner(result)


def serve() -> None:
    """Answer requests, one line of JSON each. The hand-in's own input and output go nowhere."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    notebook = RunningHandIn()
    for line in requests:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(notebook, method)(*arguments)), file=replies, flush=True)


def _in_words(error: BaseException) -> str:
    """Return an error's name, with the explanation of one that a student cannot see otherwise."""
    name = type(error).__name__
    if isinstance(error, SyntaxError):  # in a module, or such as a `return` outside a function
        file = Path(error.filename or "")
        place = f", at line {error.lineno} of {file.name}" if file.is_file() else ""
        return f"{name}: {error.msg}{place}"
    missing = _what_is_missing(error)
    return f"{name}: {missing} was not found" if missing else name


def _what_is_missing(error: BaseException) -> str:
    """Return the module or the file whose absence an error is about."""
    if isinstance(error, ModuleNotFoundError):
        return error.name or "a module"
    return str(error.filename or "a file") if isinstance(error, FileNotFoundError) else ""


def _refuse_input(prompt: object = "") -> NoReturn:
    raise NobodyGivesInput
