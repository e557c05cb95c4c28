"""The project's requirements, and the points that a course gives for them and for its rubrics."""

from collections.abc import Collection, Mapping

from ...model import validate
from .points import are_points

PointsByLab = Mapping[str, Mapping[str, float]]

PROJECT = "project"  # what `grade --lab` calls the whole game
REQUIREMENTS = {
    "grid": "A new game shows {rows}×{cols} hidden squares.",
    "click": "A click shows the square under it.",
    "flag": "A shift-click flags and unflags, and leaves a shown square alone.",
    "flag-protects": "A click on a flag does nothing.",
    "mines": "There are {mines} mines, in other places each game.",
    "numbers": "A shown square has its count, and a blank has no digit.",
    "loses": 'A mine ends the game with "Boom!".',
    "shows-mines": "Every mine is visible at the end.",
    "stops": "Clicks after the end do nothing.",
    "wins": '"Winner!" comes when the rules say, and not before.',
    "new-game": "Nothing of the last game is left in a new one.",
    "start": "The top left square is shown, and it and the bottom right square are safe.",
    "reach": "Only squares next to a shown one answer a click.",
}
MILESTONES = {"milestone1": {"grid": 5, "click": 5}}
RUBRICS = {PROJECT: {"state": 2, "separation": 2, "functions": 2, "globals": 2, "names": 2}}


def as_milestones(given: PointsByLab, labs: Collection[str]) -> PointsByLab:
    """Return a course's own milestones and the built-in one, or raise a ValueError."""
    if not isinstance(given, Mapping) or not all(map(are_points, given.values())):
        raise ValueError('The milestones need points, as in {"week1": {"grid": 5, "click": 5}}.')
    for name, points in given.items():
        if not isinstance(name, str) or name in (PROJECT, *labs):
            raise ValueError(f'A milestone cannot be named {name!r}. Use a name such as "week1".')
        for requirement in points:
            validate.choice("requirement", requirement, REQUIREMENTS)
    return {name: MILESTONES[name] for name in MILESTONES if name not in labs} | dict(given)


def as_rubrics(given: PointsByLab, labs: Collection[str], taken: Collection[str]) -> PointsByLab:
    """Return a course's own rubrics and the built-in one. No item may have a `taken` name."""
    if not isinstance(given, Mapping) or not all(p == {} or are_points(p) for p in given.values()):
        raise ValueError('The rubrics need points, as in {"project": {"design": 6, "style": 4}}.')
    for lab, points in given.items():
        validate.choice("lab", lab, [*labs, PROJECT])
        for item in points:
            if item in taken or item in REQUIREMENTS:
                raise ValueError(f"The marks have a column {item} already. Rename that item.")
    return {**RUBRICS, **given}
