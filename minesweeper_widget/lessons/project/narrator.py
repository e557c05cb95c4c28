"""Says what the checker sees in the window. It reads what was drawn, so it changes no game."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache

from ...model.squares import all_squares
from ...model.wording import listed
from ...view.words import SquareWords
from .checker.requirements import OWN_ERRORS
from .checker.sight import Sight, find_layout, texts_in_view
from .drawings.figures import Figure

NO_SQUARES = "The checker finds no squares in this picture, so the arrow keys move by one pixel."

Drawing = Callable[[], list[Figure]]  # the figures are worked out only if somebody asks


class Narrator:
    """Follows one game from its first drawing, and puts the latest drawing into words."""

    def __init__(self, new_game: Drawing, size: int) -> None:
        self._new_game = self._latest = cache(new_game)
        self._size = size
        self._sight: Sight | None = None
        self._words: SquareWords | None = None  # None until the latest drawing has been read

    def follow(self, drawing: Drawing) -> None:
        self._latest, self._words = cache(drawing), None

    def squares(self) -> SquareWords:
        """Return the words for each square, or none if no squares can be found."""
        if self._words is None:
            self._words = {}
            with suppress(*OWN_ERRORS):
                self._sight = self._sight or self._find_squares()
                self._words = self._sight.squares(self._latest()) if self._sight else {}
            if self._sight and not self._words:  # or else the table would keep its old words
                rows, cols = self._sight.layout[:2]
                self._words = dict.fromkeys(all_squares(rows, cols), "cannot be read")
        return self._words

    def middles(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Return the y of the middle of each row, and the x of the middle of each column."""
        if not (self.squares() and self._sight):
            return (), ()
        layout = self._sight.layout
        ys = tuple(layout.pixel((row, 0))[1] for row in range(layout.rows))
        return ys, tuple(layout.pixel((0, col))[0] for col in range(layout.cols))

    def about_pixel(self, x: int, y: int) -> str:
        """Say which square a pixel is in, and what is there. A square's middle needs no x and y."""
        words, pixel = self.squares(), f"x={x} and y={y}."
        if not (words and self._sight):
            return f"{pixel} {NO_SQUARES}"
        square = self._sight.layout.square_at(x, y)
        if square is None:
            return f"{pixel} This is outside the squares."
        says = f"Row {square[0]}, column {square[1]}: {words[square]}."
        return says if (x, y) == self._sight.layout.pixel(square) else f"{pixel} {says}"

    def about_texts(self) -> str:
        """Say what is written besides the squares. On a board, only what a new game lacks."""
        texts = []
        with suppress(*OWN_ERRORS):
            some = figures = self._latest()
            if self.squares() and self._sight:
                old = {(figure.text, figure.lettering) for figure in self._new_game()}
                some = [f for f in self._sight.apart(figures) if (f.text, f.lettering) not in old]
            texts = texts_in_view(some, figures, self._size)
        return "The picture says " + listed(f'"{text}"' for text in texts) + "." if texts else ""

    def _find_squares(self) -> Sight | None:
        """Look where the squares are all alike, or else at a game that began without them."""
        first = self._new_game()
        layout = find_layout(first, self._size) or find_layout(self._latest(), self._size)
        return layout and Sight(layout, first)
