"""Sets of directions that a mistaken loop over the neighbors is left with."""

from itertools import product

from ...model import EIGHT_WAYS, FOUR_WAYS

DIAGONALS = frozenset(EIGHT_WAYS) - frozenset(FOUR_WAYS)

# A range that stops short in one dimension or both, with the diagonals or without.
_RANGES = ((-1, 0), (0, 1), (-1, 0, 1))
ONE_SIDED = {
    frozenset(ways).intersection(product(downs, rights))
    for ways in (EIGHT_WAYS, FOUR_WAYS)
    for downs, rights in product(_RANGES, repeat=2)
    if len(downs + rights) < 6
}

# A loop that is left after its first neighbor, its first row or column, or at the middle square.
FIRST_FEW = {frozenset([way]) for way in EIGHT_WAYS} | {
    frozenset(order[:count])
    for order in (EIGHT_WAYS, [(right, down) for down, right in EIGHT_WAYS])
    for count in (3, 4)
}
