"""Boards that students have not seen, on which a table of the published answers fails.

A lecturer's task may take things for granted, such as a safe start or exactly one mine. So a new
case is a published one with a small change, and has no trait that no published case has.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from ..lessons.checking import Case, Exercise, Report, judge
from ..lessons.checking.exercise import is_acceptance
from ..lessons.checking.part_credit import does_some_work
from ..lessons.checking.progress import is_ours
from ..lessons.checking.runner import with_runner
from ..lessons.grids.plain import STATES, cells_of
from ..lessons.guard import Guard, Watch
from ..lessons.guard.seeding import keeping_randomness, seed_all
from ..lessons.guard.student_calls import Function

TRIES, MOST_CASES = 400, 60
LARGEST = 64  # squares of a board to vary
ENOUGH_TO_TELL = 10  # new cases, to say that an answer with some faults works on none
NEW_CASE = "The marking also tries cases that `check` does not have, and this is one of them."


def with_unseen_cases(function: Function, report: Report) -> Report:
    """Return the report that counts: this one, or one about an unseen case."""
    exercise = report.exercise
    cases = unseen_cases(exercise) if report.passed or report.parts else []
    if not report.passed:
        cases = [case for case in cases if case.part in report.parts]
    if not cases:
        return report
    unseen = replace(exercise, cases=lambda: cases, recursive=False, most_lines=None, strict=False)
    if not report.passed and not _only_knows_the_published(function, unseen):
        return report
    second = judge(function, unseen, [])
    if second.passed:
        return report
    remark = f"{NEW_CASE} {second.remark}".strip()
    parts = second.parts if report.passed else ()
    return replace(second, remark=remark, parts=parts, defined_twice=report.defined_twice)


def _only_knows_the_published(function: Function, unseen: Exercise) -> bool:
    """Return whether an answer does no better on the unseen cases than a constant would."""

    def does_work(answer: Function) -> bool:
        trials = with_runner(answer, unseen, lambda r: r.guard.in_place(lambda: [*r.trials()]))
        return does_some_work(unseen, trials)

    is_enough = len(unseen.expectations) >= ENOUGH_TO_TELL
    return is_enough and not does_work(function) and does_work(unseen.reference)


@cache
def unseen_cases(exercise: Exercise) -> list[Case]:
    """Return the lecturer's own unseen cases, or else new ones if the reference is theirs."""
    if exercise.unseen_cases:
        return list(exercise.unseen_cases())
    if is_ours(exercise.reference) or type(exercise) is not Exercise:
        return []
    published, rng = exercise.expectations, Random(exercise.name)
    usual = {trait for case in published for trait in _traits(exercise, case)}
    usual_answers = set(map(_sort_of, published.values()))
    seen = {repr(case.arguments) for case in published}
    sources = [case for case in published if case.area <= LARGEST]
    new: list[Case] = []
    for may_grow in [False, True] if _takes_any_size(exercise) else [False]:
        for source in rng.choices(sources, k=TRIES) if sources and len(new) < MOST_CASES else ():
            case = Case(_varied(source, sources, rng, may_grow), seed=source.seed, part=source.part)
            if repr(case.arguments) not in seen and _traits(exercise, case) <= usual:
                seen.add(repr(case.arguments))
                new.append(case)
    answers = answers_to(exercise, new[:MOST_CASES])
    return [case for case in answers if _sort_of(answers[case]) in usual_answers]


def answers_to(exercise: Exercise, cases: Iterable[Case]) -> dict[Case, Any]:
    """Return the reference's answer to each of these cases for which it has a right one."""
    guard, answers = Guard(exercise.reference), {}
    accepts = exercise.accepts or (lambda *anything: True)

    def ends_well(case: Case) -> bool:
        return not guard.run(case.fresh_arguments(), Watch(exercise.budget(case))).error

    def answer_all() -> None:
        seed_all(0)
        for case in guard.in_place(lambda: [*filter(ends_well, cases)]):
            with suppress(Exception):  # `accepts` may know only the published cases
                expected = exercise.expect(case)
                if is_acceptance(accepts(deepcopy(expected), expected, *case.fresh_arguments())):
                    answers[case] = expected

    keeping_randomness(answer_all)
    return answers


