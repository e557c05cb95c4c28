"""Judges one move, by the whole board before it and after it.

It remembers nothing, so any move of any game can be judged. It objects only to what is certain.
"""

from collections.abc import Set
from typing import NamedTuple

from ....model import FLAGGED, HIDDEN, SHOWN, Square, State
from ....model.squares import FOUR_WAYS
from ....model.wording import listed, plural
from .layout import Layout
from .legend import Legend
from .requirements import START, Click, Sign
from .screen import Screen
from .survey import Survey

MOST_NAMED = 3  # squares in one sentence
UNOPENED = (HIDDEN, FLAGGED)
RESULTS = {SHOWN: "shows", HIDDEN: "hides", FLAGGED: "flags"}


class Foul(NamedTuple):
    """What a move did that the rules do not allow. `says` goes on from the name of the click."""

    requirement: str
    says: str
    square: Square | None
    sign: Sign = ""


class SeenMove:
    """One move, with what it certainly changed on the board."""

    def __init__(self, legend: Legend, before: Screen, click: Click, after: Screen) -> None:
        self._legend, self.before, self.click, self.after = legend, before, click, after
        # A game that is over may show anything.
        self.changes = {} if after.is_over else legend.changes(before, after)

    def was(self, square: Square) -> State | None:
        return self._legend.state(self.before, square)

    def now(self, square: Square) -> State | None:
        return self._legend.state(self.after, square)

    def effect(self, apart_from: Set[Square | None] = frozenset()) -> str:
        """Say what the move did, such as "shows (1, 2)", or return "" if it did nothing."""
        if self.after.is_over:
            return "ends the game"
        parts = []
        for state, verb in RESULTS.items():
            squares = [s for s, (_, new) in self.changes.items() if new == state]
            names = [str(square) for square in squares if square not in apart_from]
            if len(names) > MOST_NAMED:
                names[MOST_NAMED - 1 :] = [plural(len(names) - MOST_NAMED + 1, "more square")]
            parts += [f"{verb} {listed(names)}"] if names else []
        return ", and ".join(parts)


