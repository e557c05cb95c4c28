"""Sets of squares as the bits of one integer, so that & and | work on a whole board at once."""

from collections.abc import Iterable, Iterator
from itertools import compress, count, product

from ..model import EIGHT_WAYS, Square
from ..model.squares import Offsets

Mask = int
ZERO_OR_ONE = bytes.maketrans(b"01", b"\0\1")


class Numbering:
    """Gives each square a bit. A spare row and column keep neighbors from wrapping around."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.width = width = cols + 1
        self.first = width + 1  # the bit of square (0, 0)
        self._ring = 0b111 | 0b101 << width | 0b111 << 2 * width

    def index(self, square: Square) -> int:
        return self.first + square[0] * self.width + square[1]

    def square(self, index: int) -> Square:
        return divmod(index - self.first, self.width)

    def mask(self, squares: Iterable[Square]) -> Mask:
        return sum(1 << self.index(square) for square in set(squares))

    def squares(self, mask: Mask) -> Iterator[Square]:
        return compress(product(range(-1, self.rows), range(-1, self.cols)), _each_bit(mask))

    def everything(self) -> Mask:
        return int(("0" + "1" * self.cols) * self.rows, 2) << self.first

    def around(self, index: int) -> Mask:
        """Return the eight bits around one, spare ones included."""
        return self._ring << (index - self.first)

    def beside(self, mask: Mask, ways: Offsets = EIGHT_WAYS) -> Mask:
        """Return the bits that are one step from any of these."""
        near = 0
        for down, right in ways:
            near |= mask << (self.first + down * self.width + right)
        return near >> self.first


def bits(mask: Mask) -> Iterator[int]:
    """Yield the places of the bits that are set, highest first. Quick when they are few.

    >>> list(bits(0b10110))
    [4, 2, 1]
    """
    while mask:
        yield (index := mask.bit_length() - 1)
        mask ^= 1 << index


def many_bits(mask: Mask) -> list[int]:
    """Return the places of the bits that are set, lowest first. Quick when they are many."""
    return list(compress(count(), _each_bit(mask)))


def _each_bit(mask: Mask) -> bytes:
    return bin(mask)[:1:-1].encode().translate(ZERO_OR_ONE)
