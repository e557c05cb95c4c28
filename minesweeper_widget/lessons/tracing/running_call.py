"""A call that has not ended: its variables, and what its current line has done so far."""

from collections.abc import Iterable, Mapping
from types import FrameType
from typing import Any

from ..grids.short_text import short
from .edits import COLLECTIONS, UNCHANGING, Touched, attributes_of, is_object
from .followed_grid import FollowedGrid
from .grid_follower import GridFollower
from .named_squares import NAMES_OF_SQUARES, square_named
from .square_lists import SQUARE_HOLDERS, ListFollower
from .steps import Call, Frame, SquareList

ATTRIBUTE_LEVELS = 2  # as far as `self.board.cells`
SMALL = 1_000_000
NOTHING: tuple[Any, ...] = ()
new_tuple = tuple.__new__  # makes a NamedTuple in half the time, which counts at every step


class RunningCall:
    """What the recorder knows about one call that has not ended."""

    def __init__(
        self,
        python: FrameType,
        call: Call,
        caller: Frame | None,
        grids: GridFollower,
        lists: ListFollower,
    ) -> None:
        self.python, self.call, self._grids, self._lists = python, call, grids, lists
        self.frame: Frame  # as of the latest step
        self._caller, self._square = caller, call.square
        self._texts: dict[str, str] = {}
        self._followed: tuple[SquareList, ...] = ()
        code = python.f_code
        self.own_names = code.co_varnames + code.co_cellvars
        self.grid_names: dict[FollowedGrid, str] = {}
        self.collections: dict[str, Any] = {}
        self.lists: dict[str, SquareList] = {}
        self.has_iterator = False  # any line may use that up without saying so
        self.result: Any = None

        self.line = call.source.first_line
        self.names: tuple[str, ...] = ()  # the variables that the line sets
        self.touched: dict[int | str, Touched] = {}
        self.unseen = False  # the line runs code whose changes cannot be followed
        self.stale = False  # it printed, or a call that it made may have changed any variable
        self.reported = True
        self.test: bool | None = None
        self.loop_ended = False

    def touch_outer_variable(self, name: str) -> None:
        """Follow a `global` or `nonlocal` variable through this line."""
        python = self.python

        def look() -> dict[str, Any]:
            variables = python.f_locals if name in python.f_code.co_freevars else python.f_globals
            return {name: variables[name]} if name in variables else {}

        self.touched[name] = Touched(None, "", look)

    def new_frame(self) -> Frame:
        """Return the call as it now stands."""
        parts = self.call, self.line, self._texts, self._square, self._caller, self._followed
        self.frame = new_tuple(Frame, parts)
        return self.frame

    def update(
        self, variables: Mapping[str, Any], names: Iterable[str], step: int
    ) -> tuple[str, ...]:
        """Look at these variables, and return those that no longer read as they did."""
        texts, news = self._texts, {}
        for name in names:
            if name not in variables:
                continue
            value = variables[name]
            if name in self.collections:
                del self.collections[name]
                self.lists.pop(name, None)
            if type(value) is int and -SMALL < value < SMALL:  # the commonest case, and quick
                text = f"{value}"
            elif type(value) not in UNCHANGING and self.follow(name, value, step):
                text = "a grid"
            else:
                text = short(value)
            if text != texts.get(name):
                news[name] = text
        if self.lists or self._followed:
            self._followed = tuple(self.lists.values())
        if news:
            self._texts = texts | news  # a new one, since earlier frames share the old
            is_new_square = not NAMES_OF_SQUARES.isdisjoint(news)
            if is_new_square and (texts or not self._square):
                self._square = square_named(variables) or self._square
        return tuple(news)

    def follow_globals(self, names: list[str], step: int) -> None:
        """Follow what these global variables lead to, unless a local one has the same name."""
        for name in names:
            value = self.python.f_globals.get(name)
            if type(value) not in UNCHANGING and name not in self.own_names:
                self.follow(name, value, step)

    def follow(self, name: str, value: Any, step: int, levels: int = ATTRIBUTE_LEVELS) -> bool:
        """Follow the grids and collections that a value leads to. Return whether it is a grid."""
        if followed := self._grids.follow_if_grid(name, value):
            self.grid_names[followed] = name
            return True
        if type(value) in COLLECTIONS:
            self.collections[name] = value
            if type(value) in SQUARE_HOLDERS:
                self.lists[name] = self._lists.follow(value, step)
        elif hasattr(type(value), "__next__"):
            self.has_iterator = True
        elif levels and is_object(value):
            for attribute, part in attributes_of(value).items():
                if type(part) not in UNCHANGING:
                    self.follow(f"{name}.{attribute}", part, step, levels - 1)
        return False

    def resume(self, after: Call) -> None:
        """Go on after a call, which had its own names for the grids and told its own changes."""
        if after.changed or after.unseen:
            self.stale = True
            self.call.changed |= after.changed
            self.call.unseen |= after.unseen
        for followed, name in self.grid_names.items():
            followed.name = name
        for touched in self.touched.values():
            touched.look_again()
