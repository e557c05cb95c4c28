"""Records a real run of a plain function over grids."""

from .run import trace
from .steps import Access, Call, Change, Frame, Step, Trace

__all__ = ["Access", "Call", "Change", "Frame", "Step", "Trace", "trace"]
