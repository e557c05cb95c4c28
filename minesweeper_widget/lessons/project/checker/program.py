"""The student's three functions, called under the guard and with repeatable random numbers."""

from collections.abc import Callable

from ipycanvas import Canvas

from ....view.hold import DRAWING
from ....view.interrupts import with_clean_up
from ...guard import CutShort, Guard, Memory, Runaway, Watch
from ...guard.meters import METERS
from ...guard.seeding import keeping_randomness, seed_all
from ...guard.student_calls import Function, describe_error, name_of
from ..drawings.figures import Figure
from ..drawings.recording import RecordingCanvas
from ..drawings.sketch import Sketch, figures_of
from .requirements import CannotTell, Crashed, History

SECONDS = 25  # of CPU time in a whole check, and of waiting: far more than an ordinary game needs
STEPS_IN_ALL = 50_000_000


class Program:
    """A student's game, whose functions share one canvas and one budget for a whole check."""

    def __init__(self, new_game: Function, draw: Function, click: Function, size: int) -> None:
        self.size = size
        self.seed = 0
        self.history: History = ()  # for the report, if a call fails
        functions = new_game, draw, click
        self._guards = [Guard(function, given=functions) for function in functions]
        self._canvas = RecordingCanvas(size)
        self._other_canvases: dict[Canvas, Sketch] = {}
        self._steps_left = STEPS_IN_ALL
        self._last_cpu_second = METERS.cpu_seconds() + SECONDS * METERS.slowness
        self._waiting_left: float = SECONDS
        self.last_figures: list[Figure] = []
        self.memory = Memory(*self._guards)

    def lend_to(self, work: Callable[[], None]) -> None:
        """Do some work with the program, and leave the game in hand and the page as they were."""

        def put_back() -> None:
            self.memory.restore()
            self._canvas.close()

        with DRAWING:
            keeping_randomness(lambda: with_clean_up(work, put_back))

    def new_game(self) -> None:
        self._call(self._guards[0])

    def draw(self) -> list[Figure]:
        self._canvas.empty()
        self._call(self._guards[1], self._canvas)
        commands = self._canvas.take_commands()
        self.last_figures = figures_of(commands, self._canvas, self._other_canvases)
        return self.last_figures

    def click(self, x: int, y: int, shift: bool) -> None:
        self._call(self._guards[2], x, y, shift)

    def _call(self, guard: Guard, *arguments: object) -> None:
        if self._steps_left < 0 or METERS.cpu_seconds() > self._last_cpu_second:
            raise CannotTell("Your game is too slow for the checker to finish.")
        seed_all(self.seed, self.memory.generators)
        watch = Watch()
        watch.allowance.waiting_left = self._waiting_left
        outcome = self._canvas.recorder.run(guard, arguments, watch)
        self._steps_left -= watch.allowance.steps_taken
        self._waiting_left = watch.allowance.waiting_left
        if isinstance(outcome.error, CutShort):
            raise CannotTell(f"The checker could not finish. {outcome.error}")
        if outcome.error:
            last = self.history[-1] if self.history else None
            says = describe_error(name_of(guard.function), outcome)
            crash = Crashed(says, self.history, self.last_figures, last.square if last else None)
            crash.never_ended = isinstance(outcome.error, Runaway)
            crash.is_not_started = isinstance(outcome.error, NotImplementedError)
            raise crash
