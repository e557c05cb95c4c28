"""What a lecturer should know about a release, although it does not stop one."""

import re
from collections.abc import Iterator, Sequence

from ..lessons import Course
from ..model.wording import listed
from .course_folder import Master
from .course_starter import COURSE_FILE
from .leaks import WORKED_IN_LESSONS, answers_in, shown_by_our_lesson
from .master_run import exercises_set
from .selection import Selection
from .student_copy import is_notebook


def notes_on(masters: Sequence[Master], course: Course) -> Iterator[str]:
    """Yield a sentence on each exercise that no master sets, or whose points differ there."""
    unset = list(course.exercises)
    for master in masters:
        names = exercises_set(master, course.exercises)
        unset = [name for name in unset if name not in names]
        for name in names:
            in_master, in_course = _nbgrader_points(master, name), course.exercises[name].points
            if in_master and sum(in_master) != in_course:
                yield (
                    f"{name} is worth {in_course:g} to `grade`, but {sum(in_master):g} to "
                    f"nbgrader, which takes the points from the cells of {master.name}."
                )
    if unset:
        yield f"The course has {listed(unset)}, which no master asks students to write."


def readable_answers(selection: Selection) -> Iterator[str]:
    """Yield a sentence for each published module or built-in lesson that answers an exercise."""
    exercises = selection.folder.course.exercises
    for name, content in sorted(selection.files.items()):
        if shared := sorted(shown_by_our_lesson(name) & set(exercises) - WORKED_IN_LESSONS):
            yield (
                f"The lesson {name} comes with its own {listed(shared)}, and your course has an "
                "exercise of that name. Check that the lesson does not give away the answer."
            )
        is_copy = is_notebook(name) or name.endswith(f"/{COURSE_FILE}")
        if not is_copy and (readable := answers_in(content.decode(errors="replace"), exercises)):
            advice = " `release --hide-references` prevents that." * (name == COURSE_FILE)
            yield f"Students get {name}, and can read your {listed(readable)} in it.{advice}"


def _nbgrader_points(master: Master, name: str) -> list[float]:
    """Return the points of each of nbgrader's test cells that names an exercise."""
    points = []
    for cell in master.notebook.cells:
        settings = cell.metadata.get("nbgrader", {})
        is_test = cell.cell_type == "code" and settings.get("grade")
        if is_test and re.search(rf"\b{name}\b", cell.source):
            points.append(float(settings.get("points", 0)))
    return points
