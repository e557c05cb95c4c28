"""The commands `grade` and `quiz`. Hand-ins run with the marker's own rights.

`command` has the whole job of the first, and `quiz_command` of the second.
Each part below imports only those above it.

    platforms/   how each learning platform names files, and how it takes marks back
    hand_ins/    finds the files, whose each is, and which of them count
    scheme       what is marked, and what one hand-in gets
    unseen       boards that students have not seen
    quiz_boards  small boards on which an exercise takes about the same work
    quiz_sheet   the code, the board and the questions for one student
    running/     runs a hand-in in its own kernel, and has it checked
    results      puts each student's files together
    staff/       reads what people have decided
    final_mark   makes a mark of all that: read this one first
    table        the table of marks
    regrade      keeps the rows of those who are not marked again
    class_list   who is in a run
    feedback/    a page for each student, one for the class, and the pages of a quiz
    outputs      writes all of these, and keeps what an earlier run wrote
    messages     what is printed
    gradescope   marks one submission inside Gradescope
"""

from .command import grade
from .quiz_command import quiz
from .running.run_all import Limits

__all__ = ["Limits", "grade", "quiz"]
