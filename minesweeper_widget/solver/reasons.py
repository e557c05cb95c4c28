"""A proof, or a guess, in words."""

from collections.abc import Collection

from ..model.wording import listed, percent, plural
from .proofs import Kind, Proof, Prover

MOST_NAMED = 4


def reason(prover: Prover, square: int, proof: Proof) -> str:
    """Return the last step of a proof, and where the squares that it relies on come from."""
    known = prover.known
    place = known.numbering.square(square)
    so = f"so {place} {'must be a mine' if proof.is_mine else 'is safe'}."
    if proof.kind is Kind.RULES:
        return f"The {known.position.rules.name} rules never put a mine there, {so}"
    if proof.kind is Kind.TOTAL:
        return f"{_total(prover, proof)}, {so}"
    if proof.kind is Kind.SEVERAL:
        opposite = "without a mine there" if proof.is_mine else "with a mine there"
        step = f"there is no way to satisfy {_named(prover, proof.numbers)} {opposite}"
    else:
        step = _one(prover, proof) if proof.kind is Kind.ONE else _two(prover, proof)
    return f"{step[0].upper()}{step[1:]}, {so}{_support(prover, proof)}"


def guess(place: tuple[int, int], risk: float, is_flagged: bool) -> str:
    action = "Take the flag off, and try it." if is_flagged else ""
    return (
        f"No square that you may reveal is certainly safe. The safest guess is {place}, "
        f"with a {percent(risk)} risk. {action}"
    ).strip()


def _one(prover: Prover, proof: Proof) -> str:
    known, number = prover.known, proof.numbers[0]
    name = known.name(number)
    if proof.is_mine:
        room = (known.numbering.around(number) & known.hidden).bit_count() - len(proof.uses)
        if proof.uses:
            return f"{name} has only {plural(room, 'square')} left that could be mined"
        return f"{name} touches only {plural(room, 'hidden square')}"
    if not proof.uses:
        return f"{name} touches no mine"
    mines = listed(map(known.numbering.square, proof.uses))
    return f"{name} already touches {'a mine' if len(proof.uses) == 1 else 'mines'} at {mines}"


def _two(prover: Prover, proof: Proof) -> str:
    a, b = map(prover.known.name, proof.numbers)
    if proof.is_mine:
        return f"{a} limits the mines that it can share with {b}, which then needs all the rest"
    return f"{b} forces all the mines that {a} still needs into the squares that they share"


def _total(prover: Prover, proof: Proof) -> str:
    known = prover.known
    total = plural(known.position.mines, "mine")
    if known.mines_left == 0:
        return f"The numbers account for the whole total of {total}"
    if known.mines_left == known.unknown.bit_count():
        return f"The total of {total} leaves no undecided square free"
    opposite = "without a mine there" if proof.is_mine else "with a mine there"
    return f"The total is {total}, and no layout {opposite} fits both that and the numbers"


def _support(prover: Prover, proof: Proof) -> str:
    earlier = [(prover.known.numbering.square(s), prover.proofs[s]) for s in proof.uses]
    numbers = frozenset().union(*(other.rests_on for _, other in earlier))
    if not numbers:
        return ""
    if proof.kind is Kind.ONE and not proof.is_mine:
        what = "That mine follows" if len(earlier) == 1 else "Those mines follow"
    else:
        facts = [f"{place} is {'a mine' if other.is_mine else 'safe'}" for place, other in earlier]
        what = f"This uses that {listed(facts)}, which follows"
        if len(facts) > MOST_NAMED:
            what = f"This uses {len(facts)} squares beside them, which follow"
    return f" {what} from {_named(prover, numbers)}."


def _named(prover: Prover, numbers: Collection[int]) -> str:
    if len(numbers) > MOST_NAMED:
        return f"{prover.known.name(min(numbers))} and {len(numbers) - 1} more numbers"
    return listed(map(prover.known.name, sorted(numbers)))
