"""`place_mines`: makes a grid with mines in random places.

Any layout may be right, so each is checked for form, and many for fairness. `exact_chances` finds
a slight bias, and `mistakes` names the well-known ones.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from math import comb, log
from typing import Any

from ....model.wording import plural
from ...checking.cases import Case, Trial, Trials
from ...checking.exercise import Exercise
from ...grids.answer_types import as_mined, has_shared_rows, shape_problem, wrong_type
from ...grids.plain import Mined
from ...guard import Outcome
from ...guard.student_calls import describe_error
from .exact_chances import unfair_layout
from .mistakes import MISTAKES, by_request, count_mines, tallied, tally

# How often each (rows, cols, n) is asked for.
FEW = [(1, 1, 0), (1, 1, 1), (1, 2, 1), (2, 1, 1), (1, 2, 2), (2, 2, 1), (2, 2, 2), (2, 3, 0)]
LAYOUTS = (2, 3, 3)
REQUESTS = dict.fromkeys([*FEW, (3, 2, 6), (3, 4, 12)], 12) | {
    (1, 2, 1): 50,
    LAYOUTS: 1200,
    (4, 4, 1): 60,
    (4, 4, 3): 150,
    (3, 5, 3): 150,
    (5, 3, 3): 150,
    (11, 12, 20): 150,
}

COUNTED_EXACTLY = [(1, 2, 1), (1, 3, 1), (1, 3, 2), (2, 2, 1), (2, 2, 2)]

# Two tests of fairness. By Chernoff's bound, a fair method gives one square a tally this surprising
# less than twice in e²², and some 220 squares are tested: under 1.3 in ten million in all.
MAX_SURPRISE = 22
# Pearson's χ² over the 20 layouts has 19 degrees of freedom, and passes this 3 times in 10¹¹.
MAX_CHI_SQUARED = 90


def place_mines(rows: int, cols: int, n: int) -> Mined:
    mined = []
    for _ in range(rows):
        mined.append([False] * cols)
    for number in random.sample(range(rows * cols), n):
        mined[number // cols][number % cols] = True
    return mined


class Placing(Exercise):
    """An exercise that judges random grids by their form and fairness, with none expected."""

    @property
    def makes_random_grids(self) -> bool:
        return True

    @property
    def parts_for_a_pass(self) -> set[str]:
        return {"fair"}

    def flaw(self) -> str:
        if self.reference is place_mines and not self.accepts:
            return super().flaw()
        return (
            "place_mines is judged by the form and fairness of its grids, whatever its reference. "
            "For another rule, write Exercise(place_mines, cases, accepts=...)."
        )

    def size(self, case: Case) -> int:
        return int(case.arguments[0] * case.arguments[1])

    def shape(self, case: Case) -> tuple[int, int]:
        return case.arguments[0], case.arguments[1]

    def is_plain(self, case: Case) -> bool:
        rows, cols, n = case.arguments
        return bool(min(rows, cols) > 1 and n > 0)

    def budget(self, case: Case) -> int:
        return 20_000 + 1000 * self.size(case)

    def expect(self, case: Case) -> None:
        return None

    def trial(self, case: Case, outcome: Outcome, arguments: list[Any]) -> Trial:
        mined = as_mined(outcome.value)
        return Trial(case, outcome, None, mined, self._problem(case, outcome, mined))

    def _problem(self, case: Case, outcome: Outcome, mined: list[list[bool]] | None) -> str:
        rows, cols, n = case.arguments
        call = f"{self.name}({rows}, {cols}, {n})"
        if outcome.error:
            return describe_error(call, outcome)
        if mined is None:
            return wrong_type(call, outcome.value, "a grid of True and False", outcome.printed)
        if problem := shape_problem(mined, rows, cols):
            return f"The grid from {call} is {problem}."
        if count_mines(mined) != n:
            return f"{call} should place {plural(n, 'mine')}, but placed {count_mines(mined)}."
        if has_shared_rows(outcome.value):
            return f"The rows from {call} are one list, so a change to one changes the others."
        return ""

    def overall(self, trials: Trials) -> Trial | None:
        if trials[-1].outcome.value is trials[-2].outcome.value:
            problem = f"{self.name} returns the very same list each time. It must make a new grid."
            return trials[-1]._replace(problem=problem)
        for (rows, cols, n), batch in by_request(trials).items():
            times, share, call = tally(batch), n / rows / cols, self.call_text(batch[0].case)
            if any(_surprise(t, len(batch), share) > MAX_SURPRISE for row in times for t in row):
                return tallied(batch)
            if (rows, cols, n) == LAYOUTS and (uneven := _uneven(batch, call)):
                return uneven
        return None

    def closer_look(self, run: Callable[[Case], Trial]) -> Trial | None:
        return next(filter(None, (unfair_layout(Case(r), run) for r in COUNTED_EXACTLY)), None)


def _surprise(hits: int, tries: int, chance: float) -> float:
    """Return minus the logarithm of Chernoff's bound on so many hits."""
    pairs = (hits, chance), (tries - hits, 1 - chance)
    return sum(count * log(count / (tries * share)) for count, share in pairs if count)


def _uneven(batch: Trials, call: str) -> Trial | None:
    rows, cols, n = LAYOUTS
    counts, usual = Counter(str(trial.actual) for trial in batch), len(batch) / comb(rows * cols, n)
    if sum(count**2 for count in counts.values()) / usual - len(batch) <= MAX_CHI_SQUARED:
        return None
    favorite = max(batch, key=lambda trial: counts[str(trial.actual)])
    return favorite._replace(
        problem=f"Some layouts are likelier than others. In {len(batch):,} calls of {call}, this "
        f"one came up {counts[str(favorite.actual)]} times, not about {round(usual)}."
    )


def _part(request: tuple[int, int, int]) -> str:
    if request == LAYOUTS:
        return "fair"
    return "one-mine" if request[2] <= 1 else "many-mines"


def _cases() -> Iterator[Case]:
    requests = (request for request, times in REQUESTS.items() for _ in range(times))
    return (Case(each, seed=seed, part=_part(each)) for seed, each in enumerate(requests))


PLACE_MINES = Placing(place_mines, _cases, mistakes=MISTAKES)
