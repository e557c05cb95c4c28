"""The step-through widget: board, source, stack and call tree, all on one trace."""

from .widget import Walk, walk

__all__ = ["Walk", "walk"]
