"""Finds an exercise by its name."""

from collections.abc import Callable
from typing import Any

from ...model import validate
from ..asking import name_of
from ..checking import Exercise, Report, judge
from ..guard import require_function
from .counting import COUNT_NEIGHBORS
from .placing import PLACE_MINES
from .revealing import REVEAL
from .small import BLOB_SIZE, CAN_REVEAL, HAS_PATH, IS_WON, SQUARE_AT, TOGGLE_FLAG

LABS = {
    "game": (SQUARE_AT, PLACE_MINES, COUNT_NEIGHBORS, TOGGLE_FLAG, IS_WON, CAN_REVEAL),
    "recursion": (REVEAL, BLOB_SIZE, HAS_PATH),
}
EXERCISES = {exercise.name: exercise for lab in LABS.values() for exercise in lab}


def check(function: Callable[..., Any], exercise: str | Exercise | None = None) -> Report:
    """Check your function, and explain what is wrong. Its name says which exercise it answers."""
    require_function(function)
    if not isinstance(exercise, Exercise):
        name = name_of(function) if exercise is None else exercise
        exercise = EXERCISES[validate.choice("exercise", name, EXERCISES)]
    return judge(function, exercise)
