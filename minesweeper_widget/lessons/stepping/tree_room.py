"""Shares the tree's room among its rows and columns. What is far from the current call shrinks.

Sizes are in pixels, at a font size of 12. A page scales the whole tree to its pane.
"""

from collections.abc import Sequence

MOST_WIDTH, MOST_HEIGHT = 860, 196
ROW, LOWEST_WITH_TEXT = 22, 17
NEAR_ROWS = 4  # the latest rows keep their text, however many there are
SLIVER = 6  # a column that has shrunk keeps this much, unless there are very many


def row_heights(count: int) -> tuple[float, float]:
    """Return the height of each earlier row, and that of each of the `NEAR_ROWS` latest.

    >>> row_heights(3), row_heights(68)
    ((22, 22), (2.0, 17))
    """
    even = min(ROW, MOST_HEIGHT / count)
    if even >= LOWEST_WITH_TEXT:
        return even, even
    return (MOST_HEIGHT - NEAR_ROWS * LOWEST_WITH_TEXT) / (count - NEAR_ROWS), LOWEST_WITH_TEXT


def column_widths(wanted: Sequence[float], current: int) -> list[float]:
    """Return each column's width. The current call's is served first, then the root's and the way.

    >>> column_widths([400, 400, 400, 400], current=2)
    [400, 30.0, 400, 30.0]
    """
    if sum(wanted) <= MOST_WIDTH:
        return list(wanted)
    order = dict.fromkeys([current, 0, *range(current, 0, -1), *range(current, len(wanted))])
    sliver = min(SLIVER, MOST_WIDTH / 4 / len(wanted))
    served: dict[int, float] = {}
    left: float = MOST_WIDTH
    for column in order:
        if wanted[column] > left - sliver * (len(wanted) - len(served) - 1):
            break
        served[column] = wanted[column]
        left -= wanted[column]
    share = left / (len(wanted) - len(served))
    return [served.get(column, min(share, width)) for column, width in enumerate(wanted)]
