"""Puts a proof, or a guess, into words."""

from collections.abc import Collection

from ..model import Square
from ..model.wording import listed, percent, plural
from .clues import Knowledge
from .proofs import Kind, Proof, Prover

MOST_NAMED = 4  # a longer list of squares is easier to see on the board than to read


def reason(prover: Prover, square: int, proof: Proof) -> str:
    """Return the last step of a proof, and anything that it uses which is not on the board."""
    known = prover.known
    place = known.numbering.square(square)
    opposite = "without a mine there" if proof.is_mine else "with a mine there"
    if proof.kind is Kind.RULES:
        step = f"the {known.position.rules.name} rules never put a mine there"
    elif proof.kind is Kind.ONE:
        step = _why_mined(prover, proof) if proof.is_mine else _why_safe(prover, proof)
    elif proof.kind is Kind.TWO:
        step = _by_two_numbers(prover, proof)
    elif proof.kind is Kind.SEVERAL:
        step = f"there is no way to satisfy {_names_of(known, proof.numbers)} {opposite}"
    else:
        step = _by_the_total(prover, proof, opposite)
    so = f"so {place} {'must be a mine' if proof.is_mine else 'is safe'}."
    return f"{step[0].upper()}{step[1:]}, {so}{_not_on_the_board(prover, proof)}"


def guess(place: Square, risk: float, is_flagged: bool) -> str:
    action = "Take the flag off, and try it." if is_flagged else ""
    return (
        f"No square that you may reveal is certainly safe. The safest guess is {place}, "
        f"with a risk of {percent(risk)}. {action}"
    ).strip()


def why_right(known: Knowledge, flags: Collection[int], numbers: Collection[int]) -> str:
    """Return which numbers prove these flags, for a player who has just been told of a bad one."""
    places = listed(map(known.numbering.square, flags))
    are_right = f"flag at {places} is" if len(flags) == 1 else f"flags at {places} are"
    return f"The {are_right} right because of {_names_of(known, numbers)}."


def _why_mined(prover: Prover, proof: Proof) -> str:
    name, need = prover.known.name(proof.numbers[0]), proof.needs[0]
    mines = prover.mines_used(proof)
    if prover.unseen(proof):
        return f"{name} touches only {plural(len(mines) + need, 'square')} that could be mined"
    flagged = f"{plural(len(mines), 'flagged mine')} and " if mines else ""
    return f"{name} touches {flagged}only {plural(need, 'hidden square')}"


def _why_safe(prover: Prover, proof: Proof) -> str:
    name, mines = prover.known.name(proof.numbers[0]), prover.mines_used(proof)
    noun = "mine" if prover.unseen(proof) else "flagged mine"
    if not mines:
        return f"{name} touches no mine"
    if len(mines) == 1:
        return f"{name} already touches a {noun} at {prover.known.numbering.square(mines[0])}"
    return f"{name} already touches {plural(len(mines), noun)}"


def _by_two_numbers(prover: Prover, proof: Proof) -> str:
    """Return the words for a proof from two numbers, a and b.

    b needs all of its own squares to be mined, and then as many shared ones as a allows.
    """
    a, b = map(prover.known.name, proof.numbers)
    need_a, need_b = proof.needs
    near_b = prover.known.numbering.around(proof.numbers[1])
    has_a_mine = any(near_b >> mine & 1 for mine in prover.mines_used(proof))
    noun = "more mine" if has_a_mine else "mine"
    if proof.is_mine:
        rest = need_b - need_a
        return (
            f"{b} needs {plural(need_b, noun)}, but only {need_a} of them can touch {a}. "
            f"That leaves {plural(rest, 'mine')} for {plural(rest, 'square')}"
        )
    return (
        f"{b} needs at least {plural(need_a, noun)} in the squares that it shares with {a}. "
        f"That completes {a}"
    )


def _by_the_total(prover: Prover, proof: Proof, opposite: str) -> str:
    known = prover.known
    total = plural(known.position.mines, "mine")
    if known.mines_left == 0 and prover.mines_used(proof) and not prover.unseen(proof):
        return f"the total is {total}, and every mine is flagged"
    if known.mines_left == 0:
        return f"the numbers account for the whole total of {total}"
    if known.mines_left == known.unknown.bit_count():
        return f"the total of {total} leaves no undecided square free"
    return f"the total is {total}, and no layout {opposite} fits both that and the numbers"


def _not_on_the_board(prover: Prover, proof: Proof) -> str:
    """Name the proved squares that the rules do not yet let the player reveal or flag."""
    unseen = prover.unseen(proof)
    if not unseen or proof.kind is Kind.TOTAL:
        return ""
    if len(unseen) > MOST_NAMED:
        return f" This uses the {len(unseen)} marked squares that are out of reach."
    facts: list[str] = []
    numbers: set[int] = set()
    is_by_rules = False
    for square in unseen:
        earlier = prover.proofs[square]
        verdict = "a mine" if earlier.is_mine else "safe"
        facts.append(f"{prover.known.numbering.square(square)} is {verdict}")
        numbers |= earlier.rests_on
        is_by_rules |= earlier.kind is Kind.RULES
    sources = ["the rules"] if is_by_rules else []
    if numbers:
        is_short = len(numbers) <= MOST_NAMED
        sources.append(_names_of(prover.known, numbers) if is_short else "the marked numbers")
    return f" This uses that {listed(facts)}, which follows from {listed(sources)}."


def _names_of(known: Knowledge, numbers: Collection[int]) -> str:
    if len(numbers) > MOST_NAMED:
        return f"the {len(numbers)} marked numbers"
    return listed(map(known.name, sorted(numbers)))
