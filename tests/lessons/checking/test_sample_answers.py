"""Each answer in `tests/answers/` gets the verdict and the name that it is labelled with."""

import pytest

from minesweeper_widget.lessons import (
    EXERCISES,
)
from minesweeper_widget.lessons.checking.progress import own_report
from tests.cells import define
from tests.samples import SAMPLES

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("exercise", "label", "source"),
    SAMPLES,
    ids=[f"{name}-{label}-{n}" for n, (name, label, _) in enumerate(SAMPLES)],
)
def test_a_sample_answer_gets_its_label(exercise, label, source):
    report = own_report(
        EXERCISES[exercise], {exercise: define(source, exercise)}
    )  # as marking does
    assert ("right" if report.passed else report.mistake or "other") == label
    assert report.passed or report.hint
    assert "minesweeper_widget" not in repr(report) + report._repr_html_()
