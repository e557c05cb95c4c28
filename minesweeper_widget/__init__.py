"""Minesweeper in a Jupyter notebook. End a cell with `Minesweeper()` to play."""

from importlib import import_module
from typing import TYPE_CHECKING

from .model import Board, Game

if TYPE_CHECKING:
    from .view import Theme
    from .widget import Minesweeper

__all__ = ["Board", "Game", "Minesweeper", "Theme"]

# Loaded on first use, so that a program which only needs the model loads no widget library.
_LAZY = {"Minesweeper": ".widget", "Theme": ".view"}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
