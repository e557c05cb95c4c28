"""The checker does as well as docs/benchmarks.md says, under "Where a report points"."""

import re
from collections import Counter
from pathlib import Path

import pytest

from tests.learner_figures import SETS, figures_of, samples_in

PAGE = Path(__file__).parents[3] / "docs/benchmarks.md"


def published_figures(name):
    (row,) = re.findall(rf"^\| {name} \|.*", PAGE.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return map(int, re.findall(r"\d+", row))


@pytest.mark.slow
@pytest.mark.one_python
@pytest.mark.parametrize("name", SETS)
def test_no_figure_is_worse_than_the_published_one(name):
    answers, first_place, one_of_three, named, unlike_the_label = published_figures(name)
    counts = sum(map(figures_of, samples_in(name)), Counter())
    assert counts["wrong verdicts"] == 0
    assert counts["wrong answers"] == answers
    assert counts["first place right"] >= first_place
    assert counts["one of three right"] >= one_of_three
    assert counts["named"] >= named
    assert counts["named unlike the label"] <= unlike_the_label
