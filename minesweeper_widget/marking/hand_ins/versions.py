"""Tells two versions of one notebook from two different pieces of work, such as both labs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .found import HandIn
from .read_code import imports_in

ENDING = re.compile(r"(\.ipynb\.json|\.ipynb\.txt|\.\w+)$", re.IGNORECASE)
# What a browser or Jupyter adds to a name that is taken.
COPY = re.compile(r"(?: ?\((\d+)\)|-Copy(\d+))$")


class Versions(NamedTuple):
    """The versions of one piece of work."""

    files: list[HandIn]  # the last is the one that counts
    is_order_known: bool


def stem(name: str) -> str:
    """Return a file's name without its ending.

    >>> stem("student.one.ipynb.json")
    'student.one'
    """
    return ENDING.sub("", name)


def versions_among(files: list[HandIn]) -> list[Versions]:
    """Sort one student's files into pieces of work, each with its versions."""
    groups = {file: [file] for file in files}
    for earlier, later in related_pairs(files):
        if groups[earlier] is not groups[later] and are_versions(earlier, later):
            groups[earlier] += groups[later]
            groups.update(dict.fromkeys(groups[later], groups[earlier]))
    return [_in_order(group) for file, group in groups.items() if file is group[0]]


def related_pairs(files: list[HandIn]) -> Iterator[tuple[HandIn, HandIn]]:
    """Yield the pairs that share a function or a name. No other pair is worth comparing."""
    holders: dict[str, list[HandIn]] = defaultdict(list)
    for file in files:
        traits = [*sorted(file.functions), f"{_first_name(file)}.py"]
        for earlier in dict.fromkeys(other for trait in traits for other in holders[trait]):
            yield earlier, file
        for trait in traits:
            holders[trait].append(file)


def are_versions(one: HandIn, other: HandIn) -> bool:
    """Say whether two files define mostly the same functions, or else have the same name."""
    ours, theirs = one.functions, other.functions
    if (ours and theirs and ours.isdisjoint(theirs)) or is_a_program_and_its_module(one, other):
        return False
    if len(ours & theirs) > max(len(ours), len(theirs)) / 2:
        return True
    return _first_name(one) == _first_name(other)


def is_a_program_and_its_module(one: HandIn, other: HandIn) -> bool:
    """Say whether either of two files imports the other."""
    return any(
        module.path.suffix == ".py" and _first_name(module) in imports_in(program.code.lower())
        for program, module in ((one, other), (other, one))
        if _first_name(module) not in imports_in(module.code.lower())  # as in an export of it
    )


def are_copies(one: HandIn, other: HandIn) -> bool:
    """Say whether two files lie side by side with names such as lab.py and lab (1).ipynb."""
    return one.path.parent == other.path.parent and _first_name(one) == _first_name(other)


def _in_order(files: list[HandIn]) -> Versions:
    files = sorted(files, key=lambda file: (_arrival(file), _preference(file)))
    arrivals = {_arrival(file) for file in files}
    return Versions(files, is_order_known=len(arrivals) == len(files))


def _arrival(file: HandIn) -> tuple[str, int]:
    return (file.origin.time, file.origin.upload) if file.origin else ("", 0)


def _preference(file: HandIn) -> tuple[bool, bool, int, str]:
    """Rank files that arrived together: readable, then notebooks, then by number and name."""
    name = _own_name(file)
    copy = COPY.search(stem(name))
    number = int(copy[1] or copy[2]) if copy else 0
    return not file.problem, ".ipynb" in name.lower(), number, stem(name).lower()


def _first_name(file: HandIn) -> str:
    """Return the name that a file had before it was copied."""
    name = stem(_own_name(file))
    if file.origin:
        name = re.sub(file.origin.platform.copy_ending, "", name)
    return COPY.sub("", name).lower()


def _own_name(file: HandIn) -> str:
    """Return a file's name without what the platform put in front of it."""
    if file.origin and file.origin.file and file.path.name.endswith(file.origin.file):
        return file.origin.file
    return file.path.name
