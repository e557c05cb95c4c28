"""A walk as one HTML file: the live walk's scripts and styles, and a table of all that it shows."""

import gzip
import json
import re
from base64 import b64encode
from html import escape

from ... import widget
from ...view.svg import numbered_picture
from ...widget.panel import asset
from .step_views import StepViews, View
from .stopping_points import stop_after, stopping_points

MOST_STOPS = 10_000
MOST_SQUARES = 2_000_000  # over all the stops, since each has a whole board
# A piece is a line of code, a call on the stack or in the tree, or a square.
BEFORE_A_PIECE = re.compile(r"(?=<div class=|<g |<use )")

SCRIPTS = ("fit.js", "present.js", "console.js", "saved.js")
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<noscript>This page needs JavaScript. Download it, and open it in a browser.</noscript>
<div class="minesweeper minesweeper-walk widget-box">
<div class="minesweeper-console"></div>
<div class="minesweeper-numbered saved-board widget-box"></div>
</div>
<script id="table" type="text/plain">{table}</script>
<script type="module">{script}</script>
</html>
"""


def saved_page(views: StepViews, options: View) -> str:
    """Return the page, which opens at the first step with these options."""
    limit = min(MOST_STOPS, MOST_SQUARES // max(1, views.boards.rows * views.boards.cols))
    count = len(stopping_points(views.trace, options["by"], options["fold"]))
    if count > limit:
        raise ValueError(
            f"This walk has {count:,} steps, and a file can hold {limit:,}. To shorten it, "
            'give `walk` by="call" and fold=True, or a smaller board or number.'
        )
    table = Table(views)
    for by, fold in ("line", False), ("line", True), ("call", False), ("call", True):
        stops = stopping_points(views.trace, by, fold)
        if len(stops) <= limit:
            table.add_setting(by, fold, stops)

    style = asset(widget.__name__, "style.css")
    style += asset(__package__, "walk.css") + asset(__package__, "saved.css")
    script = asset(widget.__name__, "keys.js")
    script += "".join(asset(__package__, name) for name in SCRIPTS)
    title = escape(f"A walk through {views.trace.steps[0].call}")
    return PAGE.format(title=title, style=style, table=table.packed(options), script=script)


class Table:
    """All that a saved walk shows. Steps repeat each other, so each piece is kept only once."""

    def __init__(self, views: StepViews) -> None:
        self._views = views
        self._settings: list[View] = []
        self._pieces: dict[str, int] = {}  # each with its number
        self._texts: dict[tuple[int, ...], int] = {}
        self._panes: dict[tuple[int, bool], dict[str, int]] = {}  # by step, and folded or not

    def add_setting(self, by: str, fold: bool, stops: list[int]) -> None:
        """Write down what each stop shows, and where Step over and Step out lead from it."""
        entries = []
        for index, number in enumerate(stops):
            entry = {"number": number, "panes": self._panes_at(number, fold)}
            for move in "over", "out":
                entry[move] = stop_after(self._views.trace, stops, index, move)
            entries.append(entry)
        self._settings.append({"by": by, "fold": fold, "stops": entries})

    def packed(self, options: View) -> str:
        """Return the table as compressed JSON in base64, which no text in it can break out of."""
        table = {
            "options": options,
            "fixed": self._views.fixed_parts(),
            "settings": self._settings,
            "pieces": list(self._pieces),
            "texts": list(self._texts),
        }
        text = json.dumps(table, separators=(",", ":"))
        return b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()

    def _panes_at(self, number: int, fold: bool) -> dict[str, int]:
        if (number, fold) not in self._panes:
            panes = self._views.panes(number, fold) | {"board": self._board_at(number)}
            numbers = {name: self._number_of(text) for name, text in panes.items()}
            self._panes[number, fold] = numbers
        return self._panes[number, fold]

    def _board_at(self, number: int) -> str:
        boards = self._views.boards
        if not boards.rows:
            return ""
        return numbered_picture([boards.tiles(number)], boards.rows, boards.cols, self._views.theme)

    def _number_of(self, text: str) -> int:
        pieces = []
        for piece in BEFORE_A_PIECE.split(text):
            pieces.append(self._pieces.setdefault(piece, len(self._pieces)))
        return self._texts.setdefault(tuple(pieces), len(self._texts))
