"""How a square looks, and the painters of that look.

A game becomes `Tile`s, a `Theme` turns each tile into shapes, and a painter draws the shapes: `svg`
as a still picture, `canvas` on the live board. `words` puts the same tiles into a table for a
screen reader. Only `canvas` needs a widget library.
"""

from .svg import picture_of
from .theme import THEMES, Theme
from .tiles import Tile

__all__ = ["THEMES", "Theme", "Tile", "picture_of"]
