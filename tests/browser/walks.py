"""A small walk, and how it looks on a page."""

from tests.cells import PRELUDE, REVEAL

from .driver import BoardOnPage

IMPORTS = PRELUDE + "from minesweeper_widget.lessons import *\n"
WALK = f"{IMPORTS}{REVEAL}\nw = walk(reveal, *grids('....*'), 0, 0, by='call', fold=True)\nw"


class WalkOnPage(BoardOnPage):
    def __init__(self, page, index=0):
        super().__init__(page, 1, 5, index)
        self.sentence = self.root.locator(".sentence")

    def pixels(self, x=0.8, y=0.6):  # inside the frames and corners that mark a step
        return super().pixels(x, y)

    def expect_shown(self, count):
        self.wait_until(lambda: self.grounds()[:4] == ("." * count).ljust(4, "#"), count)
