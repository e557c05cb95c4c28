"""A walk as one HTML file: the live walk's scripts and styles, and a table of all that it shows."""

import gzip
import json
import re
from base64 import b64encode
from functools import cache, partial
from html import escape

from ... import widget
from ...view.svg import numbered_picture
from ...widget.panel import asset
from .step_views import StepViews, View
from .stopping_points import stop_after

MOST_STOPS = 10_000
MOST_SQUARES = 2_000_000  # over all the stops, since each has a whole board
# A piece is a line of code, a call on the stack or in the tree, a square, or a row of a table.
BEFORE_A_PIECE = re.compile(r"(?=<div class=|<g |<li>|<use |<tr>)")

CONSOLE_SCRIPTS = ("fit.js", "present.js", "question.js", "console.js")
SCRIPTS = (*CONSOLE_SCRIPTS, "saved_walk.js", "saved_questions.js", "saved.js")
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<noscript>This page needs JavaScript. Download it, and open it in a browser.</noscript>
<main>
<div class="minesweeper minesweeper-walk widget-box">
<div class="minesweeper-console"></div>
<div class="minesweeper-numbered saved-board widget-box"></div>
</div>
</main>
<script id="table" type="text/plain">{table}</script>
<script type="module">{script}</script>
</html>
"""


class Table:
    """All that a saved walk shows. Steps repeat each other, so each piece is kept only once.

    Its page opens at the first step of the first run, with these `options`.
    """

    def __init__(self, options: View) -> None:
        self._options, self._title = options, ""
        self._runs: list[View] = []
        self._pieces: dict[str, int] = {}  # each with its number
        self._texts: dict[tuple[int, ...], int] = {}
        self.questions: list[View] | None = None

    def add_run(self, views: StepViews) -> int:
        """Write down a run under each setting that is short enough, and return its number."""
        limit = min(MOST_STOPS, MOST_SQUARES // max(1, views.boards.rows * views.boards.cols))
        count = len(views.stops(self._options["by"], self._options["fold"]))
        if count > limit:
            raise ValueError(
                f"This walk has {count:,} steps, and a file can hold {limit:,}. To shorten it, "
                'give `walk` by="call" and fold=True, or a smaller board or number.'
            )
        panes_at, settings = cache(partial(self._panes_at, views)), []
        for by, fold in ("line", False), ("line", True), ("call", False), ("call", True):
            stops, entries = views.stops(by, fold), []
            for index, number in enumerate(stops if len(stops) <= limit else []):
                entry = {"number": number, "panes": panes_at(number, fold)}
                for move in "over", "out":
                    entry[move] = stop_after(views.trace, stops, index, move)
                entries.append(entry)
            settings += [{"by": by, "fold": fold, "stops": entries}] if entries else []
        self._runs.append({"fixed": views.fixed_parts(), "settings": settings})
        self._title = self._title or f"A walk through {views.trace.steps[0].call}"
        return len(self._runs) - 1

    def page(self) -> str:
        style = asset(widget.__name__, "style.css")
        style += asset(__package__, "walk.css") + asset(__package__, "saved.css")
        script = asset(widget.__name__, "keys.js")
        script += "".join(asset(__package__, name) for name in SCRIPTS)
        title = escape(self._title)
        return PAGE.format(title=title, style=style, table=self._packed(), script=script)

    def _packed(self) -> str:
        """Return the table as compressed JSON in base64, which no text in it can break out of."""
        table = {
            "options": self._options,
            "runs": self._runs,
            "questions": self.questions,
            "pieces": list(self._pieces),
            "texts": list(self._texts),
        }
        text = json.dumps(table, separators=(",", ":"))
        return b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()

    def _panes_at(self, views: StepViews, number: int, fold: bool) -> dict[str, int]:
        rows, cols = views.boards.rows, views.boards.cols
        board = numbered_picture([views.tiles(number)], rows, cols, views.theme) if rows else ""
        panes = views.panes(number, fold, arrows=True) | {"board": board + views.table(number)}
        return {name: self._number_of(text) for name, text in panes.items()}

    def _number_of(self, text: str) -> int:
        pieces = []
        for piece in BEFORE_A_PIECE.split(text):
            pieces.append(self._pieces.setdefault(piece, len(self._pieces)))
        return self._texts.setdefault(tuple(pieces), len(self._texts))
