"""Which square each call is working on, going by what the run really reads and writes."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import permutations
from math import inf

from ...model import Square
from .named_squares import NAMES_OF_SQUARES
from .steps import Access, Call, Frame, Source, SquareList, Step, Trace

Use = tuple[Step, Access]
MOST_COUNTED = 300  # of a function's reads and writes: enough to see its habits


class CurrentSquares:
    """Tells which square a call is working on at each step.

    That is the square that it last took from a queue, or else the one that it was called for.
    If it goes further than that one's neighbors, it is the one in the variables used as indexes.
    """

    def __init__(self, trace: Trace, on_show: set[int]) -> None:
        uses: dict[Source, list[Use]] = defaultdict(list)
        self._really_used: dict[tuple[Call, Square], Square] = {}
        self._numbers: list[int] = []  # the step of each read and write
        self._asked: list[Square] = []
        for number, step in enumerate(trace.steps):
            for access in step.reads + step.writes:
                if access.grid in on_show and access.effect != "added":
                    uses[step.call.source].append((step, access))
                    self._really_used[step.call, access.asked] = access.square
                    self._numbers.append(number)
                    self._asked.append(access.asked)

        self._votes = {source: _votes_for_column_first(found) for source, found in uses.items()}
        self._votes_by_names: Counter[frozenset[str]] = Counter()  # for helpers that use no grid
        for source, votes in self._votes.items():
            self._votes_by_names[NAMES_OF_SQUARES.intersection(source.parameters)] += votes
        self._indexes = {s: _index_names(found) for s, found in uses.items() if _roams(found)}
        self._list_votes = self._vote_on_lists(trace)
        self._taken = self._squares_taken(trace)
        self._written = self._squares_written(trace, on_show)

    def of(self, frame: Frame) -> Square | None:
        """Return a call's square at one moment. For a negative index, it is the one Python used."""
        key = id(frame)
        square = self._taken.get(key) or self._written.get(key) or self._in_variables(frame)
        return square and self._really_used.get((frame.call, square), square)

    def row_first(self, square: Square, call: Call, if_unsure: bool = False) -> Square:
        """Return a square that was named by a call's variables as (row, col).

        `if_unsure` says whether to turn it round when the run does not show how it is used.
        """
        names = NAMES_OF_SQUARES.intersection(call.source.parameters)
        votes = self._votes.get(call.source) or self._votes_by_names[names] or if_unsure
        return (square[1], square[0]) if votes > 0 else square

    def listed(self, square: Square, holder: SquareList | None) -> Square:
        """Return a square from a queue or a set as (row, col)."""
        return (square[1], square[0]) if self._list_votes[holder] > 0 else square

    def _in_variables(self, frame: Frame) -> Square | None:
        names = self._indexes.get(frame.call.source, ())
        texts = [frame.locals.get(name, "") for name in names]
        if texts and all(text.removeprefix("-").isdigit() for text in texts):
            return int(texts[0]), int(texts[1])
        return frame.square and self.row_first(frame.square, frame.call)

    def _vote_on_lists(self, trace: Trace) -> Counter[SquareList | None]:
        """Count the signs that each list holds (x, y), from the squares used near its edits."""
        votes: Counter[SquareList | None] = Counter()
        for number, step in enumerate(trace.steps):
            for edit in step.edits:
                if edit.square:
                    start = bisect_left(self._numbers, number) - (edit.action == "adds")
                    near = self._asked[max(0, start) : bisect_right(self._numbers, number) + 1]
                    votes[edit.holder] += (edit.square[::-1] in near) - (edit.square in near)
        return votes

    def _squares_taken(self, trace: Trace) -> dict[int, Square]:
        """Return the square last taken out and kept in variables, by the id of each frame."""
        latest: dict[Call, Square] = {}
        taken = {}
        for step in trace.steps:
            for edit in step.edits:
                if edit.action == "takes" and edit.square and _has_in_variables(step, edit.square):
                    latest[step.call] = self.listed(edit.square, edit.holder)
            if step.call in latest:
                taken[id(step.frame)] = latest[step.call]
        return taken

    def _squares_written(self, trace: Trace, on_show: set[int]) -> dict[int, Square]:
        """Return the square last written by a call that was given none, by each frame's id."""
        latest: dict[Call, Square] = {}
        written = {}
        for step in trace.steps:
            if step.writes and step.writes[0].grid in on_show and step.call.square is None:
                latest[step.call] = step.writes[0].square
            elif step.call in latest and step.assigned and self._in_variables(step.frame):
                del latest[step.call]
            if step.call in latest:
                written[id(step.frame)] = latest[step.call]
        return written


def _has_in_variables(step: Step, square: Square) -> bool:
    """Return whether a square is in a step's variables. After a bare `path.pop()` it is not."""
    texts = set(step.frame.locals.values())
    is_whole = str(square) in texts or str(list(square)) in texts
    return is_whole or {str(square[0]), str(square[1])} <= texts


def _votes_for_column_first(uses: list[Use]) -> int:
    as_given, turned = _farthest(uses)
    if min(as_given, turned) <= 1 < max(as_given, turned):  # one way, it keeps to the neighbors
        return len(uses) if turned <= 1 else -len(uses)
    votes = 0
    for step, access in uses[:MOST_COUNTED]:
        votes += (access.asked[::-1] == step.frame.square) - (access.asked == step.frame.square)
    return votes if turned <= as_given else min(votes, 0)


def _roams(uses: list[Use]) -> bool:
    """Return whether a function has no square of its own, or goes beyond that one's neighbors."""
    return min(_farthest(uses)) > 1


def _farthest(uses: list[Use]) -> list[float]:
    """Return how far a function goes from its square, as that is given and turned round."""
    distances = [0.0, 0.0]
    for step, access in uses[:MOST_COUNTED]:
        if step.frame.square is None:
            return [inf, inf]
        for way, (row, col) in enumerate([step.frame.square, step.frame.square[::-1]]):
            distance = max(abs(access.asked[0] - row), abs(access.asked[1] - col))
            distances[way] = max(distances[way], distance)
    return distances


def _index_names(uses: list[Use]) -> tuple[str, ...]:
    """Return the two variables that most often hold the indexes, if they usually do."""
    votes: Counter[tuple[str, str]] = Counter()
    uses = uses[:MOST_COUNTED]
    for step, access in uses:
        wanted = str(access.asked[0]), str(access.asked[1])
        texts = {name: text for name, text in step.frame.locals.items() if text in wanted}
        for row, col in permutations(texts, 2):
            votes[row, col] += (texts[row], texts[col]) == wanted
    for names, count in votes.most_common(1):
        if 3 * count >= len(uses):
            return names
    return ()
