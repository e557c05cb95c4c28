"""Sends a recorded drawing to a canvas on the page, in one batch."""

from collections.abc import Iterator, Sequence

from ipycanvas import Canvas, hold_canvas

from ....view.canvas_internals import send
from ....view.hold import DRAWING, leaving_no_hold
from .recorder import Command
from .recording import RecordingCanvas


def replay(commands: Sequence[Command], canvas: Canvas, decoy: Canvas) -> None:
    """Replace all that the canvas shows. `view/canvas.py` explains the decoy.

    What the student drew on a canvas of their own goes to that canvas, in its turn.
    """

    def send_all() -> None:
        with hold_canvas():
            canvas.clear()
            canvas.begin_path()
            canvas.save()
            for target, name, arguments, arrays in _tidied(commands):
                buffers = [memoryview(array) for array in arrays]
                if not isinstance(target, RecordingCanvas):
                    if target.comm:  # it has not been closed since
                        send(target, name, arguments, buffers)
                elif name == "putImageData":
                    canvas.put_image_data(arrays[0], *arguments)
                else:
                    send(canvas, name, arguments, buffers)
            canvas.restore()
            decoy.begin_path()

    with DRAWING:
        leaving_no_hold(send_all)


def _tidied(commands: Sequence[Command]) -> Iterator[Command]:
    """Leave out settings that change nothing, and give each `save` exactly one `restore`."""
    settings: dict[int, object] = {}
    saves = []
    for command in commands:
        if not isinstance(command.canvas, RecordingCanvas):
            pass  # the student's own canvas keeps its settings from one picture to the next
        elif command.name == "set":
            setting, value = command.arguments
            if settings.get(setting) == value:
                continue
            settings[setting] = value
        elif command.name == "save":
            saves.append(command)
        elif command.name == "restore":
            if not saves:
                continue
            saves.pop()
            settings = {}
        yield command
    for save in saves:
        yield save._replace(name="restore")
