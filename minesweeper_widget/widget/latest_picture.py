"""Keeps a widget's stand-in up to date, so that a saved notebook shows it as it last stood."""

from collections import deque
from collections.abc import Callable, Iterable

import ipywidgets
from IPython import get_ipython
from IPython.display import DisplayHandle

from ..view.hold import DRAWING
from .pause import AfterPause
from .stand_in import stand_in

QUIET_SECONDS = 0.5
# Any cell may move a game. A notebook never lets go of a widget, so only the newest are looked at.
NEWEST: deque["LatestPicture"] = deque(maxlen=20)


class LatestPicture:
    """A stand-in that is replaced after each cell, and after the browser uses one of `parts`."""

    def __init__(
        self,
        draw: Callable[[], str | None],
        describe: Callable[[], str],
        in_words: Callable[[], str],
        parts: Iterable[ipywidgets.Widget],
    ) -> None:
        self._draw, self._describe, self._in_words = draw, describe, in_words
        self._output = DisplayHandle()
        self._shown = ""
        self._later = AfterPause(QUIET_SECONDS, self.update)
        for part in parts:
            part.on_msg(self._later.ask)
            part.observe(self._later.ask)
        if shell := get_ipython():
            shell.events.register("post_run_cell", _update_newest)  # again changes nothing
            NEWEST.append(self)

    def display(self, picture: str) -> None:
        self._shown = picture
        self._output.display(stand_in(picture, self._describe(), self._in_words()), raw=True)

    def update(self) -> None:
        with DRAWING:
            picture = self._draw()
        if picture and picture != self._shown:
            self._shown = picture
            self._output.update(stand_in(picture, self._describe(), self._in_words()), raw=True)

    def stop(self) -> None:
        self._later.cancel()
        if self in NEWEST:
            NEWEST.remove(self)


def _update_newest(result: object) -> None:
    for picture in list(NEWEST):
        picture.update()
