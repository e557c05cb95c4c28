"""Finds a bias too slight for statistics, by trying every way that the random numbers can fall.

`randint`, `randrange`, `choice`, `shuffle` and `sample` all get their numbers from `_randbelow`, a
private method of the module's generator. Nothing public will do: `getrandbits` is not told how many
numbers are drawn from, and a new `random.choice` misses `from random import choice`. So a test
checks that replacing it takes effect. An answer that draws on anything else is left to statistics.
"""

import random
from collections import defaultdict, deque
from collections.abc import Callable
from fractions import Fraction
from math import comb, prod
from typing import Any

from ....model.wording import percent
from ....view.interrupts import with_clean_up
from ...checking import Case, Trial

MOST_RUNS, REPEATS = 40, 40

Draws = list[tuple[int, int]]  # each number that was drawn, and how many it was drawn from
Run = Callable[[Case], Trial]


def unfair_layout(case: Case, run: Run) -> Trial | None:
    """Return a failure if one layout is certainly likelier than it should be."""
    rows, cols, n = case.arguments
    fair = Fraction(1, comb(rows * cols, n))
    chances: dict[str, Fraction] = defaultdict(Fraction)
    tried: list[tuple[Draws, Trial]] = []
    to_try: deque[list[int]] = deque([[]])  # how the draws of each run begin
    state = random.getstate()
    while to_try and len(tried) < MOST_RUNS:
        start = to_try.popleft()
        trial, draws = _run_with(start, case, run)
        if trial.problem:
            return None
        tried.append((draws, trial))
        chances[str(trial.actual)] += Fraction(1, prod(ways for _, ways in draws))
        for place in range(len(start), min(len(draws), MOST_RUNS)):
            before, (drawn, ways) = [number for number, _ in draws[:place]], draws[place]
            to_try.extend([*before, other] for other in range(min(ways, 9)) if other != drawn)

    layout, chance = max(chances.items(), key=lambda pair: pair[1])
    if chance <= fair or random.getstate() != state:
        return None
    for draws, trial in (tried * REPEATS)[: max(REPEATS, len(tried))]:  # is nothing else random?
        if _run_with([number for number, _ in draws], case, run)[0].actual != trial.actual:
            return None
    how_often = f"{'at least ' if to_try else ''}{percent(float(chance))} of the time"
    problem = (
        f"Some layouts are likelier than others. place_mines({rows}, {cols}, {n}) gives this one "
        f"{how_often}, and each should come up {percent(float(fair))} of the time."
    )
    return next(t for _, t in tried if str(t.actual) == layout)._replace(problem=problem)


def _run_with(start: list[int], case: Case, run: Run) -> tuple[Trial, Draws]:
    """Run with the first draws fixed."""
    draws: Draws = []
    later = random.Random(0)

    def draw(ways: int) -> int:
        place = len(draws)
        draws.append((start[place] if place < len(start) else later.randrange(ways), ways))
        return draws[-1][0]

    def run_on_these_draws() -> Trial:
        generator["_randbelow"] = draw
        return run(case)

    method: Any = random.randrange  # the module's functions are the methods of one generator
    generator = vars(method.__self__)
    return with_clean_up(run_on_these_draws, lambda: generator.pop("_randbelow", None)), draws
