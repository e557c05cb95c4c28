"""Sends a recorded drawing to a canvas on the page, in one batch."""

from collections.abc import Iterator, Sequence

from ipycanvas import Canvas, hold_canvas

from ...view.canvas_internals import send
from ...view.hold import DRAWING, leaving_no_hold
from .recording import Command


def replay(commands: Sequence[Command], canvas: Canvas, decoy: Canvas) -> None:
    """Replace all that the canvas shows. `view/canvas.py` explains the decoy."""

    def send_all() -> None:
        with hold_canvas():
            canvas.clear()
            canvas.begin_path()
            canvas.save()
            for _, name, arguments, arrays in _tidied(commands):
                if name == "putImageData":
                    canvas.put_image_data(arrays[0], *arguments)
                else:
                    send(canvas, name, arguments, [memoryview(array) for array in arrays])
            canvas.restore()
            decoy.begin_path()

    with DRAWING:
        leaving_no_hold(send_all)


def _tidied(commands: Sequence[Command]) -> Iterator[Command]:
    """Leave out settings that change nothing, and give each `save` exactly one `restore`."""
    settings: dict[int, object] = {}
    saves = []
    for command in commands:
        if command.name == "set":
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
