"""What a game must do, and the two ways in which a trial ends early."""

from typing import NamedTuple

from ....model import Rules, Square
from ....model.rules import CLASSIC, PATH
from ..drawings.figures import Figure

GAMES = {"classic": CLASSIC, "path": PATH}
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
ONLY_FOR_PATH = ("start", "reach")


def requirements_of(rules: Rules) -> dict[str, str]:
    sentences = {}
    for name, sentence in REQUIREMENTS.items():
        if rules is PATH or name not in ONLY_FOR_PATH:
            sentences[name] = sentence.format(rows=rules.rows, cols=rules.cols, mines=rules.mines)
    return sentences


class Click(NamedTuple):
    """A click or a shift-click on a square."""

    square: Square
    shift: bool = False


NEW_GAME = None
History = tuple[Click | None, ...]  # the clicks so far, with NEW_GAME wherever one was started


class Broken(Exception):
    """The error for a requirement that fails: the one on trial, unless another is named."""

    def __init__(
        self,
        says: str,
        history: History,
        figures: list[Figure],
        square: Square | None = None,
        requirement: str = "",
    ) -> None:
        super().__init__(says)
        self.history, self.figures, self.square = history, figures, square
        self.requirement = requirement


class Crashed(Broken):
    """The error for a student's function that raised an error, or was stopped."""

    never_ended = False
    is_not_started = False


class CannotTell(Exception):
    """The error for a requirement that looking does not settle. The message says why."""
