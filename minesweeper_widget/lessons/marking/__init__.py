"""Marks a folder of hand-ins. Their code runs with the marker's own rights."""

from .folder import grade
from .hand_in import Limits

__all__ = ["Limits", "grade"]
