"""Exact chances rest on a private method of `random`, which any new Python may stop using."""

from dataclasses import replace

import pytest

from minesweeper_widget.lessons import EXERCISES, Case, check
from tests.cells import define

# Its cases have one layout each, so statistics can find nothing.
NO_STATISTICS = replace(
    EXERCISES["place_mines"], cases=lambda: [Case((1, 2, 0), seed=0), Case((1, 2, 2), seed=1)]
)
# Each takes one of the `spots`, and all are equally likely.
PICKS = {
    "randint": "spots[{}(0, len(spots) - 1)]",
    "randrange": "spots[{}(len(spots))]",
    "choice": "{}(spots)",
    "shuffle": "{}(spots) or spots[0]",
    "sample": "{}(spots, 1)[0]",
}
ANSWER = """
{imports}
def place_mines(rows, cols, n):
    mined = [[False] * cols for _ in range(rows)]
    spots = list(range(rows * cols)) + {extra}
    for _ in range(n):
        spot = {pick}
        mined[spot // cols][spot % cols] = True
        spots = [other for other in spots if other != spot]
    return mined
"""


@pytest.mark.parametrize("is_imported_by_name", [False, True])
@pytest.mark.parametrize("function", PICKS)
def test_each_function_of_random_is_counted_exactly(function, is_imported_by_name):
    imports = f"from random import {function}" if is_imported_by_name else "import random"
    pick = PICKS[function].format(function if is_imported_by_name else f"random.{function}")

    def report(extra):
        return check(define(ANSWER.format(imports=imports, pick=pick, extra=extra)), NO_STATISTICS)

    assert report(extra=[]).passed
    assert "place_mines(1, 2, 1) gives this one 67% of the time" in report(extra=[0]).message
