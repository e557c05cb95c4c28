"""Notes which step of a traced `draw` made each figure, and which step chose its color."""

from typing import NamedTuple, cast

from ipycanvas import Canvas

from .....view.canvas_internals import SETTINGS
from ....guard.watch import CURRENT
from ....tracing.recorder import Recorder
from ...drawings.figures import Figure
from ...drawings.recorder import Command, CommandRecorder
from ...drawings.recording import RecordingCanvas
from ...drawings.sketch import Sketch, follow


class Stroke(NamedTuple):
    """A figure, with the step that drew it and the last one before that to set its color."""

    figure: Figure
    step: int
    colored_at: int | None


class Brush(CommandRecorder):
    """A recorder that turns each command into strokes at once, while its step is known."""

    def __init__(self, other_canvases: dict[Canvas, Sketch]) -> None:
        super().__init__()
        self.strokes: list[Stroke] = []
        self._sketches = other_canvases
        self._set_at: dict[object, int] = {}

    def keep(self, command: Command) -> None:
        if not CURRENT.guarded:
            return
        step = len(cast(Recorder, CURRENT.watch).steps)  # it is written when its line is over
        sketch = self._sketches.setdefault(command.canvas, Sketch(self._sketches))
        earlier = len(sketch.figures)
        follow(command, self._sketches)
        style = SETTINGS["stroke_style" if command.name.startswith("stroke") else "fill_style"]
        if isinstance(command.canvas, RecordingCanvas):  # and not one that is only drawn from
            colored_at = self._set_at.get(style)
            self.strokes += [Stroke(new, step, colored_at) for new in sketch.figures[earlier:]]
        if command.name == "set":
            self._set_at[command.arguments[0]] = step
