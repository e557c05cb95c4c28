"""Lets `python -m minesweeper_widget` stand in for the command where that is not on PATH."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
