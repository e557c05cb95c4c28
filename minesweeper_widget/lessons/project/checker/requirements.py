"""What a game must do, and the two ways in which a trial ends early."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from ....model import Rules, Square
from ....model.rules import CLASSIC, PATH
from ...checking.milestones import REQUIREMENTS
from ...guard import Memory, Place
from ..drawings.figures import Figure

GAMES = {"classic": CLASSIC, "path": PATH}
ONLY_FOR_PATH = ("start", "reach")
START = (0, 0)
# What the checker's own code may raise on a game that it cannot follow.
OWN_ERRORS = (LookupError, ValueError, TypeError, StopIteration)


def requirements_of(rules: Rules) -> dict[str, str]:
    sentences = {}
    for name, sentence in REQUIREMENTS.items():
        if rules is PATH or name not in ONLY_FOR_PATH:
            sentences[name] = sentence.format(rows=rules.rows, cols=rules.cols, mines=rules.mines)
    return sentences


class Click(NamedTuple):
    """A click or a shift-click. With no pixel it is in the middle of its square."""

    square: Square | None  # None in a margin
    shift: bool = False
    pixel: tuple[int, int] | None = None

    def in_words(self) -> str:
        x, y = self.pixel or (0, 0)
        where = f", in square {self.square}," if self.square else ""
        return f"A {'shift-click' if self.shift else 'click'} at x={x} and y={y}{where}"


NEW_GAME = None
History = tuple[Click | None, ...]  # the clicks so far, with NEW_GAME wherever one was started


def clicks_in(history: History) -> list[Click]:
    return [click for click in history if click]


def clicked_twice(history: History) -> list[Square]:
    """Return the squares that have had more than one plain click in the latest game."""
    latest = takewhile(bool, reversed(history))
    times = Counter(click.square for click in latest if click and not click.shift)
    return sorted(square for square in times if square and times[square] > 1)


# How a picture is wrong: something is not to be seen, is there but should not be, or is covered.
Sign = Literal["", "missing", "extra", "covered"]


class Replay(NamedTuple):
    """How to come to a moment again: a game's data from just before, and the moves from there."""

    seed: int
    state: Memory
    moves: History


class Broken(Exception):
    """The error for a requirement that fails: the one on trial, unless another is named.

    It holds the evidence: the way to that moment, its picture, and the figures that it is about.
    """

    def __init__(
        self,
        says: str,
        history: History,
        replay: Replay,
        figures: list[Figure],
        square: Square | None = None,
        requirement: str = "",
        drawn: Sequence[Figure] = (),
        sign: Sign = "",
    ) -> None:
        super().__init__(says)
        self.history, self.replay, self.figures, self.square = history, replay, figures, square
        self.requirement, self.drawn, self.sign = requirement, drawn, sign
        self.mines: set[Square] = set()  # to be marked on the picture


class Crashed(Broken):
    """The error for a student's function that raised an error, or was stopped."""

    function = ""  # "new_game", "draw" or "click"
    place: Place | None = None
    never_ended = False
    is_not_started = False


class CannotTell(Exception):
    """The error for a requirement that looking does not settle. The message says why."""
