"""Works out which lab a hand-in is, from the functions that are written in it."""

from collections.abc import Set

from ...lessons.checking import Course
from ...lessons.checking.course_file import MODULE
from ...lessons.checking.milestones import PROJECT
from ...model.wording import listed
from ..hand_ins.found import HandIn
from ..hand_ins.read_code import imports_in
from ..scheme import Scheme


def why_it_does_not_belong(hand_in: HandIn, written: Set[str], scheme: Scheme) -> str:
    """Say how to mark a hand-in that is not for this marking, or return "" if it is."""
    if not scheme.course_file and MODULE in imports_in(hand_in.code):
        return "this file imports a course file: mark it with --course"
    labs = _labs_worked_on(written, scheme.course)
    if any(exercise.name in scheme.points for lab in labs for exercise in scheme.course.labs[lab]):
        return ""
    if PROJECT in written:
        return f"this file is the project: mark it with --lab {PROJECT}"
    options = listed((f"--lab {lab}" for lab in labs), "or")
    return options and f"this file is from another lab: mark it with {options}"


def is_given_to_a_lab(name: str, written: Set[str], course: Course) -> bool:
    """Say whether a lab imports this exercise, and the hand-in is not from the lab that sets it."""
    labs = _labs_worked_on(written, course)
    is_set = any(exercise.name == name for lab in labs for exercise in course.labs[lab])
    return not is_set and any(name in other.given_names for other in course.exercises.values())


def _labs_worked_on(written: Set[str], course: Course) -> list[str]:
    """Return the labs that have work. A helper for another lab or for the project is none."""
    labs = []
    for lab, exercises in course.labs.items():
        names = {exercise.name for exercise in exercises}
        others = [course.exercises[name] for name in written - names - {PROJECT}]
        given = {name for other in others for name in other.given_names}
        helpers = names if PROJECT in written else given
        if names <= written or (names & written) - helpers:
            labs.append(lab)
    return labs