class Referee:
    """The rules, for the game of one survey. Until `knows_mines`, any click may find a mine."""

    def __init__(self, survey: Survey, layout: Layout, legend: Legend) -> None:
        self._survey, self._layout, self._legend = survey, layout, legend
        self.knows_mines = bool(survey.mines)

    def foul(self, before: Screen, click: Click, after: Screen) -> Foul | None:
        """Return what is wrong with a move. On a border, a click may be for either square."""
        if before.is_over:
            changed = [s for s in after.looks if after.looks[s] is not before.looks[s]]
            says = "changes the picture, although the game was over"
            is_same = after.is_like(before)
            return None if is_same else Foul("stops", says, next(iter(changed), click.square))
        assert click.pixel
        move = SeenMove(self._legend, before, click, after)
        fouls = [self._foul_for(move, s) for s in self._layout.meant_by(*click.pixel)]
        return fouls[0] if all(fouls) else None

    def is_in_reach(self, screen: Screen, square: Square) -> bool | None:
        """Say whether a square must answer a click. It is None where a game may choose."""
        survey, state = self._survey, self._legend.state
        beside = [state(screen, other) for other in survey.around(square, FOUR_WAYS)]
        if not survey.rules.reach or SHOWN in beside:
            return True
        return False if all(state(screen, s) in UNOPENED for s in survey.around(square)) else None

    def _foul_for(self, move: SeenMove, square: Square | None) -> Foul | None:
        if square is None:
            return _unless_idle(move, "click", "is on no square, but it")
        state = move.was(square)
        if state == SHOWN and self._may_chord(move, square):
            return None
        if move.after.won and (self.knows_mines or move.click.shift):
            return self._foul_in_a_win(move, square)
        if move.click.shift:
            foul = self._foul_in_flagging(move, square)
        elif state == FLAGGED:
            foul = _unless_idle(move, "flag-protects", "is on a flag, but it")
        elif state == SHOWN:
            foul = self._foul_in_a_second_click(move, square)
        else:
            foul = self._foul_in_showing(move, square) if state == HIDDEN else None
        return foul or self._missing_win(move, square)

    def _may_chord(self, move: SeenMove, square: Square) -> bool:
        """Say whether this is a number with that many flags around it, which a game may open."""
        flags = [move.was(other) for other in self._survey.around(square)].count(FLAGGED)
        return flags > 0 and {flags} == (move.before.numbers(square) or {flags})

    def _foul_in_flagging(self, move: SeenMove, square: Square) -> Foul | None:
        was, now, survey = move.was(square), move.now(square), self._survey
        if effect := move.effect(apart_from={square}):
            return Foul("flag", effect, square)
        if was == SHOWN and now in UNOPENED:
            return Foul("flag", "changes that square, which was already shown", square)
        if was in UNOPENED and now == SHOWN:
            return Foul("flag", "shows that square, as a click does", square)
        if was == FLAGGED and move.after.looks[square] is move.before.looks[square]:
            return Foul("flag", "does not take its flag off", square)
        if was == now == HIDDEN and self.is_in_reach(move.before, square):
            flags = [move.was(other) for other in survey.squares].count(FLAGGED)
            if flags < survey.rules.mines:  # a game may have only as many flags as mines
                return Foul("flag", "leaves no flag there that can be seen", square, "missing")
        return None

    def _foul_in_a_second_click(self, move: SeenMove, square: Square) -> Foul | None:
        if square in self._survey.mines and move.after.lost:
            return None  # a flood has shown it, and a wrong count is to blame for that
        if effect := move.effect(apart_from=self._flood(move, square) - {square}):
            says = f"is on a square that is already shown, but it {effect}"
            return Foul("click", says, square, "extra")
        return None

    def _foul_in_showing(self, move: SeenMove, square: Square) -> Foul | None:
        survey, is_in_reach = self._survey, self.is_in_reach(move.before, square)
        if is_in_reach is False:
            return _unless_idle(move, "reach", "is next to no shown square, but it")
        if is_in_reach is None and not move.effect():
            return None
        # The survey clicked in the middle. So if only another pixel differs, the aim is at fault.
        ending = "loses" if move.click.pixel == self._layout.pixel(square) else "click"
        if self.knows_mines and square in survey.mines and not move.after.lost:
            return Foul(ending, 'is on a mine, but there is no "Boom!"', square)
        if self.knows_mines and square in survey.safe and move.after.lost:
            is_last = ending == "loses" and not self._still_to_show(move, square)
            return Foul("wins" if is_last else ending, 'is on no mine, but gives "Boom!"', square)
        if move.after.is_over:
            return None
        others = move.effect(apart_from=self._flood(move, square))
        if move.now(square) in UNOPENED:
            # If clicks in its row and in its column have worked, the aim is not at fault.
            rows, cols = zip(START, *survey.shown, strict=True)
            is_aimed = square[0] in rows and square[1] in cols and sum(square) > 2
            if survey.rules.reach and is_aimed and not others:
                return Foul("reach", "is next to a shown square, but it changes nothing", square)
            if others:
                return Foul("click", f"{others}, and not that square", square)
            return Foul("click", "leaves it looking hidden", square, "missing")
        return Foul("click", f"also {others}", square, "extra") if others else None

    def _flood(self, move: SeenMove, square: Square) -> set[Square]:
        """Return the squares that a move may have shown as a flood, going by the picture alone."""

        def is_blank(other: Square) -> bool:
            has_a_number = self._legend.trusts_numbers and any(move.after.numbers(other))
            return move.now(other) not in UNOPENED and not has_a_number

        if HIDDEN in map(move.now, self._survey.around(square, FOUR_WAYS)):
            return {square}
        flood, seen = [square], {square}
        for blank in filter(is_blank, flood):  # it grows as it goes
            new = [other for other in self._survey.around(blank) if other not in seen]
            flood += new
            seen.update(new)
        return {square} | {other for other in seen if move.now(other) == SHOWN}

    def _foul_in_a_win(self, move: SeenMove, square: Square) -> Foul | None:
        is_a_step = not move.click.shift and move.was(square) != FLAGGED
        if is_a_step and square in self._survey.mines:
            return Foul("wins", 'is on a mine, but gives "Winner!"', square)
        if not (is_a_step or move.click.shift or self._survey.rules.reach):
            return Foul("flag-protects", 'is on a flag, but gives "Winner!"', square)
        left = self._still_to_show(move, square if is_a_step else None)
        if not left or not self.knows_mines:
            return None
        how = "has only a flag" if move.was(left[0]) == FLAGGED else "is still hidden"
        which = "the bottom right square" if self._survey.rules.reach else "the safe square"
        says = f'gives "Winner!", although {which} {left[0]} {how}'
        return Foul("wins", says, left[0], "extra")

    def _still_to_show(self, move: SeenMove, step: Square | None) -> list[Square]:
        """Return the squares that a win still needs after a step, however far that floods."""
        survey = self._survey
        needed = {survey.goal} if survey.rules.reach else survey.safe
        is_new = step is not None and move.was(step) != SHOWN
        left = needed - (survey.flood_from(step) if step and is_new else set())
        return sorted(square for square in left if move.was(square) in UNOPENED)

    def _missing_win(self, move: SeenMove, square: Square) -> Foul | None:
        survey = self._survey
        if move.after.is_over or not self.knows_mines:
            return None
        is_a_step = not move.click.shift and move.was(square) == HIDDEN
        if survey.rules.reach:
            is_on_it = is_a_step and square == survey.goal and self.is_in_reach(move.before, square)
            is_won = is_on_it or move.now(survey.goal) == SHOWN
            says = 'shows the bottom right square, but there is no "Winner!"'
        else:
            is_won = all(move.now(mine) == FLAGGED for mine in survey.mines) and all(
                SHOWN in (move.was(other), move.now(other)) or (is_a_step and other == square)
                for other in survey.safe
            )
            says = 'leaves every safe square shown and every mine flagged, with no "Winner!"'
        return Foul("wins", says, square) if is_won else None


def _unless_idle(move: SeenMove, requirement: str, why_not: str) -> Foul | None:
    """Return a foul if a move did anything."""
    effect, square = move.effect(), next(iter(move.changes), move.click.square)
    return Foul(requirement, f"{why_not} {effect}", square) if effect else None