def _takes_any_size(exercise: Exercise) -> bool:
    """Say whether the published boards are wide and tall, with no argument that could be a size."""
    shapes = set()
    for case in exercise.expectations:
        if len(case.arguments) != len(case.boards) + (2 if exercise.square(case) else 0):
            return False
        shapes |= {(len(board), len(board[0])) for board in case.boards.values()}
    return any(rows > cols for rows, cols in shapes) and any(rows < cols for rows, cols in shapes)


def _varied(case: Case, others: Sequence[Case], rng: Random, may_grow: bool) -> tuple[Any, ...]:
    """Return a case's arguments with all its boards changed alike, or with other numbers."""
    if all(type(value) is int for value in case.arguments):
        columns = zip(*(other.arguments for other in others), strict=False)
        ranges = [[value for value in column if type(value) is int] for column in columns]
        return tuple(rng.randint(min(values), max(values)) for values in ranges)
    if len({(len(board), len(board[0])) for board in case.boards.values()}) != 1:
        return case.arguments
    ways = _ways_to_vary(case)
    squares = _grown(_squares(case), rng) if may_grow and _swapped in ways else _squares(case)
    source = rng.choice(ways)(squares, rng)
    arguments = list(case.arguments)
    for position, board in case.boards.items():
        rows = [[board[r][c] for r, c in line] for line in source]
        is_grid = position in case.grids
        arguments[position] = rows if is_grid else type(arguments[position])(map("".join, rows))
    return tuple(arguments)


Places = list[list[tuple[int, int]]]  # for each square, the one whose values it gets


def _squares(case: Case) -> Places:
    board = next(iter(case.boards.values()))
    return [[(row, col) for col in range(len(board[0]))] for row in range(len(board))]


def _ways_to_vary(case: Case) -> list[Callable[[Places, Random], Places]]:
    """Only mines and states are moved apart. Counts, or a maze's walls, depend on each other."""
    values = [value for board in case.boards.values() for row in board for value in row]
    are_free = all(type(value) is bool or value in STATES for value in values)
    return [_mirrored, _swapped, _swapped, _copied] if are_free else [_mirrored]


def _grown(places: Places, rng: Random) -> Places:
    """Repeat the last row or column, for an exercise whose cases leave no small board out."""
    return [*places, places[-1].copy()] if rng.random() < 0.5 else [[*r, r[-1]] for r in places]


def _mirrored(places: Places, rng: Random) -> Places:
    down, across = rng.choice([(1, -1), (-1, 1), (-1, -1)])
    return [line[::across] for line in places[::down]]


def _swapped(places: Places, rng: Random) -> Places:
    squares = [square for line in places for square in line]
    for _ in range(rng.randint(1, len(squares))):
        (a, b), (c, d) = rng.choices(squares, k=2)
        places[a][b], places[c][d] = places[c][d], places[a][b]
    return places


def _copied(places: Places, rng: Random) -> Places:
    (row, col), other = rng.choices([square for line in places for square in line], k=2)
    places[row][col] = other
    return places


def _traits(exercise: Exercise, case: Case) -> set[object]:
    """Return a case's kinds of square, those at the start and the corners, and its mines."""
    layers = [cells_of(board) for board in case.boards.values()]
    if not layers:
        return set()
    kinds = {square: repr([layer.get(square) for layer in layers]) for square in layers[0]}
    special = {"asked": exercise.square(case), "first": min(kinds), "last": max(kinds)}
    traits: set[object] = {(name, square and kinds.get(square)) for name, square in special.items()}
    return traits | set(kinds.values()) | {("mines", list(layers[0].values()).count(True))}


def _sort_of(answer: Any) -> object:
    """Return what tells a usual answer from one that means "there is none", such as None or -1."""
    return type(answer), type(answer) in (int, float) and answer < 0
