"""The lines that tell a lecturer what is published, what is left out, and why."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath

from ..model.wording import listed
from .notebook_files import SOLUTIONS
from .selection import EARLIER, IS_LAB, IS_LESSON, IS_OWN, Selection

NEXT_LINE = "\n           "


def listing(
    selection: Selection, written: Collection[str], notes: Iterable[str], output: Path
) -> Iterator[str]:
    """Yield a line for each file, then the notes, and last the warnings, where they are seen."""
    for name in sorted(written):
        yield f"published  {name}{_in_parentheses(_why_published(selection, name))}"
    unpublished = left_out(selection)
    for name, reason in sorted(unpublished.items()):
        yield f"left out   {name}{_in_parentheses(reason)}"
    for name in sorted(set(selection.earlier).difference(written)):
        yield f"withdrawn  {name}"
    for note in [*notes, *_near_misses(selection, unpublished)]:
        yield f"note       {note}"
    if selection.kept:
        yield (
            f"note       Published only because of an earlier run: {listed(selection.kept)}."
            f"{NEXT_LINE}To withdraw one, delete it from {output}, with any of these that refer "
            "to it, and run this again."
        )
    for warning in _warnings(selection, written):
        yield f"WARNING    {warning}"


def left_out(selection: Selection) -> dict[str, str]:
    """Return what is left out, with any special reason. A whole folder is named once."""
    folder = selection.folder
    used = {*selection.files, *(master.name for master in selection.masters)}
    in_use = _folders_of(used)
    reasons = {}
    for name in folder.names.union(folder.closed) - used:
        unused = _folders_of([name]) - in_use
        place = f"{min(unused, key=len)}/" if unused else name
        reasons[place] = "see the warning below" if place in selection.withheld else ""
    for master in selection.masters:
        if master.copy_name != master.name and master.copy_name in folder.names:
            reasons[master.copy_name] = "a new copy of its master takes its place"
    return reasons


def _why_published(selection: Selection, name: str) -> str:
    masters = [master for master in selection.masters if master.copy_name == name]
    why = [f"from {master.name}, without solutions" for master in masters]
    first = selection.wanted.get(name, [IS_OWN])[0]
    if first not in (IS_OWN, IS_LESSON, IS_LAB):
        why.append(f"only because {first}" if first == EARLIER else first)
    return "; ".join(why)


def _near_misses(selection: Selection, unpublished: dict[str, str]) -> Iterator[str]:
    """Yield a sentence for each thing left out that the lecturer may have meant to publish."""
    folder = selection.folder
    unwanted = folder.names - {*selection.wanted, *selection.files, *folder.labs.values()}
    for name in sorted(unwanted.intersection(folder.marked)):
        yield (
            f"{name} has solution markers, but is left out because nothing links to it."
            f"{NEXT_LINE}If it is a lab, move it to {SOLUTIONS}/ or name it with --include."
        )
    unused_folders = _folders_of(unwanted) - _folders_of([*selection.files, *folder.labs.values()])
    for name, page in sorted(selection.mentioned.items()):
        if name in unwanted or name in unused_folders:
            slash = "/" * (name in unused_folders)
            yield f"{page} mentions {name}{slash}, but not in a way that publishes it."
    if "" in unpublished.values():
        yield "To publish a file or a folder that is left out, name it with --include."


def _warnings(selection: Selection, written: Collection[str]) -> Iterator[str]:
    for name, reason in sorted(selection.withheld.items()):
        yield f"{name} is left out, although {listed(selection.wanted[name])}.{NEXT_LINE}{reason}"
    reachable = {".", *written, *_folders_of(written)}
    for name, pages in sorted(selection.unfollowed.items()):
        if name not in reachable:
            yield (
                f"The link to {name} in {listed(pages)} is broken: {selection.folder.path} has no "
                f"such file.{NEXT_LINE}Add the file, or remove the link. A folder needs --include."
            )


def _folders_of(names: Iterable[str]) -> set[str]:
    return {str(folder) for name in names for folder in PurePosixPath(name).parents[:-1]}


def _in_parentheses(text: str) -> str:
    return f" ({text})" if text else ""
