"""The command `quiz`: a sheet for each student about their own code, and a key."""

from collections.abc import Sequence
from pathlib import Path

from ..lessons.checking import Exercise
from ..model import validate
from ..model.wording import listed, plural
from ..output_folder import OutputFolder
from .command import search
from .feedback.quiz_pages import KEY, Quiz, quiz_pages
from .hand_ins.own_files import add_own_files
from .hand_ins.students import Student, students_of
from .messages import say
from .quiz_boards import quiz_boards
from .quiz_sheet import sheet_on
from .running.many import mark_until_interrupted
from .running.quiz import QuizMaking
from .running.run_all import Limits
from .scheme import Scheme, scheme_for

TRIES = 6  # boards, if the first gives no sheet

Boards = dict[str, list[str]]  # by exercise


def quiz(
    folder: Path,
    output: Path,
    lab: str | None,
    jobs: int | None,
    limits: Limits,
    *,
    seed: int = 1,
    course: Path | None = None,
    exercise: str | None = None,
) -> int:
    """Do what the `quiz` command does, and return the number of students."""
    scheme = scheme_for(course, lab)
    exercises = _exercises_to_ask_about(scheme, exercise, seed)
    pages = OutputFolder(output, "quiz")
    found = search(folder, [output, course], None)
    students = students_of(found.hand_ins)
    add_own_files(students, found.files)
    modules = {module for hand_in in found.hand_ins for module in hand_in.modules}

    own_files = {s: [file for file in s.latest if file.path not in modules] for s in students}
    students = [student for student in students if own_files[student]]
    boards = dict(zip(students, _deal_boards(exercises, len(students), seed), strict=True))
    makings = {
        student: [QuizMaking(file, scheme, limits, boards[student]) for file in own_files[student]]
        for student in students
    }
    everything = [making for own in makings.values() for making in own]
    notes = mark_until_interrupted(everything, jobs, "Running")
    if len(notes) < len(everything):
        raise KeyboardInterrupt(f"Nothing was written to {output}.")

    quizzes, names = [], [exercise.name for exercise in exercises]
    for student, own in makings.items():
        if sheets := [making.sheet for making in own if making.sheet]:
            quizzes.append(Quiz(student, min(sheets, key=lambda s: names.index(s.exercise))))
        else:
            problems = [note for making in own for note in notes[making.hand_in].notes]
            quizzes.append(_on_a_right_answer(student, exercises, boards[student], problems))
    pages.fill(quiz_pages(quizzes, seed))
    say(f"Wrote {plural(len(quizzes), 'sheet')} to {output}. The answers are in {output / KEY}")
    if others := [quiz.student.name for quiz in quizzes if quiz.why_not_own]:
        say(f"Asked about a right answer, and not their own code: {listed(others)}.")
    return len(quizzes)


def _exercises_to_ask_about(scheme: Scheme, name: str | None, seed: int) -> list[Exercise]:
    """Return the exercises that allow a quiz, those with recursion first."""
    names = [] if scheme.is_project else list(scheme.points)
    names = [validate.choice("exercise", name, names)] if name and names else names
    exercises = [scheme.course.exercises[name] for name in names]
    fit = [e for e in exercises if sheet_on(e.reference, e, quiz_boards(e, TRIES, seed))]
    if not fit:
        raise ValueError(
            f"No quiz can be made about {name or scheme.lab or 'this course'}. It needs an "
            "exercise with a case of 4 to 20 squares, whose answer recurses or takes a square."
        )
    return sorted(fit, key=lambda exercise: not exercise.recursive)


def _deal_boards(exercises: Sequence[Exercise], count: int, seed: int) -> list[Boards]:
    """Return each student's boards: one of their own while they last, and some to fall back on."""
    hands: list[Boards] = [{} for _ in range(count)]
    for exercise in exercises:
        pile = quiz_boards(exercise, count + TRIES, seed)
        for number, hand in enumerate(hands):
            spare = pile[count:] + pile[:TRIES]  # the last are known to give a sheet
            hand[exercise.name] = [pile[number % len(pile)], *spare]
    return hands


def _on_a_right_answer(
    student: Student, exercises: Sequence[Exercise], boards: Boards, problems: Sequence[str]
) -> Quiz:
    first = exercises[0]
    sheet = sheet_on(first.reference, first, boards[first.name])
    assert sheet
    names = listed((f"`{exercise.name}`" for exercise in exercises), "or")
    why = f"no {names} of theirs ran to its end on a small board and gave enough questions"
    return Quiz(student, sheet, why + f" ({'; '.join(problems)})" * bool(problems))
