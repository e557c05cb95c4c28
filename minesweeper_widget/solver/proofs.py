"""Deduction that remembers its reasons, the simplest first."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from math import dist
from typing import NamedTuple

from .clues import Clues, Knowledge, is_telling, telling_pairs
from .effort import Effort, TooTangled
from .masks import Mask, bits
from .regions import regions_of
from .sweep import Sweep

ANY: Mask = -1  # every bit is set


class Kind(Enum):
    """What a proof reasons from: a flag, the rules, some numbers or the total of mines."""

    FLAG = auto()
    RULES = auto()
    ONE = auto()
    TWO = auto()
    SEVERAL = auto()
    TOTAL = auto()


class Proof(NamedTuple):
    """Why a square is mined or safe."""

    is_mine: bool
    kind: Kind  # of the last step
    numbers: tuple[int, ...]  # those used in the last step
    uses: tuple[int, ...]  # squares proved earlier that the last step relies on
    rests_on: frozenset[int]  # every number used, in any step
    hardest: int  # the value of the hardest kind of step in it
    needs: tuple[int, ...] = ()  # the mines that each of `numbers` still lacked


class Prover:
    """Proves squares safe or mined, from one number and from two.

    `proofs` holds a `Proof` for the bit of each such square.
    `right_flags` are flagged squares that are known to be mined, and need no proof.
    """

    def __init__(self, known: Knowledge, right_flags: Iterable[int] = ()) -> None:
        self.known = known
        by_rules = Proof(False, Kind.RULES, (), (), frozenset(), Kind.ONE.value)
        self.proofs = dict.fromkeys(bits(known.hidden & known.given_safe), by_rules)
        for flag in right_flags:
            self.proofs[flag] = Proof(True, Kind.FLAG, (), (), frozenset(), Kind.ONE.value)
            known.unknown ^= 1 << flag
            known.mines |= 1 << flag
        while True:
            self.clues = known.clues()
            known.numbers = [number for number in known.numbers if number[0] in self.clues]
            known.effort.spend(len(self.clues))
            # A round uses only what earlier rounds proved, so the shortest proof comes first.
            found = list(self._from_one_number()) or list(self._from_two_numbers())
            if not found:
                return
            for squares, proof in sorted(found, key=lambda pair: len(pair[1].rests_on)):
                squares &= known.unknown
                self.proofs.update(dict.fromkeys(bits(squares), proof))
                known.unknown ^= squares
                known.mines |= squares if proof.is_mine else 0

    def mines_used(self, proof: Proof) -> list[int]:
        """Return the mines that a proof's last step relies on."""
        return [square for square in proof.uses if self.proofs[square].is_mine]

    def unseen(self, proof: Proof) -> list[int]:
        """Return the squares that its last step relies on, but that the board does not show."""
        return [square for square in proof.uses if self.proofs[square].kind is not Kind.FLAG]

    def all_used(self, proof: Proof) -> set[int]:
        """Return the squares that any of its steps relies on."""
        used: set[int] = set()
        waiting = list(proof.uses)
        while waiting:
            square = waiting.pop()
            if square not in used:
                used.add(square)
                waiting.extend(self.proofs[square].uses)
        return used

    def _from_one_number(self) -> Iterator[tuple[Mask, Proof]]:
        for number, (near, need) in self.clues.items():
            if is_telling(near, need):
                among = ANY if need else self.known.mines
                yield near, self._proof(need > 0, Kind.ONE, [number], among)

    def _from_two_numbers(self) -> Iterator[tuple[Mask, Proof]]:
        around = self.known.numbering.around
        for a, b, safe, mined in telling_pairs(self.clues, self.known.numbering.width):
            # A safe square matters only if it takes room away from b alone.
            among = self.known.mines | (around(b) & ~around(a))
            yield safe, self._proof(False, Kind.TWO, [a, b], among)
            yield mined, self._proof(True, Kind.TWO, [a, b], among)

    def explain_counted(self, square: int, is_mine: bool) -> Proof:
        """Return a proof for a square that counting has decided, on as few numbers as will do."""
        regions = regions_of(self.clues)
        region = next((r for r in regions if any(square in g.squares for g in r.groups)), None)
        needed = {number: self.clues[number] for number in region.numbers} if region else {}
        if not _numbers_prove(needed, square, is_mine, Effort()):
            is_all_found = self.known.mines_left == 0  # then no safe square plays a part
            earlier = self.known.mines if is_all_found else self.known.hidden & ~self.known.unknown
            return self._proof(is_mine, Kind.TOTAL, list(self.clues), anywhere=earlier)
        place, effort = self.known.numbering.square, Effort(200_000)
        farthest_first = sorted(needed, key=lambda n: -dist(place(n), place(square)))
        with suppress(TooTangled):
            for number in farthest_first:
                others = {other: clue for other, clue in needed.items() if other != number}
                if _numbers_prove(others, square, is_mine, effort):
                    needed = others
        return self._proof(is_mine, Kind.SEVERAL, sorted(needed))

    def _proof(
        self, is_mine: bool, kind: Kind, numbers: list[int], among: Mask = ANY, anywhere: Mask = 0
    ) -> Proof:
        """Gather what a step relies on: proved squares `among` its neighbors, and `anywhere`."""
        near = anywhere
        for number in numbers:
            near |= self.known.numbering.around(number) & among
        uses = sorted(bits(near & self.known.hidden & ~self.known.unknown))
        earlier = [self.proofs[square] for square in uses]
        rests_on = frozenset(numbers).union(*(proof.rests_on for proof in earlier))
        hardest = max([kind.value, *(proof.hardest for proof in earlier)])
        needs = tuple(self.clues[number][1] for number in numbers)
        return Proof(is_mine, kind, tuple(numbers), tuple(uses), rests_on, hardest, needs)


def _numbers_prove(clues: Clues, square: int, is_mine: bool, effort: Effort) -> bool:
    """Return whether these numbers alone rule out the opposite."""
    opposite = clues | {-1: (1 << square, int(not is_mine))}
    return any(not Sweep(region, opposite, effort).counts for region in regions_of(opposite))
