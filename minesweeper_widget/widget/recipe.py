"""Which game a widget starts: its arguments, and how they carry over to the next game."""

from inspect import signature
from typing import Any

from ..model import Game, Steps, validate
from ..model.rules import find_rules
from ..model.setup import make_setup
from ..solver.no_guess import with_no_guessing
from .board_view import check_drawable

Arguments = dict[str, Any]

SIZE = ("rows", "cols", "mines")


def make_game(arguments: Arguments) -> Game:
    """Make a game for a widget, refusing a size that it cannot draw before any mine is laid."""
    for name in arguments:
        try:
            validate.choice("argument", name, [*signature(Game).parameters, "no_guess"])
        except ValueError as error:
            raise TypeError(error) from None
    arguments = dict(arguments)
    if (no_guess := arguments.pop("no_guess", None)) is not None:
        if validate.boolean("no_guess", no_guess) and arguments.get("board") is not None:
            raise ValueError("No guessing lays its own mines, so it cannot use a given board.")
        arguments["steps"] = with_no_guessing(arguments.get("steps") or Steps(), bool(no_guess))
    wanted = {name: value for name, value in arguments.items() if name not in ("flood", "steps")}
    setup = make_setup(**{"rules": "classic", **wanted})
    check_drawable(setup.rows, setup.cols)
    return Game(**arguments)


def next_arguments(game: Game, changes: Arguments) -> Arguments:
    """Return the arguments of the game that follows this one.

    The seed counts up, so a seeded widget deals the same series of boards every time.
    """
    setup = game.setup
    arguments = {"rules": game.rules, "seed": setup.seed + 1, "flood": game.flood}
    arguments["steps"] = game.steps
    if find_rules(changes.get("rules", game.rules)) == game.rules:
        arguments["first_click"] = setup.first_click
    if "level" in changes or "board" in changes:
        return arguments | changes
    if setup.board and changes.keys().isdisjoint(SIZE):
        return arguments | {"board": setup.board} | changes
    return arguments | {name: getattr(setup, name) for name in SIZE} | changes
