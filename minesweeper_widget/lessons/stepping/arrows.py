"""The call tree on the board: an arrow from each call's square to those that it called."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from math import atan2, degrees, dist, inf

from ...model import Square
from ...view.geometry import UNIT
from ...view.svg import MARGIN
from ...view.tiles import Tiles
from ..grids.plain import size_of
from ..tracing import Call, Trace

# For each kind of arrow: its color, its width, and its greatest length.
LOOKS = {"idle": ("#555555", 1, 16), "done": ("#222222", 1.8, inf), "way": ("#0b57d0", 4, inf)}
CLEAR_OF_A_DIGIT, CLEAR_OF_NOTHING = 11, 4  # how far from a square's center an arrow stops

Pair = tuple[Square, Square]


class Arrows:
    """The arrows of a run. It has none, unless a function of a square calls itself."""

    def __init__(self, trace: Trace, square_of: Callable[[Call], Square | None]) -> None:
        self._pairs: dict[Call, Pair] = {}
        firsts: dict[tuple[Pair, str], int] = {}  # the step at which each arrow appears
        latest: dict[Call | None, Square | None] = {}  # a helper stands for its caller's square
        for call in trace.all_calls:
            start = latest.get(call.caller)
            end = square_of(call) if call.source in trace.recursive_sources else None
            latest[call] = end or start
            if start and end and start != end:
                self._pairs[call] = start, end
                kind = "idle" if call in trace.idle_calls else "done"
                firsts.setdefault(((start, end), kind), call.first_step)
        self._arrows, self._steps = list(firsts), list(firsts.values())

    def __bool__(self) -> bool:
        return bool(self._pairs)

    def svg(self, number: int, stack: list[Call], fold: bool, tiles: Tiles) -> str:
        """Return the arrows at a step, to lay over a board. The calls under way are bold."""
        way = dict.fromkeys(self._pairs[call] for call in stack if call in self._pairs)
        begun = self._arrows[: bisect_right(self._steps, number)]
        arrows = [(pair, kind) for pair, kind in begun if pair not in way]
        arrows = [(pair, kind) for pair, kind in arrows if not (fold and kind == "idle")]
        arrows += [(pair, "way") for pair in way]
        rows, cols = size_of(tiles)
        body = "".join(
            _arrow(pair, kind, (rows, cols), *(_clearance(tiles, square, kind) for square in pair))
            for pair, kind in arrows
        )
        size = f'width="{cols * UNIT}" height="{rows * UNIT}"'
        return (
            f'<svg class="minesweeper-arrows" aria-hidden="true" x="{MARGIN}" y="{MARGIN}" {size} '
            f'viewBox="0 0 {cols * UNIT} {rows * UNIT}" stroke-linecap="round">{body}</svg>'
        )


def _clearance(tiles: Tiles, square: Square, kind: str) -> int:
    tile = tiles.get(square)
    if tile and (tile.number or tile.label or tile.mine):
        return CLEAR_OF_A_DIGIT
    return 0 if kind == "way" else CLEAR_OF_NOTHING


@lru_cache(maxsize=4096)
def _arrow(pair: Pair, kind: str, shape: tuple[int, int], before: int, after: int) -> str:
    """Return one arrow. It is drawn pointing right from the origin, and then turned and moved."""
    color, width, longest = LOOKS[kind]
    (x, y), (end_x, end_y) = (_center(square, *shape) for square in pair)
    length, size = dist((x, y), (end_x, end_y)), 3 + width
    aside = bow = 0
    if min(length, longest) > 1.5 * UNIT:  # it jumps over squares, so it goes round their digits
        before, after, aside, bow = 0, 0, -12, -12
    tip = max(before + 7, min(longest, length - after))
    line = f"M{before} 0Q{(before + tip) / 2:.0f} {bow} {tip - size / 2:.0f} 0"
    head = f"M{tip:.0f} 0l{-size * 1.3:.1f} {size * 0.7:.1f}v{-size * 1.4:.1f}z"
    turn = degrees(atan2(end_y - y, end_x - x))
    place = f"translate({x:g} {y:g}) rotate({turn:.0f}) translate(0 {aside})"
    return (
        f'<g class="{kind}" transform="{place}">'
        f'<path d="{line}" fill="none" stroke="#ffffff" stroke-width="{width + 1.6:g}"/>'
        f'<path d="{head}" fill="{color}" stroke="#ffffff" stroke-width="0.8"/>'
        f'<path d="{line}" fill="none" stroke="{color}" stroke-width="{width:g}"/></g>'
    )


def _center(square: Square, rows: int, cols: int) -> tuple[float, float]:
    """Return a square's center. One that is off the board is taken to the board's edge."""
    row, col = square
    return min(max(col + 0.5, 0), cols) * UNIT, min(max(row + 0.5, 0), rows) * UNIT
