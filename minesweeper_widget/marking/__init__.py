"""The command `grade`. Hand-ins run with the marker's own rights.

`command` has the whole job. Each part below imports only those above it.

    platforms/   how each learning platform names files, and how it takes marks back
    hand_ins/    finds the files, whose each is, and which of them count
    scheme       what is marked, and what one hand-in gets
    running/     runs a hand-in in its own kernel, and has it checked
    results      puts each student's files together
    table        the table of marks
    feedback/    a page for each student, and one for the class
    outputs      writes all of these, and keeps what an earlier run wrote
"""

from .command import grade
from .running.run_all import Limits

__all__ = ["Limits", "grade"]
