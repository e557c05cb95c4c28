"""Chooses the one move to suggest."""

from collections.abc import Iterable
from math import inf
from typing import Literal, NamedTuple

from ..model import Position, Square
from ..model.routes import walking_distances
from ..model.rules import within_reach
from ..model.squares import neighbors
from . import reasons
from .chances import chances_of
from .clues import Knowledge
from .effort import Effort, TooTangled
from .masks import many_bits
from .proofs import Kind, Proof, Prover

HintAction = Literal["reveal", "flag", "unflag"]


class Hint(NamedTuple):
    """A move, the chance that its square is mined, and why. `because` holds the numbers used."""

    square: Square
    action: HintAction
    risk: float
    reason: str
    because: frozenset[Square]


class Explanation(NamedTuple):
    """A hint, and the squares not yet shown that its reason takes to be mined or safe."""

    hint: Hint
    mines: frozenset[Square] = frozenset()
    safe: frozenset[Square] = frozenset()


def hint(position: Position) -> Hint:
    """Return a legal move with the simplest reason, or the safest guess if nothing is certain.

    >>> hint(Position.from_text("1#", mines=1)).reason
    'The 1 at (0, 0) touches only 1 hidden square, so (0, 1) must be a mine.'
    """
    return explain(position).hint


def explain(position: Position) -> Explanation:
    """Return the hint together with the mines and safe squares that it uses.

    >>> explain(Position.from_text("1F1#", mines=1)).mines
    frozenset({(0, 1)})
    """
    return _HintChooser(position).best()


