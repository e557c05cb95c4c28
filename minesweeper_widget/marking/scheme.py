"""What is marked, and what a hand-in gets."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..lessons.checking import Course, load_course
from ..lessons.checking.milestones import PROJECT, REQUIREMENTS
from ..lessons.checking.recorded import Recorded
from ..lessons.exercises import BUILT_IN
from ..lessons.practice import PRACTICE
from ..lessons.project.checker.requirements import ONLY_FOR_PATH
from ..model import validate

# The labs may also be given by their numbers, or by their notebooks.
OTHER_LAB_NAMES = {
    "1": "game",
    "lab1_game": "game",
    "2": "recursion",
    "lab2_recursion": "recursion",
    "milestone2": PROJECT,
    "project_minesweeper": PROJECT,
}


class Scheme(NamedTuple):
    """What one run of `grade` marks: a course, one or all of its labs, and their points."""

    course: Course
    course_file: str  # empty for the built-in course
    lab: str | None  # None for all of them; the project and its milestones count as labs
    points: dict[str, float]  # for each exercise or requirement

    @property
    def is_project(self) -> bool:
        return self.lab is not None and self.lab not in self.course.labs

    @property
    def rubric(self) -> Mapping[str, float]:
        """The most that people give for each of their items."""
        return self.course.rubrics.get(self.lab or "", {})

    def on_offer(self, rules: str) -> list[str]:
        """Return what can earn points. For a game, those are the requirements of its own rules."""
        left_out = ONLY_FOR_PATH if self.is_project and rules != "path" else ()
        return [name for name in self.points if name not in left_out]

    def earned(self, verdicts: Mapping[str, "Verdict"]) -> dict[str, float]:
        """Return the checker's points for each verdict."""
        return {
            name: self.points[name] if verdict.passed else verdict.part_points
            for name, verdict in verdicts.items()
            if name in self.points
        }

    def total(self, verdicts: Mapping[str, "Verdict"]) -> float:
        return round(sum(self.earned(verdicts).values()), 6)  # 0.1 + 0.2 is 0.3

    def without_labs(self, labs: Collection[str]) -> "Scheme":
        if not labs:
            return self
        kept = {e.name for lab in self.course.labs.keys() - labs for e in self.course.labs[lab]}
        return self._replace(points={n: self.points[n] for n in self.points if n in kept})


def scheme_for(course_file: Path | None, lab: str | None) -> Scheme:
    course = load_course(course_file) if course_file else BUILT_IN
    if lab and lab not in course.labs and Path(lab).stem in PRACTICE.labs:
        course, lab = PRACTICE, Path(lab).stem
    if any(isinstance(exercise, Recorded) for exercise in course.exercises.values()):
        raise ValueError(
            f"{course_file} is the students' copy, which has no references. "
            "Name the course file that it was released from."
        )
    labs = [*course.labs, *course.milestones, PROJECT]
    if lab is not None:
        other_name = OTHER_LAB_NAMES.get(Path(lab).stem, "")
        is_other = lab not in labs and other_name in labs
        lab = validate.choice("lab", other_name if is_other else lab, labs)
    points = dict(course.milestones.get(lab or "") or dict.fromkeys(REQUIREMENTS, 1))
    if lab is None or lab in course.labs:
        exercises = course.labs[lab] if lab else course.exercises.values()
        points = {exercise.name: exercise.points for exercise in exercises}
    return Scheme(course, str(course_file.resolve()) if course_file else "", lab, points)


class Verdict(NamedTuple):
    """Whether one exercise or one requirement of the project passed, and what to say of it."""

    passed: bool
    note: str = ""  # for the table of marks
    defined_twice: Sequence[str] = ()
    html: str = ""  # for the student's page
    mistake: str = ""  # a sentence that all who made this mistake share
    example: str = ""  # HTML for the class's page: the failing case, and its board
    is_misnamed: bool = False  # whether a function with nearly this name would pass
    shortfalls: Sequence[str] = ()  # of an answer that passes, such as "uses no recursion"
    right_in: str = ""  # a cell whose definition would pass, but is not the one that counts
    part_points: float = 0  # of an answer that fails
    text: str = ""  # the same as `html`, where only text can be shown
    is_about_an_unseen_case: bool = False


class Marks(NamedTuple):
    """What one hand-in gets. A column with no verdict was not marked."""

    verdicts: Mapping[str, Verdict]
    notes: Sequence[str]
    problems: Sequence[str] = ()  # those of the notes that are about running its cells
    doubt: str = ""  # why a person must look at it before its total is used
    rules: str = ""  # of a whole game
    html: str = ""  # a whole game's report and picture
    is_misplaced: bool = False  # whether its doubt is only that it belongs to another marking
    text: str = ""  # the same as `html`

    @property
    def may_earn_more(self) -> bool:
        return bool(self.doubt) and not self.is_misplaced
