"""`square_at`: which square is under a pixel."""

from collections.abc import Iterator
from itertools import product

from ...model import Square
from ...model.wording import plural
from ..checking import Case, Exercise


def square_at(x: int, y: int, size: int) -> Square:
    return y // size, x // size


def _why(expected: Square, x: int, y: int, size: int) -> str:
    row, col = expected
    return (
        f"The answer is {expected}. The row comes first: there is room for "
        f"{plural(row, 'whole square')} of {size} pixels above y = {y}. Then comes the column: "
        f"there is room for {col} to the left of x = {x}."
    )


def _case(x: int, y: int, size: int) -> Case:
    is_inside = {x % size, y % size}.isdisjoint({0, size - 1})
    return Case((x, y, size), part="inside" if is_inside else "borders")


def _cases() -> Iterator[Case]:
    yield _case(50, 10, 40)
    for size in 40, 25, 1, 7:
        places = {0, size // 2, size - 1, size, 3 * size - 1, 3 * size, 12 * size + size // 3}
        yield from (_case(x, y, size) for x, y in product(sorted(places), repeat=2))


SQUARE_AT = Exercise(square_at, _cases, why=_why)
