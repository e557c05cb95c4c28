"""Hints, exact probabilities and no-guess boards. It sees a `Position`, never the mines.

Flags are the player's beliefs, so a flagged square counts as hidden. Squares that the rules never
mine count as safe.
"""

from .chances import probabilities
from .effort import TooTangled
from .hints import Hint, hint
from .no_guess import no_guess_board

__all__ = ["Hint", "TooTangled", "hint", "no_guess_board", "probabilities"]
