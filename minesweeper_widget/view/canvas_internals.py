"""Every use of ipycanvas's private names, so that a new version of it has one file to break.

Each method of a `Canvas` ends in a call to its manager, and all canvases share one. A command is
known here by ipycanvas's name for it, such as "fillRect".
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ipycanvas import Canvas
from ipycanvas.canvas import _CANVAS_MANAGER as MANAGER
from ipycanvas.canvas import COMMANDS
from ipycanvas.utils import binary_image

from .interrupts import with_clean_up

T = TypeVar("T")
# It is told a command's canvas, name, arguments and binary data.
Listener = Callable[[Canvas, str, Sequence[Any], Sequence[Any]], None]

NAMES = {number: name for name, number in COMMANDS.items()}
SETTINGS: dict[str, int] = Canvas.ATTRS  # the number by which a "set" command names each


def send(canvas: Canvas, name: str, arguments: Sequence[Any], buffers: Sequence[Any]) -> None:
    """Send a command to a canvas on the page."""
    MANAGER.send_draw_command(canvas, COMMANDS[name], list(arguments), list(buffers))


def image_file(pixels: Any) -> bytes:
    """Return an array of pixels as the file that ipycanvas would send."""
    return bytes(binary_image(pixels))


def is_holding() -> bool:
    return bool(MANAGER._caching)


def drop_hold() -> None:
    """End the hold, and forget the commands that it kept back."""
    MANAGER._commands_cache, MANAGER._buffers_cache = [], []
    MANAGER._current_canvas = None
    MANAGER._caching = False


def diverting(listener: Listener, work: Callable[[], T]) -> T:
    """Return `work()`, during which the commands of every canvas go to the listener instead."""
    stand_in, before = StandInManager(listener), (MANAGER.send_draw_command, MANAGER.send_command)

    def divert_and_work() -> T:
        MANAGER.send_draw_command = stand_in.send_draw_command
        MANAGER.send_command = stand_in.send_command
        return work()

    def put_back() -> None:
        MANAGER.send_draw_command, MANAGER.send_command = before

    return with_clean_up(divert_and_work, put_back)


class StandInManager:
    """Takes the place of ipycanvas's manager, and tells a listener of each command."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def send_draw_command(
        self, canvas: Canvas, number: int, arguments: Sequence[Any] = (), buffers: Any = ()
    ) -> None:
        self._listener(canvas, NAMES[number], arguments, buffers)

    def send_command(self, canvas: Canvas, command: Sequence[Any]) -> None:
        self.send_draw_command(canvas, *command)

    def flush(self) -> None:
        """Do nothing, since no command is kept back."""


class DetachedCanvas(Canvas):
    """A real `Canvas`, with all its checks, that draws to a listener. No browser knows about it."""

    _canvas_manager: Any = None
    _trait_values: dict[str, Any]

    def __init__(self, size: int, listener: Listener) -> None:
        super().__init__(width=size, height=size)
        self.layout.close()
        self._canvas_manager = StandInManager(listener)
        self._at_first = dict(self._trait_values)

    def open(self) -> None:
        """Open no connection to a browser."""

    def reset_settings(self) -> None:
        """Go back to the default colors and font, with no command."""
        self._trait_values = dict(self._at_first)

    def keep_setting(self, name: str, value: object) -> None:
        """Change a setting, with no check and no command."""
        self._trait_values[name] = value
