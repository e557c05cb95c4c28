"""Part credit: an exercise's points, split among named parts."""

from dataclasses import replace

import pytest

from minesweeper_widget.lessons import EXERCISES, Case, Course, Exercise, check
from tests.cells import REVEAL, define
from tests.samples import SAMPLES, right_answers

FLOOD = replace(EXERCISES["reveal"], parts={"middle": 2, "edges": 1, "flags": 1})
OPENS_FLAGS = REVEAL.replace("!= HIDDEN", "== SHOWN")
WRAPS = REVEAL.replace("0 <= row", "-1 <= row")
CONSTANTS = "0", "1", "True", "False", "None", "(0, 0)", "[]", "[[False]]", "[[True]]"


def with_parts(name):
    exercise = EXERCISES[name]
    return replace(exercise, parts={case.part: 1 for case in exercise.cases()})


def double(n):
    return 2 * n


def numbers():
    yield Case((0,), part="zero")
    yield from (Case((n,), part="more") for n in (1, 2, 3))


@pytest.mark.parametrize(
    ("source", "points", "line"),
    [
        (REVEAL, 4, "Points: 4 of 4 (middle 2 of 2, edges 1 of 1, flags 1 of 1)."),
        (OPENS_FLAGS, 3, "Points: 3 of 4 (middle 2 of 2, edges 1 of 1, flags 0 of 1)."),
        (WRAPS, 2, "Points: 2 of 4 (middle 2 of 2, edges 0 of 1, flags 0 of 1)."),
    ],
)
def test_a_near_miss_earns_the_parts_that_it_gets_right(source, points, line):
    function = define(source)
    report = check(function, FLOOD)
    assert (report.points, report.passed) == (points, points == 4)
    assert line in repr(report) and line in report.as_html()
    summary = Course({"flood": [FLOOD]}).progress("flood", {"reveal": function})
    assert f"That is {points} of 4 points." in repr(summary)


def test_without_parts_a_near_miss_earns_nothing_and_no_part_is_named():
    report = check(define(OPENS_FLAGS))
    assert report.points == 0 and "Points" not in repr(report)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_built_in_exercise_has_parts_that_no_constant_earns(name):
    exercise = with_parts(name)
    assert len(exercise.parts) > 1 and not exercise.flaw()
    assert check(define(right_answers(name)[0], name), exercise).points == len(exercise.parts)
    for constant in CONSTANTS:
        source = f"{exercise.header}\n    len([{exercise.parameters[0]}])\n    return {constant}"
        assert check(define(source), exercise).points == 0, constant


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_no_wrong_sample_earns_everything_and_some_earn_a_part(name):
    exercise = with_parts(name)
    wrong = [source for other, label, source in SAMPLES if other == name and label != "right"]
    points = [check(define(source, name), exercise).points for source in wrong]
    assert 0 < max(points) < exercise.points


def test_a_constant_does_not_earn_a_part_whose_answers_are_all_alike():
    exercise = Exercise(double, numbers, parts={"zero": 1, "more": 2})
    assert check(lambda n: 0, exercise).points == 0
    assert check(lambda n: n * n, exercise).parts == ("zero",)


def test_other_points_are_shared_out_among_the_parts():
    assert check(define(OPENS_FLAGS), replace(FLOOD, points=10)).points == 7.5


def test_a_strict_exercise_asks_the_same_of_a_part():
    too_long = OPENS_FLAGS + "    pass\n" * 10
    assert check(define(too_long), FLOOD).points == 3
    assert check(define(too_long), replace(FLOOD, strict=True)).points == 0


def test_calling_the_reference_earns_no_part():
    source = """
    from minesweeper_widget.lessons import EXERCISES
    given = EXERCISES["reveal"].reference
    def reveal(mined, state, row, col):
        if not any(FLAGGED in line for line in state):
            given(mined, state, row, col)
    """
    course, function = Course({"flood": [FLOOD]}), define(source)
    assert course.check(function).points == 0
    assert "0 of 4 points" in repr(course.progress("flood", {"reveal": function}))


@pytest.mark.parametrize(
    ("parts", "says"),
    [
        ({"middle": 2, "edge": 1}, "have the parts 'edges', 'flags' and 'middle'"),
        ({"middle": -1, "edges": 1, "flags": 1}, "need points"),
        (["middle"], "need points"),
    ],
)
def test_wrong_parts_are_refused(parts, says):
    with pytest.raises(ValueError, match=says):
        Course({"flood": [replace(EXERCISES["reveal"], parts=parts)]})
