"""Finds the lines to look at first when a game fails, with the recorder that the labs have.

`rerun` records the failing move and the `draw` after it, and `brush` notes which step drew what.
`move` and `painting` read those two traces, and `program_text` the lines that did not run.
`suspects` goes back from each kind of failure, `slips` adds what a line shows by itself, and
`choose` keeps the first three.
"""

from .choose import Lead, leads_for

__all__ = ["Lead", "leads_for"]
