"""Seeds the generators that a student's code draws on, and puts their state back afterwards."""

import random
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from ...view.interrupts import with_clean_up

T = TypeVar("T")

SEEDS_APART = 1_000_003  # since two generators with the same seed would give the same numbers


def seed_all(seed: int, own: Sequence[Any] = ()) -> None:
    """Seed `random`, NumPy's generator if it is in use, and the student's own generators."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed % 2**32)
    for number, generator in enumerate(own, start=1):
        its_seed = (seed + number * SEEDS_APART) % 2**32
        if hasattr(generator, "bit_generator"):
            generator.bit_generator.state = type(generator.bit_generator)(its_seed).state
        else:
            generator.seed(its_seed)


def keeping_randomness(work: Callable[[], T]) -> T:
    """Return `work()`, and leave the generators that all code shares as they were found."""
    ways_back = list(map(way_back_for, _shared_generators()))
    return with_clean_up(work, lambda: [way_back() for way_back in ways_back])


def own_generators(things: Iterable[object]) -> list[Any]:
    """Return those of the things that a student made, as with `random.Random()`."""
    kinds: tuple[type, ...] = (random.Random,)
    if numpy_random := sys.modules.get("numpy.random"):
        kinds += numpy_random.Generator, numpy_random.RandomState
    found = [thing for thing in things if issubclass(type(thing), kinds)]
    shared = _shared_generators()
    return [g for g in found if g not in shared and not isinstance(g, random.SystemRandom)]


def way_back_for(generator: Any) -> Callable[[], object]:
    """Return a function that puts a generator back to the state that it has now."""
    if isinstance(generator, random.Random):
        return partial(generator.setstate, generator.getstate())
    if hasattr(generator, "bit_generator"):
        return partial(setattr, generator.bit_generator, "state", generator.bit_generator.state)
    return partial(generator.set_state, generator.get_state())


def _shared_generators() -> list[Any]:
    # The functions of these modules are the methods of one generator each.
    methods: list[Any] = [random.getstate]
    if numpy_random := sys.modules.get("numpy.random"):
        methods.append(numpy_random.get_state)
    return [method.__self__ for method in methods]
