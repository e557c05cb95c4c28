"""Counts the layouts of one region, without listing them.

Backtracking would try every layout. But once some groups are decided, all that matters for the rest
is how many mines each number still needs. So the sweep decides one group at a time, and merges the
partial layouts that leave the same needs.

Take this position. Each 1 has two squares of its own, and they share the two in the middle:

    # # # #        left   middle middle right
    # 1 1 #        left     1      1    right

| After deciding | The two numbers still need | Partial layouts                         |
|----------------|----------------------------|-----------------------------------------|
| nothing        | 1 and 1                    | 1 with no mine                          |
| left           | 1 and 1                    | 1 with no mine                          |
|                | 0 and 1                    | 2 with one mine                         |
| middle         | 0 and 0                    | 2 with one mine, which is in the middle |
|                | 0 and 1                    | 2 with one mine, which is on the left   |
| right          | 0 and 0                    | 2 with one mine, and 4 with two         |

After the middle, "1 and 1" is dropped, because the first number has no square left for its mine.
After the right, two rows have the same needs, so they are merged.

>>> from minesweeper_widget.model import Position
>>> from minesweeper_widget.solver.clues import Knowledge
>>> from minesweeper_widget.solver.regions import regions_of
>>> clues = Knowledge(Position.from_text("####/#11#", mines=2), Effort()).clues()
>>> sweep = Sweep(next(regions_of(clues)), clues, Effort())
>>> sweep.fewest, sweep.counts
(1, [2, 4])
>>> sweep.mines_by_group(weights=[1, 1])  # left, middle and right, over all six layouts
[4, 2, 4]

Two kinds of list are packed into one integer each, so that Python adds a whole list in one step:

- *Needs* has five bits for each number. A need that falls below zero sets the top one of its five.
- A *tally* is a count of layouts for each number of mines, `width` bits apiece. It is a polynomial:
  a shift adds a mine to every layout, and a product joins two independent sets of layouts.
"""

from collections.abc import Sequence
from math import comb

from .clues import Clues
from .effort import Effort
from .regions import Region

SLOT = 5
# For a group of each size: a number of mines, and the ways to choose their squares.
CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]


class Sweep:
    """A count of the layouts of one region, made one group of squares at a time.

    `counts[k]` is the number of layouts with `fewest + k` mines. It is empty if none fits.
    """

    def __init__(self, region: Region, clues: Clues, effort: Effort) -> None:
        self.region, self._effort = region, effort
        self._width = 1 + sum(len(group.squares) for group in region.groups)
        self._width += 3  # room to weigh each layout by the mines in one group
        one_of = {number: 1 << SLOT * place for place, number in enumerate(region.numbers)}
        # For each group: its size, and what one mine in it takes off the needs.
        self._steps = [
            (len(group.squares), sum(map(one_of.__getitem__, group.numbers)))
            for group in region.groups
        ]
        needs = sum(clues[number][1] * one for number, one in one_of.items())
        self._layers = self._forward(needs, below_zero=sum(one_of.values()) << SLOT - 1)
        tally = self._layers[-1].get(0, 0)
        self.fewest = max(0, (tally & -tally).bit_length() - 1) // self._width
        self.counts = self._unpacked(tally)

    @property
    def stuck_at(self) -> int:
        """A number at which the last partial layout was ruled out."""
        return self.region.groups[self._layers.index({}) - 1].numbers[0]

    def _forward(self, needs: int, below_zero: int) -> list[dict[int, int]]:
        """Return, before each group and after the last, the tally for each set of needs."""
        width, layers = self._width, [{needs: 1}]
        room = sum(size * unit for size, unit in self._steps)  # undecided squares, by number
        for done, (size, unit) in enumerate(self._steps):
            self._effort.spend(len(layers[-1]) * (1 + size) * (1 + done * width // 3000))
            room -= size * unit
            merged: dict[int, int] = {}
            for needs, tally in layers[-1].items():
                for mines, ways in CHOICES[size]:
                    left = needs - mines * unit
                    if not (left | (room - left)) & below_zero:  # no number has too many or few
                        merged[left] = merged.get(left, 0) + (tally * ways << mines * width)
            layers.append(merged)
        return layers

    def mines_by_group(self, weights: Sequence[int]) -> list[int]:
        """Return the mines in each group, summed over all layouts, in one sweep back.

        A layout with `fewest + k` mines counts `weights[k]` times.
        """
        width, sums = self._width, []
        ahead = {0: 1}  # for each set of needs, the tally of the ways to finish from there
        for (size, unit), layer in zip(self._steps[::-1], self._layers[-2::-1], strict=True):
            from_here, mined = {}, 0
            for needs, tally in layer.items():
                finishes = weighted = 0
                for mines, ways in CHOICES[size]:
                    if rest := ahead.get(needs - mines * unit):
                        finishes += (rest := rest * ways << mines * width)
                        weighted += rest * mines
                if finishes:
                    from_here[needs] = finishes
                    mined += tally * weighted
            self._effort.spend(len(from_here) * (mined.bit_length() // 1500) ** 2 // 8)
            sums.append(sum(map(int.__mul__, self._unpacked(mined), weights)))
            ahead = from_here
        return sums[::-1]

    def _unpacked(self, tally: int) -> list[int]:
        width, counts = self._width, []
        tally >>= self.fewest * width
        while tally:
            counts.append(tally & (1 << width) - 1)
            tally >>= width
        return counts
