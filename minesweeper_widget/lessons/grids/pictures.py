"""Still pictures of plain lists."""

from collections.abc import Mapping
from math import isclose
from statistics import fmean
from typing import Any

from IPython import get_ipython
from IPython.display import display

from ...model import Square
from ...model.formats.files import PathLike
from ...view import Theme
from ...view.geometry import MAX_DRAWN_SIDE
from ...view.svg import numbered_picture, save_picture
from ...view.theme import find_theme
from ...view.tiles import Tile, Tiles
from ...view.words import MEANINGS, Meanings, board_table, with_notes, words_of
from ...widget.stand_in import readable_copy
from ..guard.watch import CURRENT
from .plain import Cells, as_rows, cells_of, size_of
from .tiles import layered_tiles, roles_of

NAME = "A picture, whose squares are in the next table"


class Picture:
    """A still picture of one board with row and column numbers, or of several side by side.

    A screen reader hears each square with these `meanings`, and then its entry in `notes`.
    """

    def __init__(
        self,
        *boards: Tiles,
        theme: str | Theme = "green",
        meanings: Meanings = MEANINGS,
        notes: Mapping[Square, str] | None = None,
    ) -> None:
        self.boards, self._theme = boards, find_theme(theme)
        self.meanings, self._notes = meanings, notes or {}
        self._just_shown_in: int | None = None

    def appear(self) -> "Picture":
        """Show the picture at once, as `print` does, and not again if it ends the cell."""
        shell = get_ipython()
        if shell and not CURRENT.guarded:
            display(self)
            self._just_shown_in = id(shell.displayhook.exec_result)
        return self

    def save(self, path: PathLike) -> None:
        """Write the picture to an .svg file, for a slide or an exam paper."""
        if not CURRENT.guarded:  # a check draws no pictures
            save_picture(path, self._repr_svg_())

    def tables(self, title: str) -> str:
        """Return each board as a table for a screen reader."""
        html, count = "", len(self.boards)
        for number, tiles in enumerate(self.boards, start=1):
            words = with_notes(words_of(tiles, self.meanings), self._notes)
            html += board_table(title if count == 1 else f"{title} {number} of {count}", words)
        return html

    def _ipython_display_(self) -> None:
        cell, self._just_shown_in = self._just_shown_in, None
        if cell != id(get_ipython().displayhook.exec_result):
            picture = self._repr_svg_()
            display(readable_copy(picture, NAME, self.tables("Board")), raw=True)
            display({"image/svg+xml": picture, "text/plain": repr(self)}, raw=True)

    def _repr_svg_(self) -> str:
        return numbered_picture(self.boards, *size_of(self.boards[0]), self._theme)

    def __repr__(self) -> str:
        return "\n\n".join(map(tiles_text, self.boards))


def tiles_text(tiles: Tiles) -> str:
    """Return tiles as lines of marks, for where there are no pictures."""
    rows, cols = size_of(tiles)
    lines = [[_mark(tiles[row, col]) for col in range(cols)] for row in range(rows)]
    width = max(len(mark) for line in lines for mark in line)
    return "\n".join(" ".join(mark.center(width) for mark in line).rstrip() for line in lines)


def _mark(tile: Tile) -> str:
    marks = {"exploded": "X", "flagged": "F", "hidden": "#", "shown": str(tile.number or ".")}
    is_mine = tile.mine and tile.ground in ("hidden", "shown")
    mark = tile.label or ("*" if is_mine else marks[tile.ground])
    mark = f"[{mark}]" if "current" in tile.marks else mark
    mark = f"({mark})" if "because" in tile.marks else mark
    mark = f"{mark}+" if "listed" in tile.marks else mark
    return f"{mark}!" if "differs" in tile.marks else mark


def show(*grids: Any, theme: str | Theme = "green") -> Picture:
    """Draw `mined`, with `state` or a grid of numbers over it if you give one.

    >>> show([[True, False, False]], [["hidden", "shown", "flagged"]])
    * 1 F
    """
    if CURRENT.guarded:  # a check would draw thousands of pictures, and show none
        return Picture()
    layers = [_drawable_cells(grid) for grid in grids]
    sizes = [size_of(cells) for cells in layers]
    if len(set(sizes)) != 1:
        given = " and ".join(f"{rows}×{cols}" for rows, cols in sizes) or "none"
        raise ValueError(f"show needs one grid, or several of the same size, but got {given}.")
    return Picture(layered_tiles(layers, roles_of(layers), *sizes[0]), theme=theme).appear()


def heat_map(numbers: Any) -> Picture:
    """Draw a grid of numbers, red above their average and pale below. None is left empty."""
    cells = _drawable_cells(numbers)
    values = {square: value for square, value in cells.items() if value is not None}
    if not (values and all(isinstance(v, int | float) and v >= 0 for v in values.values())):
        raise ValueError("heat_map needs a grid of numbers, none of them below 0.")
    average, tiles = fmean(values.values()), layered_tiles([], [], *size_of(cells))
    for square, value in values.items():
        heat = 0.3 + 1.5 * (value / (average or 1) - 1)  # palest at a fifth below the average
        tiles[square] = Tile("shown", label=f"{value:g}", heat=round(min(max(heat, 0), 0.65), 2))
    notes = {square: _beside_average(value, average) for square, value in values.items()}
    return Picture(tiles, meanings=MEANINGS | {"hidden": "empty"}, notes=notes).appear()


def _beside_average(value: float, average: float) -> str:
    if isclose(value, average):
        return "average"
    return "above average" if value > average else "below average"


def _drawable_cells(grid: Any) -> Cells:
    rows = as_rows(grid)
    if rows is None:
        raise TypeError(f"Expected a list of lists, such as [[True, False]], not {grid!r:.60}.")
    cells = cells_of(rows)
    if not cells or max(size_of(cells)) > MAX_DRAWN_SIDE:
        raise ValueError(
            f"A grid must have from 1 to {MAX_DRAWN_SIDE} rows and columns to be drawn."
        )
    return cells
