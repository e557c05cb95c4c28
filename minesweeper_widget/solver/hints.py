"""Chooses the one move to suggest."""

from collections import deque
from math import inf
from typing import Literal, NamedTuple

from ..model import EIGHT_WAYS, Position, Square
from ..model.rules import within_reach
from ..model.squares import neighbors
from . import reasons
from .chances import chances_of
from .clues import Knowledge
from .effort import Effort, TooTangled
from .masks import many_bits
from .proofs import Kind, Prover

Action = Literal["reveal", "flag", "unflag"]


class Hint(NamedTuple):
    """A move, the chance that its square is mined, and why. `because` holds the numbers used."""

    square: Square
    action: Action
    risk: float
    reason: str
    because: frozenset[Square]


def hint(position: Position) -> Hint:
    """Return a legal move with the simplest reason, or the safest guess if nothing is certain.

    >>> hint(Position.from_text("1#", mines=1)).reason
    'The 1 at (0, 0) touches only 1 hidden square, so (0, 1) must be a mine.'
    """
    return _Chooser(position).best()


class _Chooser:
    def __init__(self, position: Position) -> None:
        self.known = known = Knowledge(position, Effort())
        self.rules, self.place = position.rules, known.numbering.square
        self.shown, self.flags = set(position.counts), set(position.marked("F"))
        self.goal = self.rules.goal(position.rows, position.cols)
        if known.mines or (self.goal and self.goal <= self.shown):
            raise ValueError("The game is over, so there is no move to hint at.")
        self.prover = Prover(known)
        self.risks = {index: float(proof.is_mine) for index, proof in self.prover.proofs.items()}
        self.is_counted = self._count()
        self.distance = self._distances()
        self.front = min((self.distance.get(square, inf) for square in self.shown), default=inf)

    def best(self) -> Hint:
        if certain := self._certain():
            return self._proved(min(certain, key=self._rank))
        if not self.is_counted:
            raise TooTangled("No simple deduction is left, and the rest is too tangled to count.")
        guesses = [i for i, risk in self.risks.items() if risk < 1 and self._action(i, False)]
        is_won = not self.goal and all(risk == 1 for risk in self.risks.values())
        if not guesses:
            raise ValueError("The game is won." if is_won else "No safe move is left.")
        return self._guessed(min(guesses, key=self._rank_guess))

    def _count(self) -> bool:
        """Add the exact risks. With a simple move in hand, do not try for long."""
        if self._certain():
            self.known.effort = Effort(100_000)
        try:
            chances = chances_of(self.known)
        except TooTangled:
            return False
        for index in many_bits(self.known.unknown):
            self.risks[index] = chances.beside_numbers.get(index, chances.elsewhere)
        return True

    def _certain(self) -> list[int]:
        return [
            i for i, risk in self.risks.items() if risk in (0, 1) and self._action(i, risk == 1)
        ]

    def _action(self, index: int, is_mine: bool) -> Action | None:
        """Return what the player should do about a square, if the rules allow it now."""
        square, rules = self.place(index), self.rules
        if square in self.flags:
            may_unflag = not is_mine and within_reach(square, self.shown, rules.flag_reach)
            is_useful = self.risks[index] == 0 or within_reach(square, self.shown, rules.reach)
            return "unflag" if may_unflag and is_useful else None
        if is_mine:
            return "flag" if within_reach(square, self.shown, rules.flag_reach) else None
        return "reveal" if within_reach(square, self.shown, rules.reach) else None

    def _rank(self, index: int) -> tuple[float, ...]:
        """Wrong flags come first, then steps toward a goal, then the simplest reason."""
        square, is_mine = self.place(index), self.risks[index] == 1
        proof, distance = self.prover.proofs.get(index), self.distance.get(square, inf)
        hardest, length = (proof.hardest, len(proof.rests_on)) if proof else (Kind.TOTAL.value, 0)
        if not self.goal:
            return square not in self.flags, hardest, is_mine, length, index
        is_no_nearer = distance >= self.front
        return square not in self.flags, is_mine, is_no_nearer, hardest, distance, length, index

    def _rank_guess(self, index: int) -> tuple[float, ...]:
        """Of equal risks, the fewer unknown neighbors a square has, the likelier it is to help."""
        square = self.place(index)
        crowd = (self.known.numbering.around(index) & self.known.unknown).bit_count()
        return self.risks[index], square in self.flags, self.distance.get(square, inf), crowd, index

    def _proved(self, index: int) -> Hint:
        is_mine = self.risks[index] == 1
        proof = self.prover.proofs.get(index) or self.prover.explain_counted(index, is_mine)
        action = self._action(index, is_mine) or "reveal"
        reason = reasons.reason(self.prover, index, proof)
        if action == "unflag":
            reason = f"The flag at {self.place(index)} is wrong. {reason}"
        because = frozenset(map(self.place, proof.rests_on))
        return Hint(self.place(index), action, self.risks[index], reason, because)

    def _guessed(self, index: int) -> Hint:
        square, risk = self.place(index), self.risks[index]
        because = frozenset(self.shown.intersection(neighbors(square, *self._size())))
        is_flagged = square in self.flags
        reason = reasons.guess(square, risk, is_flagged)
        return Hint(square, "unflag" if is_flagged else "reveal", risk, reason, because)

    def _distances(self) -> dict[Square, int]:
        """Return the steps from each square to the goal, going round the known mines."""
        mines = {self.place(index) for index, risk in self.risks.items() if risk == 1}
        distance, queue = dict.fromkeys(self.goal, 0), deque(self.goal)
        while queue:
            square = queue.popleft()
            for other in neighbors(square, *self._size(), self.rules.reach or EIGHT_WAYS):
                if other not in distance and other not in mines:
                    distance[other] = distance[square] + 1
                    queue.append(other)
        return distance

    def _size(self) -> tuple[int, int]:
        return self.known.position.rows, self.known.position.cols
