"""What the numbers of a position say, and what follows from one of them or from two."""

from collections.abc import Iterator
from functools import cache

from ..model import Position
from ..model.position import COUNT_MARKS
from ..model.wording import plural
from .effort import Effort
from .masks import Mask, Numbering, many_bits

# A number, by its bit: the undecided squares around it, and how many of those are mined.
Clues = dict[int, tuple[Mask, int]]
COUNTS = {mark: count for count, mark in enumerate(COUNT_MARKS)}


class Knowledge:
    """What is known of a position, as sets of squares in the bits of integers.

    Each hidden square is in `mines`, `unknown`, or neither, which means that it is safe.
    """

    def __init__(self, position: Position, effort: Effort) -> None:
        if not isinstance(position, Position):
            raise TypeError(f"Expected a Position, such as game.position(), not {position!r:.60}.")
        self.position, self.effort = position, effort
        self.numbering = numbering = Numbering(position.rows, position.cols)
        self._text = text = " " * numbering.first + " ".join(position.lines)
        if "?" in text:
            raise ValueError(f"The number at {position.marked('?')[0]} is not from 0 to 8.")
        backward = text[::-1].encode()
        self.hidden, self.exposed, self.mines, numbers, blanks = (
            int(backward.translate(_ones_for(marks)), 2)
            for marks in ("#F", "*", "*X", "12345678", ".")
        )
        self.given_safe = numbering.mask(position.rules.never_mined(position.rows, position.cols))
        self.unknown = self.hidden & ~self.given_safe
        useful = numbers | (blanks & numbering.beside(self.unknown | self.mines))
        effort.spend(useful.bit_count() * (1 + len(text) // 1000))
        # Each number's bit, with the mask of its neighbors and its count.
        self.numbers = [(i, numbering.around(i), COUNTS[text[i]]) for i in many_bits(useful)]

    @property
    def mines_left(self) -> int:
        return self.position.mines - self.mines.bit_count()

    def name(self, index: int) -> str:
        """Return a number as a sentence names it."""
        mark = self._text[index]
        return f"the {'blank' if mark == '.' else mark} at {self.numbering.square(index)}"

    def clues(self) -> Clues:
        """Return what the numbers say about the squares that are still unknown."""
        clues = {}
        for index, near, count in self.numbers:
            undecided, need = near & self.unknown, count - (near & self.mines).bit_count()
            if not 0 <= need <= undecided.bit_count():
                raise self.contradiction(index)
            if undecided:
                clues[index] = undecided, need
        return clues

    def settle_easy_squares(self) -> None:
        """Decide every square that one number decides, and drop the numbers that are used up."""
        unknown, mines, before = self.unknown, self.mines, -1
        while unknown != before:
            before, still_open = unknown, []
            # Back and forth, so that a chain of deductions is followed whichever way it runs.
            for number in reversed(self.numbers):
                index, near, count = number
                undecided, need = near & unknown, count - (near & mines).bit_count()
                if is_telling(undecided, need):
                    unknown ^= undecided
                    mines |= undecided if need else 0
                elif 0 < need < undecided.bit_count():
                    still_open.append(number)
                else:
                    raise self.contradiction(index)
            self.numbers = still_open
            self.effort.spend(len(still_open) * (1 + len(self._text) // 5000))
        self.unknown, self.mines = unknown, mines

    def contradiction(self, index: int) -> ValueError:
        return ValueError(f"No layout of mines fits {self.name(index)} and the squares around it.")

    def wrong_total(self, fewest: int, most: int) -> ValueError:
        known, total = self.mines.bit_count(), self.position.mines
        advice = ""
        if not known + fewest <= total <= known + most:
            advice = f": the position needs from {known + fewest} to {known + most}"
        return ValueError(f"No layout fits the total of {plural(total, 'mine')}{advice}.")


@cache
def _ones_for(marks: str) -> bytes:
    """Return a table that turns these marks into 1, and all others into 0."""
    return bytes(ord("1" if chr(byte) in marks else "0") for byte in range(256))


def is_telling(undecided: Mask, need: int) -> bool:
    """Return whether one number decides its squares: it needs no mine, or a mine on every one."""
    return need == 0 or need == undecided.bit_count()


def telling_pairs(clues: Clues, width: int) -> Iterator[tuple[int, int, Mask, Mask]]:
    """Yield (a, b, safe, mined) for two overlapping numbers that decide some squares.

    If b needs so many more mines than a that all its own squares must be mined, then the rest of
    b's mines are in the squares they share. That satisfies a, so a's own squares are safe.
    """
    later = {down * width + right for down in (0, 1, 2) for right in range(-2, 3)}
    gaps = sorted(gap for gap in later if gap > 0)
    for a, (near_a, need_a) in clues.items():
        for gap in gaps:
            if a + gap in clues:
                near_b, need_b = clues[b := a + gap]
                if (shared := near_a & near_b) and near_a != near_b:
                    only_a, only_b = near_a ^ shared, near_b ^ shared
                    if need_b - need_a == only_b.bit_count():
                        yield a, b, only_a, only_b
                    elif need_a - need_b == only_a.bit_count():
                        yield b, a, only_b, only_a
