"""The course file that a lecturer starts from, and the change that makes a master read it."""

import json
import re
from textwrap import indent

COURSE_FILE = "course.py"
STARTER = '''\
"""The exercises of this course. `check`, `progress` and `grade --course` all read this file.

After you change it, restart any open kernel. Students get this file too, and can read it,
unless you publish with `release --hide-references`.
"""

from dataclasses import replace

from minesweeper_widget.lessons import EXERCISES, Course

# To give an exercise more points, put this in place of its line:
#     replace(EXERCISES["blob_size"], points=3),
# To give credit for parts of it:
#     replace(EXERCISES["reveal"], parts={"middle": 2, "edges": 1, "flags": 1}),
# To require recursion, and the line limit if the exercise has one:
#     replace(EXERCISES["reveal"], strict=True),
# To change what is right, define your own `reveal` above `course`, and write:
#     replace(EXERCISES["reveal"], reference=reveal),
# Then change the task and its solution in the master, which is in the folder `solutions`.
course = Course(
    {
LABS    }
)
'''
# A kernel imports from its notebook's folder, so the masters need a course.py beside them.
POINTER = '''\
"""Lets the masters use the course.py in the folder above. Edit that file, and not this one."""

from pathlib import Path

from minesweeper_widget.lessons import load_course

course = load_course(Path(__file__).resolve().parent.parent / "course.py")
'''
LESSONS_IMPORT = re.compile(r"^from minesweeper_widget\.lessons import (\([^)]*\)|.*)", re.M)
COURSE_IMPORT = """
from course import course  # the file course.py, which lists this course's exercises

check = course.check
progress = course.progress"""


def is_course_file(name: str) -> bool:
    """Say whether a name is that of the course file, or of a copy beside a notebook."""
    return name.rpartition("/")[2] == COURSE_FILE


def starter() -> bytes:
    """Return a course file that lists the built-in course."""
    from ..lessons.exercises import LABS  # slow to import, and only needed here

    labs = ""
    for lab, exercises in LABS.items():
        lines = "".join(f'    EXERCISES["{exercise.name}"],\n' for exercise in exercises)
        labs += f'"{lab}": [\n{lines}],\n'
    return STARTER.replace("LABS", indent(labs, " " * 8)).encode()


def reading_the_course(master: bytes) -> bytes:
    """Return a master that takes `check` and `progress` from the course file."""
    notebook = json.loads(master)
    for cell in notebook["cells"]:
        source = LESSONS_IMPORT.sub(_import_from_the_course, "".join(cell["source"]))
        cell["source"] = source.splitlines(keepends=True)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _import_from_the_course(statement: re.Match[str]) -> str:
    names = re.findall(r"\w+", statement[1])
    others = [name for name in names if name not in ("check", "progress")]
    if others == names:
        return statement[0]
    return f"from minesweeper_widget.lessons import {', '.join(others)}{COURSE_IMPORT}"
