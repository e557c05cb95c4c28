"""Random choices that repeat by seed on every Python version.

Python promises a stable sequence from `random()` alone, not from `sample`, `shuffle` or
`randrange`, so everything here is built on it.
"""

from random import Random, SystemRandom

from . import validate
from .squares import Square, Squares


def seed_or_new(seed: int | None) -> int:
    """Return the seed given, or make one up, leaving the `random` module's state alone."""
    if seed is None:
        return SystemRandom().getrandbits(48)
    return validate.integer("seed", seed)


def pick_index(length: int, rng: Random) -> int:
    """Return a random place in a list of this length."""
    return int(rng.random() * length)


def pick_squares(
    rows: int, cols: int, count: int, avoid: Squares, rng: Random
) -> frozenset[Square]:
    """Return `count` different squares outside `avoid`, each such set equally likely.

    Think of a list of the numbers 0, 1, 2, ..., one for each square in reading order. Each place in
    turn swaps with itself or a later place (the Fisher–Yates shuffle), until enough are picked.
    The list is never built: a place holds its own number until a swap changes it. So ten
    squares out of a million cost ten steps.
    """
    picked: list[Square] = []
    numbers = {}  # the number at each place that a swap has used
    total = rows * cols
    for place in range(total):
        if len(picked) == count:
            break
        other = place + pick_index(total - place, rng)
        if place not in numbers:
            numbers[place] = place
        if other not in numbers:
            numbers[other] = other
        number = numbers[other]
        numbers[other] = numbers[place]
        square = (number // cols, number % cols)
        if square not in avoid:
            picked.append(square)
    return frozenset(picked)
