"""What an exercise is, and how one call of an answer to it is judged."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from inspect import isfunction, signature
from typing import Any

from ...model import Square
from ...model.wording import listed
from ..grids.plain import as_rows, cells_of
from ..grids.short_text import short
from ..guard import Outcome, TooBig
from ..guard.own_code import named_globals
from ..guard.seeding import keeping_randomness, seed_all
from ..guard.student_calls import describe_error, name_of
from ..tracing.named_squares import square_in_arguments
from .cases import Case, Mistake, Trial, Trials
from .comparing import changed_problem, returned_problem
from .points import are_points, is_an_amount
from .reasons import Reason, as_a_reason, squares_in


@dataclass(frozen=True, eq=False)
class Exercise:
    """A function to write: a right answer, the cases to try, and what to say when one fails.

    `changes` names the parameter that the function changes in place, if it is not to return its
    answer. Of the `mistakes`, the first that fits is named.

    Where several answers are right, `accepts(answer, expected, *arguments)` says which. It gets
    the student's answer, the reference's, and the arguments as they were before the call.
    It returns true or false, or a text, which refuses the answer and tells the student why.

    `why(expected, *arguments)` says why the expected answer is right. It returns a text, or a text
    and a list of squares, which is drawn on the board as a way.

    `parts` splits the points among the names that the cases have as their `part`. The exercise is
    worth their sum. If it is given other `points` too, the parts are shares of those.

    `unseen_cases` are for marking alone, in place of the boards that it would make up itself.

    Vary one with `dataclasses.replace`. The copy drops the advice that no longer fits it.
    """

    reference: Callable[..., Any]
    cases: Callable[[], Iterable[Case]]
    hint: str = ""
    changes: str | None = None
    mistakes: Sequence[Mistake] = ()
    recursive: bool = False  # whether a right answer without recursion deserves a remark
    most_lines: int | None = None  # and so does one that is longer than this
    strict: bool = False  # whether such an answer fails instead
    points: float = 1
    accepts: Callable[..., bool | str] | None = None
    why: Callable[..., str | tuple[str, Sequence[Square]]] | None = None
    parts: Mapping[str, float] = field(default_factory=dict)
    unseen_cases: Callable[[], Iterable[Case]] | None = None
    # `replace` hands this on, so that a copy can tell what has changed.
    _copied_from: "Exercise | None" = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        original, settle = self._copied_from, partial(object.__setattr__, self)
        settle("_copied_from", self)
        old_parts, old_points = (original.parts, original.points) if original else ({}, 1)
        if self.parts != old_parts and self.points == old_points and are_points(self.parts):
            settle("points", round(sum(self.parts.values()), 6))
        if original is None:
            return
        is_same_task = self._task == original._task
        has_same_cases = self.cases is original.cases  # a mistake is a pattern over the cases
        if self.mistakes is original.mistakes and not (is_same_task and has_same_cases):
            settle("mistakes", ())
        if not is_same_task and self.hint == original.hint:
            settle("hint", "")
        if not is_same_task and self.why is original.why:
            settle("why", None)
        if not is_same_task and has_same_cases:
            settle("cases", lambda: (replace(case, hint="") for case in original.cases()))

    @property
    def _task(self) -> tuple[object, ...]:
        return self.reference, self.changes, self.accepts

    def flaw(self) -> str:
        """Say why this cannot be in a course, if it cannot."""
        if not callable(self.reference) or not name_of(self.reference).isidentifier():
            return "A reference must be a function made with def, whose name the exercise takes."
        if not callable(self.cases):
            return f"The cases of {self.name} must be a function that yields each Case."
        if self.why is not None and not callable(self.why):
            return (
                f'The why of {self.name} must be a function, as in lambda expected, mined: "...".'
            )
        if self.changes and self.changes not in self.parameters:
            return f"{self.name} has no parameter {self.changes!r} to change."
        if not is_an_amount(self.points):
            return f"The points of {self.name} must be a number, 0 or more, not {self.points!r}."
        is_a_count = type(self.most_lines) is int and self.most_lines >= 1
        if self.most_lines is not None and not is_a_count:
            return f"most_lines of {self.name} must be a whole number, not {self.most_lines!r}."
        if self.strict and not (self.recursive or self.most_lines):
            return f"{self.name} is strict, but has neither recursive=True nor most_lines."
        return self._flaw_in_parts() if self.parts else ""

    def _flaw_in_parts(self) -> str:
        if not are_points(self.parts):
            return f'The parts of {self.name} need points, as in {{"middle": 2, "edges": 1}}.'
        named = {case.part for case in self.cases()}
        if "" in named:
            return f'{self.name} has parts, so each case needs one, as in Case(..., part="edges").'
        if named != set(self.parts):
            return (
                f"The cases of {self.name} have the parts {listed(map(repr, sorted(named)))}, but "
                f"it gives points to {listed(map(repr, self.parts))}. Name each, even if with 0."
            )
        return ""

    def points_for(self, parts: Iterable[str]) -> float:
        """Return what some of the parts are worth together."""
        share = sum(self.parts[part] for part in parts)
        return round(share and self.points * share / sum(self.parts.values()), 6)

    @property
    def name(self) -> str:
        return self.reference.__name__

    @property
    def header(self) -> str:
        return f"def {self.name}({', '.join(self.parameters)}):"

    @cached_property
    def parameters(self) -> list[str]:
        found = signature(self.reference).parameters.values()
        return [parameter.name for parameter in found if parameter.default is parameter.empty]

    @cached_property
    def given_names(self) -> set[str]:
        """The functions that the reference imports, which a student is given too."""
        if not isfunction(self.reference):
            return set()
        used, module = named_globals(self.reference), self.reference.__module__
        return {name for name in used if getattr(used[name], "__module__", module) != module}

    @cached_property
    def expectations(self) -> dict[Case, Any]:
        """Each case with its right answer, the smallest board first."""
        cases = sorted(self.cases(), key=self.size)
        if not cases:
            raise ValueError(f"The exercise {self.name} has no cases, so any answer would pass.")

        def expect_all() -> dict[Case, Any]:
            seed_all(0)  # so that a reference which draws at random gives the same reports
            return {case: self.expect(case) for case in cases}

        return keeping_randomness(expect_all)

    @cached_property
    def objects(self) -> tuple[Any, ...]:
        """The cases' arguments that may have methods of their own to guard."""
        objects = []
        for case in self.expectations:
            for n, value in enumerate(case.arguments):
                if n not in case.grids and type(value) is not int:
                    objects.append(value)
        return tuple(objects)

    @cached_property
    def returns_squares(self) -> bool:
        """Whether every right answer is a square of its board, several such squares, or None."""
        answers = {case: squares_in(a) for case, a in self.expectations.items() if a is not None}
        for case, squares in answers.items():
            board = cells_of(next(iter(case.boards.values()), []))
            if squares is None or not board.keys() >= set(squares):
                return False
        return any(answers.values()) and not self.changes

    @property
    def makes_random_grids(self) -> bool:
        """Whether answers are judged by their form and fairness, with none expected."""
        return False

    @property
    def parts_for_a_pass(self) -> set[str]:
        """The parts that no single case can show, and that only a right answer earns."""
        return set()

    def size(self, case: Case) -> int:
        return case.area

    def shape(self, case: Case) -> tuple[int, int]:
        """Return the rows and columns of a case's board, or zeros if it has none."""
        grid = next(iter(case.boards.values()), None)
        return (len(grid), len(grid[0])) if grid else (0, 0)

    def is_plain(self, case: Case) -> bool:
        """Return whether a case is large enough to show why an answer fails."""
        return self.size(case) != 1

    def budget(self, case: Case) -> int:
        """Return the steps allowed: room to scan the whole board again for every square."""
        return min(20_000 + 100 * self.size(case) ** 2, 2_000_000)

    def expect(self, case: Case) -> Any:
        arguments = case.fresh_arguments()
        return self._answer(self.reference(*arguments), arguments)

    def square(self, case: Case) -> Square | None:
        """Return the square that a case asks about."""
        return square_in_arguments(dict(zip(self.parameters, case.arguments, strict=False)))

    def call_text(self, case: Case) -> str:
        """Return a case as a call, with each grid by its name."""
        arguments = enumerate(case.arguments)
        texts = (self.parameters[n] if n in case.boards else short(v) for n, v in arguments)
        return f"{self.name}({', '.join(texts)})"

    def reason(self, case: Case, expected: Any) -> Reason:
        """Return why the expected answer is right, if the exercise says."""
        return as_a_reason(
            self.why(deepcopy(expected), *case.fresh_arguments()) if self.why else ""
        )

    def trial(self, case: Case, outcome: Outcome, arguments: list[Any]) -> Trial:
        """Judge one call, given the arguments as it left them."""
        expected = self.expectations[case] if case in self.expectations else self.expect(case)
        actual = self._answer(outcome.value, arguments)
        if isinstance(outcome.error, TooBig):
            actual = None  # let go of it
        if outcome.error:
            problem = describe_error(self.call_text(case), outcome)
        else:
            problem = self._compare(case, outcome, expected, actual)
            problem = problem or self._changed_a_grid(case, arguments)
        return Trial(case, outcome, expected, actual, problem)

    def overall(self, trials: Trials) -> Trial | None:
        """Return a failure that shows only across many calls, each of which was right."""
        return None

    def closer_look(self, run: Callable[[Case], Trial]) -> Trial | None:
        """Return a failure that takes calls of the exercise's own choosing to find."""
        return None

    def _answer(self, returned: Any, arguments: list[Any]) -> Any:
        return arguments[self.parameters.index(self.changes)] if self.changes else returned

    def _compare(self, case: Case, outcome: Outcome, expected: Any, actual: Any) -> str:
        call = self.call_text(case)
        if not self.accepts and self.changes:
            return changed_problem(call, self.changes, outcome, expected, actual)
        if not self.accepts:
            return returned_problem(call, outcome, expected)
        result = f"After {call}, {self.changes} is" if self.changes else f"{call} returned"
        try:
            verdict = self.accepts(actual, deepcopy(expected), *case.fresh_arguments())
            if is_acceptance(verdict):
                return ""
        except Exception:  # as when it gets None in place of a list
            wrong = "which is not the right kind of answer."
        else:
            wrong = f"which is not a right answer{_ending_with_reason(verdict)}"
        return f"{result} {short(actual)}, {wrong} A right one is {short(expected)}."

    def _changed_a_grid(self, case: Case, arguments: list[Any]) -> str:
        for n, grid in case.grids.items():
            if self.parameters[n] != self.changes and as_rows(arguments[n]) != grid:
                return (
                    f"{self.call_text(case)} gets the right answer, but changes "
                    f"{self.parameters[n]}. It must leave {self.parameters[n]} as it was."
                )
        return ""


def is_acceptance(verdict: object) -> bool:
    """Return whether a result of `accepts` means yes. A text never does."""
    return not isinstance(verdict, str) and bool(verdict)


def _ending_with_reason(verdict: object) -> str:
    reason = " ".join(verdict.split()) if isinstance(verdict, str) else ""
    if not reason:
        return "."
    return f": {reason}" if reason.endswith((".", "?", "!")) else f": {reason}."
