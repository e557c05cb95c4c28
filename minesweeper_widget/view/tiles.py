"""Tiles: what there is to see on a square, with no word of color or pixels."""

from typing import Literal, NamedTuple

from ..model import Board, Game, Position, Square
from ..model.placement import clear_first_click
from ..model.rules import within_reach
from ..model.squares import all_squares
from .geometry import MAX_DRAWN_SIDE

Background = Literal["hidden", "shown", "flagged", "exploded"]


class Tile(NamedTuple):
    """The look of one square. Equal tiles paint alike, so only a tile that differs is repainted."""

    ground: Background = "hidden"
    number: int = 0
    mine: Literal["", "plain", "lost"] = ""
    marks: tuple[str, ...] = ()
    label: str = ""
    heat: float = 0.0

    def marked(self, *marks: str) -> "Tile":
        """Return this tile with more marks on it. `shapes.MARKS` lists them."""
        return self._replace(marks=self.marks + marks)


Tiles = dict[Square, Tile]


def banner_word(game: Game) -> str:
    """Return the word that lies across a finished game, or "" during play."""
    if game.status == "lost":
        return "Boom!" if game.field.shown & game.board.mines else "Gave up"
    return "Winner!" if game.status == "won" else ""


def has_final_mines(game: Game) -> bool:
    """Return whether the mines will stay where they are, whatever square is revealed first."""
    if not game.mines_may_move:
        return True
    is_usual = game.steps.clear_first_click is clear_first_click and not game.setup.no_guess
    return is_usual and game.setup.first_click == "any"


def game_tile(game: Game, square: Square, show_mines: bool = False) -> Tile:
    """Return a square as it is seen. Final mines appear at the end, or with `show_mines`."""
    field, is_final = game.field, has_final_mines(game)
    over = is_final and game.status != "playing"
    state = field.state(square)
    marks: tuple[str, ...] = ("goal",) if square in game.setup.goal else ()

    if square in game.board.mines and is_final and (over or show_mines):
        if state == "shown":
            return Tile("exploded", mine="plain")
        ground = "shown" if over and state == "hidden" else state
        return Tile(ground, mine="lost" if game.status == "lost" else "plain")
    if state == "shown":
        return Tile(state, field.count(square), marks=marks)
    if state == "flagged":
        return Tile(state, marks=("wrong",) if over else marks)
    reach = game.rules.reach
    if reach and not over and within_reach(square, field.shown, reach):
        marks = ("reach", *marks)
    return Tile(state, marks=marks)


def board_tiles(board: Board) -> Tiles:
    """Return a board face up: every mine and every count."""
    return {
        square: Tile("shown", mine="plain")
        if square in board.mines
        else Tile("shown", board.count(*square))
        for square in all_squares(board.rows, board.cols)
    }


def position_tiles(position: Position) -> Tiles:
    """Return a position's marks as tiles."""
    others = {
        "#": Tile(),
        "F": Tile("flagged"),
        "*": Tile("shown", mine="plain"),
        "X": Tile("exploded", mine="plain"),
        "?": Tile("shown", label="?"),
    }
    tiles = {square: Tile("shown", count) for square, count in position.counts.items()}
    for mark, tile in others.items():
        tiles.update(dict.fromkeys(position.marked(mark), tile))
    for goal in position.rules.goal(position.rows, position.cols):
        tiles[goal] = tiles[goal].marked("goal")
    return tiles


def tiles_of(thing: Board | Game | Position) -> Tiles:
    """Return the tiles of a still picture, or none if it is too large to draw."""
    sized = thing.board if isinstance(thing, Game) else thing
    if max(sized.rows, sized.cols) > MAX_DRAWN_SIDE:
        return {}
    if isinstance(thing, Game):
        return {square: game_tile(thing, square) for square in all_squares(sized.rows, sized.cols)}
    return board_tiles(thing) if isinstance(thing, Board) else position_tiles(thing)
