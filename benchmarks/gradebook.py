"""From a download to a filled gradebook, without the marking, for 3,000 students against 300."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from minesweeper_widget.marking.hand_ins.search import find_hand_ins
from minesweeper_widget.marking.hand_ins.students import notes_on, students_of
from minesweeper_widget.marking.platforms.gradebook import Gradebook
from tests.hand_ins import SQUARE_AT, archive

SMALL, LARGE = 300, 3000
CANVAS = "Student,ID,Section,Grade", '"{0}, Student",{0},A,'
MOODLE = "Identifier,Full name,Grade", "Participant {0},Student {0},"
BLACKBOARD = "Username,Grade", "s{0},"
ATTEMPT = "attempt_2030-01-07-09-00-00"
# A student's file, the export's headings, and that student's row.
CLASSES = {
    "Canvas": ("{0}student_{0}_9{0}_lab.py", *CANVAS),
    "Canvas, groups": ("team_{0}_{0}_9{0}_lab.py", *CANVAS),
    "Moodle": ("Student {0}_{0}_assignsubmission_file/lab.py", *MOODLE),
    "Blackboard": (f"Lab_s{{0}}_{ATTEMPT}_lab.py", *BLACKBOARD),
    "Blackboard, no receipts": (f"Lab_2_s{{0}}_{ATTEMPT}_lab.py", *BLACKBOARD),
    "plain names": ("Student {0}/lab.py", *CANVAS),
}


def seconds_for(size: int, file: str, headings: str, row: str) -> float:
    """Everyone hands in the same code, which is the most work for the notes."""
    numbers = range(1000, 1000 + size)
    with TemporaryDirectory() as folder:
        download, export = Path(folder, "all.zip"), Path(folder, "export.csv")
        download.write_bytes(archive(dict.fromkeys(map(file.format, numbers), SQUARE_AT)))
        export.write_text("\n".join([headings, *map(row.format, numbers)]))
        started = process_time()
        gradebook = Gradebook(export, "Grade")
        students = students_of(find_hand_ins(download, [], gradebook.people).hand_ins)
        notes_on(students)
        _, sentences = gradebook.filled(dict.fromkeys(students, 1))
        seconds = process_time() - started
    assert f"for {size:,} of {size:,}" in sentences[0], sentences[0]
    return seconds


def main() -> None:
    for name, forms in CLASSES.items():
        small, large = (min(seconds_for(n, *forms) for _ in range(3)) for n in (SMALL, LARGE))
        print(f"{name}: {small:.3f} s for {SMALL}, {large:.2f} s for {LARGE}: {large / small:.1f}×")


if __name__ == "__main__":
    main()
