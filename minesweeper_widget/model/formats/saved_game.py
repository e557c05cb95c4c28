"""A game as versioned JSON. docs/files.md describes the format."""

from __future__ import annotations

import json
from dataclasses import replace
from math import isfinite
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import validate
from ..board import Board
from ..clock import Clock
from ..rules import RULES
from ..setup import Setup, make_setup
from ..squares import Square
from ..steps import Steps
from .files import PathLike, naming_the_file, read_at_most

if TYPE_CHECKING:
    from ..game import Game

FORMAT, VERSION = "minesweeper-widget game", 1
MAX_BYTES = 100_000_000
FIELDS: dict[str, type | tuple[type, ...]] = {
    "rules": str,
    "board": list,
    "board_was_given": bool,
    "seed": int,
    "first_click": str,
    "mines_may_move": bool,
    "flood_at_start": bool,
    "flood": bool,
    "moves": list,
    "undone": list,
    "undos": int,
    "seconds": (int, float),
}


class Beginning(NamedTuple):
    """All that a saved game needs before its first move."""

    setup: Setup
    board: Board
    mines_may_move: bool


def to_json(game: Game) -> str:
    """Return a game as JSON, refusing one that could not be restored from it."""
    _refuse_own_code(game)
    record = {
        "format": FORMAT,
        "version": VERSION,
        "rules": game.rules.name,
        "board": game.board.to_text().splitlines(),
        "board_was_given": game.setup.board is not None,
        "seed": game.setup.seed,
        "first_click": game.setup.first_click,
        "no_guess": game.setup.no_guess,
        "mines_may_move": game.mines_may_move,
        "first_reveal": game.first_reveal,
        "flood_at_start": game.flood_at_start,
        "flood": game.flood,
        "moves": [move._asdict() for move in game.moves],
        "undone": [move._asdict() for move in game.undone],
        "undos": game.undos,
        "seconds": game.elapsed,
    }
    fields = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in record.items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


def load(path: PathLike, kind: type[Game]) -> Game:
    """Restore a game by building it as it began, and playing its moves again."""
    with naming_the_file(path):
        return _from_json(read_at_most(path, MAX_BYTES), kind)


def _from_json(data: bytes, kind: type[Game]) -> Game:
    try:
        record = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"This is not a saved game, or it is damaged: {error}.") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise ValueError("This is not a saved game.")
    version = record.get("version")
    if type(version) is int and version > VERSION:
        raise ValueError(
            f"This game was saved in version {version} of the format, which is newer than "
            f"{VERSION}. Upgrade minesweeper-widget to open it."
        )
    try:
        _check_fields(record)
        return _replayed(record, kind)
    except (ValueError, TypeError, IndexError, OverflowError) as error:
        raise ValueError(f"The saved game is damaged. {error}") from None


def _refuse_own_code(game: Game) -> None:
    steps, usual = game.steps, Steps()
    if game.mines_may_move and (game.setup.no_guess or steps.board_is_enough):
        raise ValueError(
            "This game cannot be saved before its first reveal, which lays its mines, "
            "as in a no-guess game."
        )
    if steps.board_is_enough:
        usual = replace(usual, **{name: getattr(steps, name) for name in Steps.LAYING})
    if RULES.get(game.rules.name) != game.rules:
        raise ValueError("This game cannot be saved: it has your own rules, which are code.")
    if steps != usual:
        raise ValueError(
            "This game cannot be saved: it runs on your own code, which is not stored."
        )


def _check_fields(record: dict[str, Any]) -> None:
    if type(record.get("version")) is not int or record["version"] < 1:
        raise ValueError("It has no valid version.")
    for name, kind in FIELDS.items():
        value = record.get(name)
        if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
            raise ValueError(f"{name!r} is missing, or of the wrong type.")
    if not (isfinite(record["seconds"]) and record["seconds"] >= 0 and record["undos"] >= 0):
        raise ValueError("'seconds' and 'undos' must be 0 or more.")
    if not all(isinstance(row, str) and row and not row.strip("*.") for row in record["board"]):
        raise ValueError("'board' must be rows of * and . alone.")


def _beginning(record: dict[str, Any]) -> Beginning:
    board, may_move = Board.from_text(record["board"]), record["mines_may_move"]
    settings = {name: record[name] for name in ("rules", "seed", "first_click")}
    setup = make_setup(board=board, **settings)  # this checks the mines against the rules
    if not record["board_was_given"]:
        setup = make_setup(rows=setup.rows, cols=setup.cols, mines=setup.mines, **settings)
    no_guess = validate.boolean("no_guess", record.get("no_guess", False))
    if no_guess and (setup.board or may_move):
        raise ValueError("'no_guess' is set, but these mines were not laid for it.")
    return Beginning(replace(setup, no_guess=no_guess), board, may_move)


def _replayed(record: dict[str, Any], kind: type[Game]) -> Game:
    game = kind(record["rules"], flood=record["flood_at_start"], _saved=_beginning(record))
    for number, move in enumerate(record["moves"] + record["undone"], start=1):
        if not _play_recorded_move(game, move):
            raise ValueError(f"Move {number} cannot be played on this board.")
    is_fixed = not game.mines_may_move or game.setup.board or game.setup.start
    if record["mines_may_move"] and is_fixed:
        raise ValueError("'mines_may_move' is set, but these mines are fixed.")
    game.first_reveal = _first_reveal(record, game)
    for _ in record["undone"]:
        game.undo()
    game.flood, game.clock, game.undos = record["flood"], Clock(record["seconds"]), record["undos"]
    return game


def _first_reveal(record: dict[str, Any], game: Game) -> Square | None:
    """Return the reveal that fixed the mines. If the file names none, take its earliest one."""
    if game.mines_may_move or game.setup.board or game.setup.start:
        return None
    if record.get("first_reveal") is not None:
        return validate.square(record["first_reveal"], game.board.rows, game.board.cols)
    return next((move.square for move in game.moves if move.action == "reveal"), None)


def _play_recorded_move(game: Game, move: Any) -> bool:
    """Make a recorded move, and return whether it had an effect."""
    if not isinstance(move, dict):
        return False
    game.flood = validate.boolean("flood", move.get("flood"))
    action = validate.choice("action", move.get("action"), ("reveal", "flag", "chord", "resign"))
    if action == "resign":
        was_playing = game.status == "playing"
        game.resign()
        return was_playing
    square = validate.square(move.get("square"), game.board.rows, game.board.cols)
    return bool(getattr(game, action)(*square))
