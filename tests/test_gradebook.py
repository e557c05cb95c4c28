"""One column of an export is filled, on the right rows, in the export's own form."""

import csv
import io

import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.lessons.marking.folder_search import find_hand_ins
from minesweeper_widget.lessons.marking.platforms.gradebook import Gradebook
from minesweeper_widget.lessons.marking.students import students_of

from .hand_ins import SQUARE_AT, archive, notebook, read, write

# In each export, {} is the first student's cell.
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (76),Lab 2 (77),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,8.00,3.00,(read only)
"Öne, Student",101,007,s.one,A,7.50,{},93.75
"Two, Student",102,008,s.two,A,EX,1.00,
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Feedback comments"
"Participant 11","Student Öne",one@example.org,"Submitted for grading",{},3.00,"A ""b"",
c"
"Participant 12","Student Two",two@example.org,"Submitted for grading - 2 hours late",,3.00,
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Lab 2 [Total Pts: 3 Score] |77"
"Öne"\t"Student"\t"007"\t"0042"\t"{}"
"Two"\t"Student"\t"s_two"\t"0043"\t"Needs Grading"
"""
CANVAS_FILE = "önestudent_101_5001_lab.py"
MOODLE_FILE = "Student Öne_11_assignsubmission_file/lab.py"
ATTEMPT = "attempt_2030-01-07-09-00-00_lab.py"
EXPORTS = [
    (CANVAS, "Lab 2 (77)", CANVAS_FILE),
    (MOODLE, "Grade", MOODLE_FILE),
    (BLACKBOARD, "Lab 2", f"Lab 2_007_{ATTEMPT}"),
]


def cells(text, delimiter=","):
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    return [[cell.strip() for cell in line] for line in lines]


@pytest.fixture
def fill(tmp_path):
    def fill(export, column, totals, encoding="utf-8"):
        """Fill an export with a total for each file, and return its text and what was said."""
        hand_ins = archive(dict.fromkeys(totals, "def reveal(): pass"))
        write(tmp_path, {"export.csv": export.format("").encode(encoding), "all.zip": hand_ins})
        students = students_of(find_hand_ins(tmp_path / "all.zip", []).hand_ins)
        by_student = {student: totals[str(student.latest[0].path)] for student in students}
        data, sentences = Gradebook(tmp_path / "export.csv", column).filled(by_student)
        assert data == data.decode(encoding).encode(encoding)  # the same byte-order mark
        return data.decode(encoding), " ".join(sentences)

    return fill


@pytest.mark.parametrize(("export", "column", "file"), EXPORTS, ids=["canvas", "moodle", "bb"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_one_cell_changes(fill, export, column, file, encoding, line_end):
    export = export.replace("\n", line_end)
    text, said = fill(export, column, {file: 2.5}, encoding)
    delimiter = "\t" if "\t" in export else ","
    assert cells(text, delimiter) == cells(export.format("2.5"), delimiter)
    assert text.splitlines(keepends=True)[0].endswith(line_end)
    assert said.endswith(
        "for 1 of 2 students. No hand-in was matched to 1 student, for whom nothing was changed."
    )


@pytest.mark.parametrize(
    ("export", "mark"),
    [
        ("Student;ID;Übung 2 (77)\nÖne, Student;101;{}", "2,5"),
        ("Student;ID;Übung 2 (77);Lab\nÖne, Student;101;{};1.00", "2.5"),
        ('Student,ID,Übung 2 (77),Lab\n"Öne, Student",101,{},"1,00"', '"2,5"'),
        ("sep=;\nMy class\n\nStudent;ID;Übung 2 (77)\n;;\nÖne, Student; 101 ;{}\n\n", "2,5"),
        ("LastName,FirstName,ID,ÜBUNG 2 (77)\rÖne,Student,101.0,{}\r", "2.5"),
    ],
)
def test_an_export_may_have_been_saved_again(fill, export, mark):
    assert mark in fill(export, "Übung 2", {CANVAS_FILE: 2.5}, "cp1252")[0]


def test_a_username_may_have_lost_its_zeros(fill):
    text, _ = fill("Username,Lab\n7\n70,\n", "Lab", {f"Lab_007_{ATTEMPT}": 2})
    assert text == "Username,Lab\n007,2\n70,\n"


@pytest.mark.parametrize(
    "file", ["007.py", "S.One/lab.py", "student_öne.py", "Öne, Student.py", MOODLE_FILE]
)
def test_a_plain_name_is_matched_to_any_id_or_to_the_whole_name(fill, file):
    assert cells(fill(CANVAS, "lab 2", {file: 0})[0]) == cells(CANVAS.format("0"))


@pytest.mark.parametrize(
    ("export", "files", "reason"),
    [
        ("ID,Grade\n102,", [CANVAS_FILE], "no row fits: önestudent (101)"),
        ("ID,Grade\n101,\n101,", [CANVAS_FILE], "it fits rows 2 and 3"),
        ("ID,Grade\n101,", ["anon_aB3x9_5001_lab.py"], "the download is anonymous"),
        ("ID,Student,Grade\n1,A One,\n2,A One,", ["a_one.py"], "it fits rows 2 and 3"),
        ("ID,SIS User ID,Grade\n1,2,\n2,3,", ["2.py"], "it fits rows 2 and 3"),
        ("ID,Student,Grade\n1,A One,", ["1.py", "a_one.py"], "each fits row 2: 1 and a_one"),
        ("ID,Student,Grade\n1,A One,", ["one.py"], "no row fits"),
        ("ID,Grade\n7,", ["007.py"], "no row fits"),
        ("Username,Grade\n7,\n008,", [f"Lab_007_{ATTEMPT}"], "no row fits"),
        ("Username,Grade\ntwo,\ns_two,", [f"Lab_2_s_two_{ATTEMPT}"], "it fits rows 2 and 3"),
        ("Username,Grade\n1.2E+11,", [f"Lab_120000000001_{ATTEMPT}"], "some ids are rounded"),
        (MOODLE, ["Group A_11_assignsubmission_file/lab.py"], "that number, but not that name"),
        (MOODLE, ["Student Two_99_assignsubmission_file/lab.py"], "no row fits"),
    ],
)
def test_a_doubtful_match_is_listed_and_not_guessed(fill, export, files, reason):
    text, said = fill(export, "Grade", dict.fromkeys(files, 1))
    assert cells(text) == cells(export.format(""))
    assert reason in said


@pytest.mark.parametrize(
    ("column", "total", "reason"),
    [("Lab 2", None, "the hand-in was not marked"), ("Lab 1", 2, "the cell says EX")],
)
def test_a_cell_that_is_left_as_it_was_is_listed(fill, column, total, reason):
    text, said = fill(CANVAS, column, {"twostudent_102_5002_lab.py": total})
    assert cells(text) == cells(CANVAS.format(""))
    assert f"{reason}: twostudent (102)." in said


def test_only_a_mark_that_changes_counts_as_replaced(fill):
    assert "Replaced 1 earlier mark." in fill(CANVAS, "Lab 2", {"s.one.py": 2, "s.two.py": 2})[1]
    assert "Replaced" not in fill(CANVAS, "Lab 2", {"s.two.py": 1})[1]
    assert "Replaced" not in fill(BLACKBOARD, "Lab 2", {"s_two.py": 1})[1]


@pytest.mark.parametrize(("export", "column", "file"), EXPORTS, ids=["canvas", "moodle", "bb"])
def test_a_mark_above_the_maximum_is_pointed_out(fill, export, column, file):
    assert "Above the column's maximum of 3" in fill(export, column, {file: 4})[1]
    assert "Above" not in fill(export, column, {file: 3})[1]


def test_moodle_says_in_its_worksheet_who_was_late(fill):
    totals = {MOODLE_FILE: 1, "Student Two_12_assignsubmission_file/lab.py": 1}
    assert "Late, with nothing taken off: Student Two (12)." in fill(MOODLE, "Grade", totals)[1]


@pytest.mark.parametrize(
    ("data", "column", "cause"),
    [
        (CANVAS.encode(), "Lab 2 (78)", "Did you mean 'Lab 2 (77)'?"),
        (CANVAS.encode(), "SIS User ID", "'SIS User ID' is not a column for marks"),
        (CANVAS.encode(), "Current Score", "'Current Score' is not a column for marks"),
        (MOODLE.encode(), "Maximum Grade", "is not a column for marks"),
        (b"ID,Lab (1),Lab (2)\n1,,", "Lab", "More than one column is called 'Lab'"),
        (b"ID,Lab 1.2\n1,", "Lab 12", "Unknown column"),
        (b"Name,Lab\nStudent One,", "Lab", "no column of ids"),
        (b"", "Lab", "no column of ids"),
        (b"ID,Lab\n", "Lab", "no student"),
        (b"Student,ID,Lab\nOne, Student,101,5", "Lab", "Row 2 has more cells"),
        (archive({"xl/workbook.xml": ""}), "Lab", ".xlsx"),
        (None, "Lab", "cannot be opened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_export_that_cannot_be_filled_is_refused_with_the_cause(tmp_path, data, column, cause):
    if data is not None:
        write(tmp_path, {"export.csv": data})
    with pytest.raises(ValueError, match="export.csv: ") as refusal:
        Gradebook(tmp_path / "export.csv", column)
    assert cause in str(refusal.value)


def test_from_the_download_to_the_upload(tmp_path, monkeypatch, capsys):
    late = "önestudent_LATE_101_5001_lab.ipynb"
    hand_ins = archive({late: notebook(SQUARE_AT), "twostudent_102_5002_lab.pdf": ""})
    export = CANVAS.format("").encode()
    write(tmp_path, {"all.zip": hand_ins, "export.csv": export})
    monkeypatch.chdir(tmp_path)
    options = ["--gradebook", "export.csv", "--column", "Lab 2 (77)"]
    assert main(["grade", "all.zip", "-o", "marks.csv", *options]) == 0
    row = read(tmp_path / "marks.csv")[late]
    assert (row["student"], row["id"], row["notes"]) == ("önestudent", "101", "late")
    assert cells((tmp_path / "marks-gradebook.csv").read_text("utf-8")) == cells(CANVAS.format("1"))
    assert (tmp_path / "export.csv").read_bytes() == export
    assert "was not marked: twostudent (102)" in "".join(capsys.readouterr())
