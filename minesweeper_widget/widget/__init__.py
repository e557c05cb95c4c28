"""The playable widget: a board on a canvas, its controls, and the browser's input layer."""

from .minesweeper import Minesweeper

__all__ = ["Minesweeper"]
