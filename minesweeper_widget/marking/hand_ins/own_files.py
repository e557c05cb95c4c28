"""Finds the files that were handed in beside a notebook, such as a module that it imports."""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from .found import HandIn, OwnFile
from .read_code import imports_in
from .students import Student

SharedPlace = tuple[object, PurePosixPath]  # a platform's attempt, if there is one, and a folder
Entries = dict[str, dict[PurePosixPath, OwnFile]]  # what is in a folder, with all that is below


def add_own_files(students: Sequence[Student], files: Sequence[OwnFile]) -> None:
    """Give each hand-in the files in its folder. Where students share one, only those it names."""
    owners: dict[SharedPlace, set[Student]] = defaultdict(set)
    for student in students:
        for hand_in in student.files:
            for folder in hand_in.path.parents:
                owners[_place(hand_in, folder)].add(student)
    entries: dict[SharedPlace, Entries] = defaultdict(lambda: defaultdict(dict))
    # In order of arrival, so that a file which was handed in again takes the older one's place.
    for file in sorted(files, key=lambda file: file.origin.upload if file.origin else 0):
        for folder in file.path.parents:
            name = file.own_path.relative_to(folder)
            if ".." not in name.parts and not _hides_a_standard_module(name):
                entries[_place(file, folder)][name.parts[0]][name] = file

    for student in students:
        for hand_in in student.files:
            place = _place(hand_in, hand_in.path.parent)
            named = _named_by(hand_in.code, entries[place])
            for entry in named if len(owners[place]) > 1 else entries[place]:
                for name, file in entries[place][entry].items():
                    if file.path != hand_in.path:
                        hand_in.own_files[str(name)] = file.data
                        if entry in named and name.suffix == ".py":
                            hand_in.modules.append(file.path)


def _place(file: HandIn | OwnFile, folder: PurePosixPath) -> SharedPlace:
    return file.origin and file.origin.attempt, folder


def _hides_a_standard_module(name: PurePosixPath) -> bool:
    return name.suffix == ".py" and name.parts[0].removesuffix(".py") in sys.stdlib_module_names


def _named_by(code: str, entries: Entries) -> list[str]:
    """Return the entries that some code imports or has in quotes, and those that they need."""
    named: list[str] = []
    texts = [code]
    for text in texts:  # it grows as modules are found
        modules = imports_in(text)
        quoted = re.findall(r"""(?:["']|%run )(?:\./)?([^"'/\n]+)(?=["'/]|$)""", text, re.MULTILINE)
        for entry in [*modules, *(f"{module}.py" for module in modules), *quoted]:
            if entry in entries and entry not in named:
                named.append(entry)
                scripts = [file for name, file in entries[entry].items() if name.suffix == ".py"]
                texts += [script.data.decode(errors="replace") for script in scripts]
    return named
