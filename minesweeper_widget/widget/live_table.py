"""Keeps the table of a live board up to date, for a screen reader. input.js puts it on the page."""

from collections.abc import Callable
from typing import Any

from ..view.hold import DRAWING
from ..view.words import SquareWords, board_table
from .pause import AfterPause

QUIET_SECONDS = 0.2


class LiveTable:
    """Sends a whole table to a new view, and after that only the squares whose words change.

    `read` returns the words of the squares that may have changed since it was last called. The
    table travels in messages and is not widget state, so no notebook stores it.
    """

    def __init__(
        self, title: str, read: Callable[[], SquareWords], send: Callable[[dict[str, Any]], None]
    ) -> None:
        self._title, self._read, self._send = title, read, send
        self._words: SquareWords = {}
        self._is_on_page = False
        self.update_soon = AfterPause(QUIET_SECONDS, self._update).ask

    def empty(self) -> None:
        """Forget the squares, for a board that may have another size."""
        self._words = {}
        self.send_whole()

    def send_whole(self) -> None:
        self._is_on_page = False
        self.update_soon()

    def _update(self) -> None:
        with DRAWING:
            words = self._read()
            changed = [(*s, text) for s, text in words.items() if self._words.get(s) != text]
            self._words.update(words)
            if not self._is_on_page:
                self._send({"table": board_table(self._title, self._words)})
            elif changed:
                self._send({"cells": changed})
            self._is_on_page = bool(self._words)
