"""The student's three functions, called under the guard and with repeatable random numbers."""

from collections.abc import Callable

from ipycanvas import Canvas

from ....model import validate
from ....view.hold import DRAWING
from ....view.interrupts import with_clean_up
from ...guard import CutShort, Guard, Memory, Runaway, Watch
from ...guard.meters import METERS
from ...guard.seeding import keeping_randomness, seed_all
from ...guard.student_calls import Function, describe_error, name_of
from ..drawings.figures import Figure
from ..drawings.recording import RecordingCanvas
from ..drawings.sketch import Sketch, figures_of
from .requirements import NEW_GAME, CannotTell, Click, Crashed, History, Replay

SECONDS = 25  # of CPU time in a whole check, and of waiting: far more than an ordinary game needs
STEPS_IN_ALL = 50_000_000
SIZES = range(100, 2001)


def canvas_size(size: object) -> int:
    pixels = validate.integer("size", size)
    if pixels not in SIZES:
        raise ValueError(f"size must be from {SIZES[0]} to {SIZES[-1]} pixels, not {pixels}.")
    return pixels


class Program:
    """A student's game, whose functions share one canvas and one budget for a whole check."""

    def __init__(self, new_game: Function, draw: Function, click: Function, size: int) -> None:
        self.size = size
        self.functions = {"new_game": new_game, "draw": draw, "click": click}
        given = tuple(self.functions.values())
        self.guards = {name: Guard(self.functions[name], given=given) for name in self.functions}
        self.canvas = RecordingCanvas(size)
        self.other_canvases: dict[Canvas, Sketch] = {}
        self._steps_left = STEPS_IN_ALL
        self._last_cpu_second = METERS.cpu_seconds() + SECONDS * METERS.slowness
        self._waiting_left: float = SECONDS
        self.last_figures: list[Figure] = []
        self._in_hand = Memory(*self.guards.values())
        self.seed = 0
        self.history: History = ()
        self._saved = self._in_hand, 0  # the latest saved data, and the number of moves by then

    def lend_to(self, work: Callable[[], None]) -> None:
        """Do some work with the program, and leave the game in hand and the page as they were."""

        def put_back() -> None:
            self.go_back()
            self.canvas.close()

        with DRAWING:
            keeping_randomness(lambda: with_clean_up(work, put_back))

    def save(self) -> Memory:
        """Return the game's data as it is now."""
        self._saved = self._in_hand.again(), len(self.history)
        return self._saved[0]

    def go_back(self, state: Memory | None = None, history: History = (), seed: int = 0) -> None:
        """Put back saved data, or else the game that was in hand before the check."""
        self._saved = state or self._in_hand, len(history)
        self._saved[0].restore()
        self.history, self.seed = history, seed

    def replay(self) -> Replay:
        """Return the way to this moment from the latest saved data."""
        state, moves = self._saved
        return Replay(self.seed, state, self.history[moves:])

    def new_game(self, seed: int) -> None:
        self.seed, self.history = seed, (*self.history, NEW_GAME)
        self._call("new_game")

    def draw(self) -> list[Figure]:
        self.canvas.empty()
        self._call("draw", self.canvas)
        commands = self.canvas.take_commands()
        self.last_figures = figures_of(commands, self.canvas, self.other_canvases)
        return self.last_figures

    def click(self, click: Click) -> None:
        assert click.pixel
        self.history += (click,)
        self._call("click", *click.pixel, click.shift)

    def seed_generators(self) -> None:
        seed_all(self.seed, self._in_hand.generators)

    def _call(self, name: str, *arguments: object) -> None:
        guard = self.guards[name]
        if self._steps_left < 0 or METERS.cpu_seconds() > self._last_cpu_second:
            raise CannotTell("Your game is too slow for the checker to finish.")
        self.seed_generators()
        watch = Watch()
        watch.allowance.waiting_left = self._waiting_left
        outcome = self.canvas.recorder.run(guard, arguments, watch)
        self._steps_left -= watch.allowance.steps_taken
        self._waiting_left = watch.allowance.waiting_left
        if isinstance(outcome.error, CutShort):
            raise CannotTell(f"The checker could not finish. {outcome.error}")
        if outcome.error:
            last = self.history[-1] if self.history else None
            says = describe_error(name_of(guard.function), outcome)
            square = last.square if last else None
            crash = Crashed(says, self.history, self.replay(), self.last_figures, square)
            crash.function, crash.place = name, outcome.place
            crash.never_ended = isinstance(outcome.error, Runaway)
            crash.is_not_started = isinstance(outcome.error, NotImplementedError)
            raise crash
