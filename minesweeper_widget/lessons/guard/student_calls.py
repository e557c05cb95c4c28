"""Calls a student's function, and puts its error into words that need no traceback."""

from collections.abc import Callable
from typing import Any

from . import AskedForInput, Guard, Outcome, Runaway

Function = Callable[..., Any]  # one that a student wrote


class StudentError(ValueError):
    """The error for a student's function that failed. It says how, and on which line."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through our code.
        return [str(self)]


def call_guarded(function: Function, *arguments: Any) -> Any:
    """Return what the function returns, under the run guard."""
    outcome = Guard(function).run(arguments)
    if outcome.error:
        raise StudentError(describe_error(name_of(function), outcome))
    return outcome.value


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", "your function"))


def error_text(error: BaseException | None) -> str:
    return f"{type(error).__name__}: {error!s:.200}".removesuffix(": ")


def describe_error(name: str, outcome: Outcome) -> str:
    """Put a call's error into words that point at the student's line."""
    error = outcome.error
    if isinstance(error, NotImplementedError):
        return f"{name} is not started, or still has the line raise NotImplementedError()."
    if isinstance(error, AskedForInput):
        what = f"{name} calls input(). It gets all that it needs through its parameters."
    elif isinstance(error, SystemExit):
        what = f"{name} calls exit(), which ends the whole program. Use return to leave a function."
    elif isinstance(error, Runaway):
        what = f"{name} was stopped. {error}"
    else:
        what = f"{name} raised {error_text(error)}".rstrip(": .") + "."
    return f"{what}\nSee {outcome.place}" if outcome.place else what
