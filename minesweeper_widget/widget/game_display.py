"""Keeps a canvas in step with a game, working out only the tiles that can have changed."""

from collections.abc import Iterable

from ..model import Board, Game, Square
from ..model.squares import all_squares, neighbors
from ..model.wording import percent
from ..view.canvas import CanvasPainter
from ..view.tiles import Tile, banner_word, game_tile

HintMarks = dict[Square, tuple[str, ...]]


class GameDisplay:
    """Draws a game with a painter, together with a hint's marks and the chances."""

    def __init__(self, painter: CanvasPainter) -> None:
        self._painter = painter
        self._drawn_as: tuple[Board, bool, str] | None = None
        self._show_mines = False
        self._chances: dict[Square, float] = {}
        self._marks: HintMarks = {}

    def draw(
        self,
        game: Game,
        changed: set[Square] | None,
        show_mines: bool,
        chances: dict[Square, float],
    ) -> None:
        """Draw the game after a change to these squares, or to any. A hint's marks go."""
        board, stale = game.board, {*self._marks, *self._chances, *chances}
        self._show_mines, self._chances, self._marks = show_mines, chances, {}
        was, self._drawn_as = self._drawn_as, (board, game.mines_may_move, game.status)
        if changed is None or was != self._drawn_as or game.status != "playing":
            self._paint(game, all_squares(board.rows, board.cols))
            return
        if reach := game.rules.reach:  # a shown square brings others within reach
            stale.update(*(neighbors(square, board.rows, board.cols, reach) for square in changed))
        self._paint(game, stale | changed)

    def mark(self, game: Game, marks: HintMarks) -> None:
        """Show a hint's marks until the next change."""
        old, self._marks = self._marks, marks
        self._paint(game, old | marks)

    def tile(self, game: Game, square: Square) -> Tile:
        tile = game_tile(game, square, self._show_mines)
        if square in self._chances and not tile.mine and "goal" not in tile.marks:
            chance = self._chances[square]
            heat = round(0.7 * chance, 1) if tile.ground == "hidden" else 0
            tile = tile._replace(label=percent(chance), heat=heat)  # the red only repeats the text
        return tile.marked(*self._marks[square]) if square in self._marks else tile

    def _paint(self, game: Game, squares: Iterable[Square]) -> None:
        self._painter.paint({s: self.tile(game, s) for s in squares}, banner_word(game))
