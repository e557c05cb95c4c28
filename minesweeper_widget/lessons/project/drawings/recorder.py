"""Keeps the commands that a student's code draws, and stops code that draws without end."""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np
from ipycanvas import Canvas

from ....view.canvas_internals import diverting
from ....view.hold import DRAWING
from ...guard import Guard, Outcome, Runaway, Watch
from ...guard.own_code import PLAIN_TYPES
from ...guard.watch import CURRENT

MOST_COMMANDS = 50_000  # in one call, where the busiest sample game counts about 11,000
MOST_AFTER_A_STOP = 2_000  # more than this is probably the work of the loop that was stopped
# A large command counts as several. So does each number in a batch, such as `fill_rects`.
LETTERS_A_COMMAND, IMAGE_BYTES_A_COMMAND = 20, 400
PLAIN = PLAIN_TYPES | {dict, list, tuple}


class DrewTooMuch(Runaway):
    """The error for code that gave too many drawing commands in one call."""

    says = "It drew too much for one picture: a loop may never end."


class Command(NamedTuple):
    """One drawing call, under ipycanvas's name for it, such as "fillRect"."""

    canvas: Canvas
    name: str
    arguments: Sequence[Any]
    arrays: Sequence[Any] = ()


class CommandRecorder:
    """The commands of all canvases, in the order in which they were drawn."""

    def __init__(self) -> None:
        self.commands: list[Command] = []
        self._counted = -inf  # nothing counts outside `run`

    def run(self, guard: Guard, arguments: Sequence[Any], watch: Watch | None = None) -> Outcome:
        """Make a guarded call, and record what it draws on any canvas."""
        with DRAWING:
            self._counted, earlier = 0, len(self.commands)
            outcome = diverting(self.record, lambda: guard.run(arguments, watch))
            if isinstance(outcome.error, Runaway) and self._counted > MOST_AFTER_A_STOP:
                del self.commands[earlier:]
            self._counted = -inf
        return outcome

    def record(self, canvas: Canvas, name: str, arguments: Sequence[Any], buffers: Any) -> None:
        if not PLAIN.issuperset(map(type, arguments)):
            arguments = [_plain(argument) for argument in arguments]
        arrays = [np.array(memoryview(buffer)) for buffer in buffers] if buffers else ()
        if arrays:
            numbers = sum(array.size for array in arrays)
            self.count(1 + numbers // (IMAGE_BYTES_A_COMMAND if name == "putImageData" else 1))
        elif name in ("fillText", "strokeText"):
            self.count(1 + len(str(arguments[0])) // LETTERS_A_COMMAND)
        else:
            self.count(1)
        self.keep(Command(canvas, name, arguments, arrays))

    def keep(self, command: Command) -> None:
        self.commands.append(command)

    def count(self, commands: int) -> None:
        """Count some commands against the limit."""
        self._counted += commands
        if self._counted > MOST_COMMANDS and CURRENT.guarded:
            CURRENT.watch.stop(DrewTooMuch())


def _plain(argument: object) -> object:
    if isinstance(argument, np.generic):
        return argument.item()
    if isinstance(argument, tuple(PLAIN)):
        return argument
    raise TypeError(f"A canvas takes numbers and text, not {argument!r:.60}")
