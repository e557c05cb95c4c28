"""An exercise that has the answers to its cases, and no reference that could be copied."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, Signature
from typing import Any, NamedTuple, NoReturn

from ...model import Square
from .cases import Case
from .exercise import Exercise
from .reasons import Reason


class Answered(NamedTuple):
    """A case with all that a report may need from the reference."""

    case: Case
    expected: Any
    why: str = ""
    route: Sequence[Square] = ()
    nearby: Sequence[int | None] = ()  # the answers to `case.with_one_square_changed()`


@dataclass(frozen=True, eq=False)
class Recorded(Exercise):
    """What `release --hide-references` publishes for an exercise. Make one with `recorded`."""

    answered: Sequence[Answered] = ()
    given: Sequence[str] = ()

    @cached_property
    def given_names(self) -> set[str]:
        return set(self.given)

    def expect(self, case: Case) -> Any:
        if case in self._by_case:
            return deepcopy(self._by_case[case].expected)
        return self._by_arguments.get(repr(case.arguments))

    def reason(self, case: Case, expected: Any) -> Reason:
        known = self._by_case.get(case)
        return Reason(known.why, list(known.route)) if known else Reason()

    @cached_property
    def _by_case(self) -> dict[Case, Answered]:
        return {each.case: each for each in self.answered}

    @cached_property
    def _by_arguments(self) -> dict[str, Any]:
        answers = {}
        for each in self.answered:
            changed = (case for _, _, case in each.case.with_one_square_changed())
            for case, answer in zip(changed, each.nearby, strict=False):
                answers[repr(case.arguments)] = answer
        return answers | {repr(each.case.arguments): each.expected for each in self.answered}


def recorded(
    name: str, parameters: Sequence[str], answered: Sequence[Answered], **fields: Any
) -> Recorded:
    """Return an exercise for the function of this name, with any other fields of an `Exercise`."""

    def reference(*arguments: Any) -> NoReturn:
        raise NotImplementedError(f"This course does not publish its {name}.")

    reference.__name__ = name
    vars(reference)["__signature__"] = Signature(
        [Parameter(parameter, Parameter.POSITIONAL_OR_KEYWORD) for parameter in parameters]
    )
    cases = [each.case for each in answered]
    return Recorded(reference, lambda: cases, answered=answered, **fields)
