"""A case to try, what came of trying it, and a mistake that shows in many such trials."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ...model import Square
from ..grids.plain import STATES, cells_of, is_grid, is_maze
from ..guard import Outcome

MOST_SQUARES_VARIED = 36


@dataclass(eq=False)
class Case:
    """One call to try. Its hint is given if it is the first to fail and no mistake is named."""

    arguments: tuple[Any, ...]
    hint: str = ""
    seed: int | None = None
    name: str = ""  # lets a `Mistake` pick out its cases
    part: str = ""  # of the exercise, for which an answer must be right on this case

    @cached_property
    def grids(self) -> dict[int, list[list[Any]]]:
        """The arguments that are grids, by their position."""
        return {n: value for n, value in enumerate(self.arguments) if is_grid(value)}

    @cached_property
    def boards(self) -> dict[int, Sequence[Sequence[Any]]]:
        """The grids, and any maze that has a text for each row."""
        return {n: v for n, v in enumerate(self.arguments) if n in self.grids or is_maze(v)}

    @property
    def area(self) -> int:
        return max((len(grid) * len(grid[0]) for grid in self.boards.values()), default=0)

    def fresh_arguments(self) -> list[Any]:
        """Return copies for a function to do with as it likes."""
        return [
            [row.copy() for row in value] if n in self.grids else deepcopy(value)
            for n, value in enumerate(self.arguments)
        ]

    def with_one_square_changed(self) -> Iterator[tuple[int, Square, "Case"]]:
        """Yield each grid's position, a square, and this small case with that square changed."""
        for position, grid in self.grids.items() if self.area <= MOST_SQUARES_VARIED else ():
            # Mines first: taking one away says more than adding one.
            for (row, col), value in sorted(cells_of(grid).items(), key=lambda c: c[1] is not True):
                others = [not value] if type(value) is bool else STATES if value in STATES else ()
                for other in others:
                    if other != value:
                        arguments = self.fresh_arguments()
                        arguments[position][row][col] = other
                        yield position, (row, col), Case(tuple(arguments))


class Trial(NamedTuple):
    """One case, tried. `actual` is the returned value, or the grid that was to be changed."""

    case: Case
    outcome: Outcome
    expected: Any
    actual: Any
    problem: str  # empty if the answer was right

    @property
    def error(self) -> BaseException | None:
        return self.outcome.error


Trials = Sequence[Trial]


class Mistake(NamedTuple):
    """A well-known mistake. `fits` says whether all the trials together show its pattern.

    `example` picks the failure to show, for a mistake that the very smallest board disguises.
    With `seen_as`, it is named only if the failing run has an event of one of those kinds.
    """

    id: str
    says: str
    hint: str
    fits: Callable[[Trials], bool] = lambda trials: True
    example: Callable[[Trials], Trial | None] | None = None
    seen_as: tuple[str, ...] = ()
