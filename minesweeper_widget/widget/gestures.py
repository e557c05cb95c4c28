"""Which move a gesture on a square stands for."""

from ..model import Game, Square


class Gestures:
    """Turns gestures into moves. It remembers the last click, to understand a double click."""

    def __init__(self) -> None:
        self._last_click: Square | None = None  # kept only if it found the square already shown

    def action(self, gesture: str, square: Square, game: Game, flag_mode: bool) -> str | None:
        """Return "reveal", "flag", "chord", or None for nothing."""
        shown = square in game.field.shown
        last_click, self._last_click = self._last_click, square if shown else None
        if gesture in ("flag", "chord"):
            return gesture
        if shown and gesture == "enter":
            return "chord"
        if shown and gesture == "double":
            # If the first click of the two revealed this square, the second must not chord.
            return "chord" if last_click == square else None
        return "flag" if flag_mode else "reveal"
