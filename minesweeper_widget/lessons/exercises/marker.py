"""The part of marking that runs inside a hand-in's kernel."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from IPython import get_ipython

from .catalog import EXERCISES
from .standing import own_report


class OnDemand:
    """A report that is worked out only if the notebook uses it. Nobody reads its output here."""

    def __init__(self, work: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> None:
        self._result = cache(partial(work, *arguments, **keywords))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._result(), name)

    def __bool__(self) -> bool:
        return bool(self._result())


def prepare(megabytes: int) -> None:
    """Limit memory where the system allows, drop output, and keep `exit()` to its own cell."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20, megabytes * 2**20))
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    get_ipython().user_ns.update(exit=sys.exit, quit=sys.exit)
    get_ipython().ast_node_interactivity = "none"
    lessons = import_module("..", __package__)
    for name in "check", "progress":
        setattr(lessons, name, partial(OnDemand, getattr(lessons, name)))


def verdict(name: str) -> str:
    """Return JSON: whether the last definition of a function passes, and a note."""
    report = own_report(EXERCISES[name], get_ipython().user_ns)
    if report is None or report.passed:
        return json.dumps([bool(report), ""])
    failure = report.failure
    error = type(failure.error).__name__ if failure and failure.error else ""
    return json.dumps([False, report.mistake or error or report.verdict.replace("failed", "wrong")])