class _HintChooser:
    """Works out the risk of each hidden square in one position, and chooses the best move."""

    def __init__(self, position: Position) -> None:
        self.known = known = Knowledge(position, Effort())
        self.rules, self.square_at = position.rules, known.numbering.square
        self.shown, self.flags = set(position.counts), set(position.marked("F"))
        self.size = position.rows, position.cols
        self.goal = self.rules.goal(*self.size)
        if known.mines or (self.goal and self.goal <= self.shown):
            raise ValueError("The game is over, so there is no move to hint at.")

        # The numbers alone decide what is true.
        self.prover = self.without_flags = Prover(known)
        self.risks = {index: float(proof.is_mine) for index, proof in self.prover.proofs.items()}
        self.is_counted = self._add_exact_risks()
        # A flag that they prove right needs no second proof, which keeps a reason short.
        flags = map(known.numbering.index, self.flags)
        if right_flags := [index for index in flags if self.risks.get(index) == 1]:
            self.prover = Prover(Knowledge(position, Effort()), right_flags)

        mines = self._squares_at(index for index, risk in self.risks.items() if risk == 1)
        self.distance = walking_distances(self.goal, *self.size, self.rules.reach, mines)
        distances = [self.distance.get(square, inf) for square in self.shown]
        self.nearest_shown = min(distances, default=inf)

    def best(self) -> Explanation:
        if certain := self._certain_moves():
            return self._explain_proof(*self._first_step(min(certain, key=self._rank_certain)))
        if not self.is_counted:
            raise TooTangled("No simple deduction is left, and the rest is too tangled to count.")
        guesses = [i for i, risk in self.risks.items() if risk < 1 and self._move_for(i, False)]
        is_won = not self.goal and all(risk == 1 for risk in self.risks.values())
        if not guesses:
            raise ValueError("The game is won." if is_won else "No safe move is left.")
        return Explanation(self._hint_for_guess(min(guesses, key=self._rank_guess)))

    def _add_exact_risks(self) -> bool:
        """Add the exact risks. With a simple move in hand, do not try for long."""
        if self._certain_moves():
            self.known.effort = Effort(100_000)
        try:
            chances = chances_of(self.known)
        except TooTangled:
            return False
        for index in many_bits(self.known.unknown):
            self.risks[index] = chances.beside_numbers.get(index, chances.elsewhere)
        return True

    def _certain_moves(self) -> list[int]:
        return [
            i for i, risk in self.risks.items() if risk in (0, 1) and self._move_for(i, risk == 1)
        ]

    def _move_for(self, index: int, is_mine: bool) -> HintAction | None:
        """Return what the player should do about a square, if the rules allow it now."""
        square = self.square_at(index)
        may_reveal = within_reach(square, self.shown, self.rules.reach)
        may_flag = within_reach(square, self.shown, self.rules.flag_reach)
        if square in self.flags:
            is_useful = may_reveal or self.risks.get(index, 0) == 0
            return "unflag" if may_flag and is_useful and not is_mine else None
        if is_mine:
            return "flag" if may_flag else None
        return "reveal" if may_reveal else None

    def _rank_certain(self, index: int) -> tuple[float, ...]:
        """Return the sort key of a certain move, which is smallest for the best.

        Wrong flags come first, then simple steps toward a goal, then the simplest reason.
        """
        square, is_mine = self.square_at(index), self.risks[index] == 1
        proof, distance = self.prover.proofs.get(index), self.distance.get(square, inf)
        hardest, length = (proof.hardest, len(proof.rests_on)) if proof else (Kind.TOTAL.value, 0)
        if not self.goal:
            return square not in self.flags, hardest, is_mine, length, index
        is_no_nearer = distance >= self.nearest_shown
        is_hard = hardest > Kind.TWO.value
        is_unflagged = square not in self.flags
        return is_unflagged, is_mine, is_hard, is_no_nearer, hardest, distance, length, index

    def _rank_guess(self, index: int) -> tuple[float, ...]:
        """Return the sort key of a guess, which is smallest for the safest.

        Of equal risks, the fewer unknown neighbors a square has, the likelier it is to help.
        """
        square = self.square_at(index)
        crowd = (self.known.numbering.around(index) & self.known.unknown).bit_count()
        return self.risks[index], square in self.flags, self.distance.get(square, inf), crowd, index

    def _first_step(self, index: int) -> tuple[int, Proof]:
        """Return the first move on the way to this square, so that a hint is a single step."""
        proofs = self.prover.proofs
        proof = proofs.get(index) or self.prover.explain_counted(index, self.risks[index] == 1)
        needed = self.prover.all_used(proof)
        for square, earlier in proofs.items():  # in the order in which they were proved
            if square in needed and self._move_for(square, earlier.is_mine):
                return square, earlier
        return index, proof

    def _explain_proof(self, index: int, proof: Proof) -> Explanation:
        square, action = self.square_at(index), self._move_for(index, proof.is_mine) or "reveal"
        reason, because = reasons.reason(self.prover, index, proof), proof.rests_on
        mines = self.prover.mines_used(proof)
        if action == "unflag":
            reason = f"The flag at {square} is wrong. {reason}"
            if numbers := self._short_proof_of(mines):
                reason = f"{reason} {reasons.why_right(self.known, mines, numbers)}"
                because |= numbers
        safe = set(proof.uses).difference(mines)
        hint = Hint(square, action, float(proof.is_mine), reason, self._squares_at(because))
        return Explanation(hint, self._squares_at(mines), self._squares_at(safe))

    def _short_proof_of(self, mines: list[int]) -> set[int]:
        """Return the numbers that prove these flagged mines, or none if they are too many."""
        numbers: set[int] = set()
        for mine in mines:
            if mine not in self.without_flags.proofs or self.square_at(mine) not in self.flags:
                return set()
            numbers |= self.without_flags.proofs[mine].rests_on
        return numbers if max(len(numbers), len(mines)) <= reasons.MOST_NAMED else set()

    def _squares_at(self, indexes: Iterable[int]) -> frozenset[Square]:
        return frozenset(map(self.square_at, indexes))

    def _hint_for_guess(self, index: int) -> Hint:
        square, risk = self.square_at(index), self.risks[index]
        because = frozenset(self.shown.intersection(neighbors(square, *self.size)))
        is_flagged = square in self.flags
        reason = reasons.guess(square, risk, is_flagged)
        return Hint(square, "unflag" if is_flagged else "reveal", risk, reason, because)
