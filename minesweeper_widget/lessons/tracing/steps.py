"""A recorded run, as data."""

from __future__ import annotations

import sys
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ...model import Square
from ...model.wording import plural
from ..grids.plain import Cells
from .idle import find_idle_calls

Event = Literal["call", "line", "return", "error"]


class Source(NamedTuple):
    """A function's text, which is empty if Python has not kept it."""

    first_line: int
    text: str
    parameters: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class Call:
    """One call of a function. `arguments` leaves the grids out."""

    name: str
    arguments: str
    square: Square | None
    source: Source = field(repr=False)
    caller: Call | None = field(repr=False)
    depth: int
    first_step: int
    last_step: int | None = None  # stays None if the run was stopped first
    result: str | None = None
    changed: bool = False  # whether it, or a call that it made, changed or printed anything
    unseen: bool = False  # whether they ran code whose changes cannot be followed

    @property
    def changes_nothing(self) -> bool:
        """Whether it is certain that the call changed and printed nothing."""
        return not self.changed and not self.unseen

    def __str__(self) -> str:
        return f"{self.name}({self.arguments})"


@dataclass(eq=False, slots=True)
class SquareList:
    """The squares that one list, deque or set held, as of each step at which they changed."""

    steps: list[int] = field(default_factory=list)
    contents: list[tuple[Square, ...]] = field(default_factory=list)
    is_edited: bool = False  # a list of directions never is

    def at(self, step: int) -> tuple[Square, ...]:
        version = bisect_right(self.steps, step)
        return self.contents[version - 1] if version else ()


class Frame(NamedTuple):
    """A call at one moment. Frames are shared between steps, so the stack is never copied."""

    call: Call
    line: int
    locals: dict[str, str]
    square: Square | None
    caller: Frame | None
    lists: tuple[SquareList, ...] = ()  # those that its variables lead to

    def __repr__(self) -> str:
        return f"<Frame {self.call} at line {self.line}: {self.locals}>"


class Access(NamedTuple):
    """A read or a write: the square that Python really used, and the indexes that asked for it."""

    grid: int  # its number in the trace
    name: str  # what the running function calls it
    square: Square
    asked: Square
    value: Any
    effect: Literal["", "none", "added"] = ""  # a write of the same value, or of a new square
    form: str = "{}[{}][{}]"  # how Python writes it, given the name and the indexes


class Edit(NamedTuple):
    """A change to something other than a grid: a collection, an object or an outer variable."""

    action: Literal["adds", "takes", "sets", "changes"]
    name: str  # as the source has it, such as `self.dug` or `cell.open`
    text: str = ""  # what was added, taken or stored
    square: Square | None = None  # the same, if that was one pair of whole numbers
    holder: SquareList | None = None


class Change(NamedTuple):
    """New values for some squares of the trace's grid number `grid`, as of a step."""

    step: int
    grid: int
    cells: Cells


class Step(NamedTuple):
    """A call that began or ended, or a line that ran, with what it did."""

    event: Event
    frame: Frame
    reads: tuple[Access, ...] = ()
    writes: tuple[Access, ...] = ()
    assigned: tuple[str, ...] = ()  # the local variables that got new values
    made: tuple[str, ...] = ()  # the grids that first appeared
    printed: str = ""
    test: bool | None = None  # the outcome of an `if` or `while`
    loop_ended: bool = False
    value: str | None = None  # what was returned or raised
    edits: tuple[Edit, ...] = ()
    indirect: tuple[str, ...] = ()  # those of `assigned` that the line did not set with `=`
    unseen: bool = False  # whether it ran code whose changes cannot be followed

    @property
    def line(self) -> int:
        return self.frame.line

    @property
    def call(self) -> Call:
        return self.frame.call

    @property
    def stack(self) -> list[Frame]:
        """The calls under way, outermost first."""
        frames = [self.frame]
        while frames[-1].caller:
            frames.append(frames[-1].caller)
        return frames[::-1]


@dataclass(repr=False)
class Trace:
    """Everything that one call did. `calls` and `max_depth` count the traced function alone."""

    steps: list[Step]
    all_calls: list[Call]
    changes: list[Change]
    calls: int
    max_depth: int
    result: Any
    error: BaseException | None
    printed: str
    given_grids: dict[int, int] = field(default_factory=dict)  # each one's number, by its position
    off_grid: tuple[Any, ...] = ()  # the grid's name and the indexes, if those caused the error
    grid_names: list[str] = field(default_factory=list)  # every name that each grid has had
    chance_from: int = sys.maxsize  # the first step that rests on chance, or on the order in a set

    @cached_property
    def recursive_sources(self) -> set[Source]:
        """The functions that were called while a call of theirs was waiting."""
        callers: dict[Call | None, set[Source]] = {None: set()}
        recursive = set()
        for call in self.all_calls:
            above = callers.get(call.caller, set())
            if call.source in above:
                recursive.add(call.source)
            callers[call] = above if call.source in above else above | {call.source}
        return recursive

    @cached_property
    def idle_calls(self) -> set[Call]:
        """The calls that folding hides."""
        return find_idle_calls(self)

    def grids_at(self, step: int) -> list[Cells]:
        """Return each grid as it was after a step, replayed from the changes."""
        grids: list[Cells] = [{} for _ in {change.grid for change in self.changes}]
        for change in self.changes:
            if change.step > step:
                break
            grids[change.grid].update(change.cells)
        return grids

    def __repr__(self) -> str:
        ending = f", ended by {type(self.error).__name__}" if self.error else ""
        return (
            f"<Trace of {self.steps[0].call}: {plural(len(self.steps), 'step')}, "
            f"{plural(self.calls, 'call')}, {self.max_depth} deep{ending}>"
        )
