"""The painter for the ear: tiles become words, and a board becomes a table of them.

A screen reader moves through a table cell by cell, and reads out each cell's row and column. A
table needs no script and no kernel, so it serves a live board, a picture and a saved page alike.
"""

import re
from collections.abc import Mapping
from html import escape

from ..model import Square
from ..model.wording import plural
from .tiles import Tile, Tiles

Meanings = Mapping[str, str]  # the words for a ground, for a mark, or for "label"
SquareWords = dict[Square, str]

# One look can mean several things, so a report or a walk replaces some of these.
MEANINGS = {
    "hidden": "hidden",
    "flagged": "flagged",
    "exploded": "shown mine",
    "label": "{}",
    "goal": "the goal",
    "reach": "within reach",
    "wrong": "no mine here",
    "hint": "the hint",
    "because": "used by the hint",
    "proved mine": "a mine that the hint uses",
    "proved safe": "a safe square that the hint uses",
    "visited": "visited",
    "listed": "in a list or set",
    "waiting": "a call waits here",
    "current": "current",
    "read": "just read",
    "written": "just written",
    "current and written": "current, just written",
    "differs": "differs",
}
IN_A_GAME = MEANINGS | {"exploded": "the mine stepped on", "label": "{} chance of a mine"}

# An untrusted notebook drops style sheets, and of these it keeps all but `user-select`.
UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden;opacity:0;user-select:none"
TABLE_START = f'<div style="{UNSEEN}"><table style="white-space:nowrap">'
TABLE_END = "</table></div>"


def describe(tile: Tile, meanings: Meanings = MEANINGS) -> str:
    """Put into words all that a tile shows, and no more.

    >>> describe(Tile("hidden", marks=("reach", "goal"))), describe(Tile("shown", 2))
    ('hidden, within reach, the goal', '2')
    """
    parts = [] if tile.ground == "shown" else [meanings[tile.ground]]
    if tile.mine and tile.ground != "exploded":
        parts.append("mine")
    if tile.number:
        parts.append("shown" if "goal" in tile.marks else str(tile.number))  # the house covers it
    if tile.label:
        parts.append(meanings["label"].format(tile.label))
    return ", ".join([*(parts or ["blank"]), *(meanings[mark] for mark in tile.marks)])


def words_of(tiles: Tiles, meanings: Meanings = MEANINGS) -> SquareWords:
    """Return the words for each square."""
    words = {tile: describe(tile, meanings) for tile in set(tiles.values())}
    return {square: words[tile] for square, tile in tiles.items()}


def with_notes(words: SquareWords, notes: Mapping[Square, str]) -> SquareWords:
    """Return the same words, with more said about some of the squares."""
    return words | {square: f"{words[square]}, {notes[square]}" for square in words.keys() & notes}


def board_table(title: str, words: SquareWords) -> str:
    """Return a board as an HTML table that the eye does not see, or "" if it has no squares."""
    if not words:
        return ""
    last_row, last_col = max(words)
    rows, cols = range(last_row + 1), range(last_col + 1)
    # HTML lets cells and rows go without end tags, which would be a third of a large table.
    html = f"<caption>{escape(title)}: {plural(len(rows), 'row')}, {plural(len(cols), 'column')}"
    html += "</caption><tr><td>" + "".join(f'<th scope="col">column {col}' for col in cols)
    cells = {text: f"<td>{escape(text)}" for text in set(words.values())}
    for row in rows:
        html += f'<tr><th scope="row">row {row}' + "".join(cells[words[row, col]] for col in cols)
    return TABLE_START + html + TABLE_END


def tables_in(html: str) -> str:
    """Return the boards' tables that are in some HTML, without the rest."""
    return "".join(re.findall(f"{re.escape(TABLE_START)}.*?{TABLE_END}", html, re.DOTALL))


def unseen(text: str) -> str:
    """Return HTML for words that are heard and not seen, such as the meaning of a sign."""
    return f'<span style="{UNSEEN}">{escape(text)}</span>'
