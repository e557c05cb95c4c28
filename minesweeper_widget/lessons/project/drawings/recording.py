"""A canvas that keeps its commands instead of sending them."""

from typing import Any

import numpy as np
from traitlets import TraitError

from ....view.canvas_internals import SETTINGS, DetachedCanvas
from .recorder import PLAIN, Command, CommandRecorder

COMMANDS_A_STYLE = 25  # a gradient or a pattern is a whole widget on the page


class RecordingCanvas(DetachedCanvas):
    """The canvas that a student's `draw` gets."""

    def __init__(self, size: int, recorder: CommandRecorder | None = None) -> None:
        self.recorder = recorder or CommandRecorder()
        super().__init__(size, self.recorder.record)
        self.styles: dict[str, Any] = {}
        self._accepted: set[tuple[str, object]] = set()

    def __deepcopy__(self, _: object) -> "RecordingCanvas":
        return self  # a traced call gets copies of its arguments, but must draw on this one

    def empty(self) -> None:
        """Forget what was drawn on this canvas, and go back to the default colors and font."""
        self.recorder.commands = [c for c in self.recorder.commands if c.canvas is not self]
        self.reset_settings()

    def take_commands(self) -> list[Command]:
        """Return what was drawn since the last time, on this canvas and on others."""
        commands, self.recorder.commands = self.recorder.commands, []
        return commands

    def put_image_data(self, image_data: Any, x: float = 0, y: float = 0) -> None:
        # ipycanvas would compress the pixels here, which is slow and changes them a little.
        self.recorder.record(self, "putImageData", [x, y], [image_data.astype(np.uint8)])

    # Gradients and patterns are widgets, which would pile up if each `draw` made new ones.

    def create_linear_gradient(self, *arguments: Any, **keywords: Any) -> Any:
        return self._made_once(super().create_linear_gradient, arguments, keywords)

    def create_radial_gradient(self, *arguments: Any, **keywords: Any) -> Any:
        return self._made_once(super().create_radial_gradient, arguments, keywords)

    def create_pattern(self, image: Any, repetition: str = "repeat") -> Any:
        return self._made_once(super().create_pattern, (image, repetition), {}, image.model_id)

    def _made_once(self, make: Any, arguments: Any, keywords: Any, name: str = "") -> Any:
        key = repr((name, arguments, keywords))
        if key not in self.styles:
            self.recorder.count(COMMANDS_A_STYLE)
            self.styles[key] = make(*arguments, **keywords)
        return self.styles[key]

    def close(self) -> None:
        for style in getattr(self, "styles", {}).values():
            style.close()
        super().close()

    def __setattr__(self, name: str, value: Any) -> None:
        # Checking a color takes longer than all the rest of a square, so each is checked once.
        if name not in SETTINGS or not isinstance(value, str | int | float):
            super().__setattr__(name, value)
        elif (name, value) in self._accepted:
            self.keep_setting(name, value)
            self.recorder.count(1)
            self.recorder.keep(Command(self, "set", (SETTINGS[name], value)))
        else:
            try:
                super().__setattr__(name, value)
            except TraitError:  # its message is long, and gives the value last
                raise ValueError(f"ipycanvas does not accept {value!r} as a {name}") from None
            if type(value) in PLAIN:
                self._accepted.add((name, value))
