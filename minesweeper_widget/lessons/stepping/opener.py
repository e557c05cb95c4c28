"""A button that turns into a walk. Recording a run is put off until somebody wants to see it."""

from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.display import display

from ...widget.shown_box import ShownBox
from ...widget.stand_in import note_in_its_place


class Opener(ShownBox):
    """A button that makes a walk when it is pressed, and shows the walk in its place."""

    def __init__(self, label: str, make_walk: Callable[[], Any]) -> None:
        button = ipywidgets.Button(description=label, layout={"width": "max-content"})
        button.on_click(self._open)
        self._label, self._make_walk = label, make_walk
        super().__init__([button])

    def _open(self, button: ipywidgets.Button) -> None:
        try:
            walk = self._make_walk()
            walk.take_focus()
            self.children = [walk]
        except Exception as error:  # raised from a callback, it would appear in no cell
            self.children = [ipywidgets.Label(f"This case cannot be stepped through. {error}")]

    def _ipython_display_(self) -> None:
        display(note_in_its_place("Run this cell again to step through this case."), raw=True)
        super()._ipython_display_()

    def __repr__(self) -> str:
        return f"[{self._label}]"
