"""The upload has the new marks on the right rows, and for Canvas no other assignment."""

import csv
import io

import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.marking.hand_ins.search import find_hand_ins
from minesweeper_widget.marking.hand_ins.students import students_of
from minesweeper_widget.marking.platforms.gradebook import Gradebook
from tests.hand_ins import SQUARE_AT, archive, notebook, read, write

# In each export, {} is the first student's cell.
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (76),Lab 2 (77),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,8.00,3.00,(read only)
"Öne, Student",101,007,s.one,A,7.50,{},93.75
"Two, Student",102,008,s.two,A,EX,1.00,
"""
MOODLE = """\
Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 11","Student Öne","Submitted for grading",{},3.00,-,"A ""b"",
c"
"Participant 12","Student Two","Submitted for grading - 2 hours late",,3.00,-,
"""
MOODLE_COURSE = """\
"First name",Surname,Username,Institution,"Quiz: A (Real)","Lab 2 (Real)","Course total (Real)"
Student,Öne,s.one,,5.00,{},5.00
Student,Two,s.two,,5.00,-,5.00
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Lab 1 [Total Pts: 8] |76"\t"Lab 2 [Total Pts: 3 Score] |77"
"Öne"\t"Student"\t"007"\t"5.00"\t"{}"
"Two"\t"Student"\t"s_two"\t""\t"Needs Grading"
"""
CANVAS_UPLOAD = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (77)
,,,,,
Points Possible,,,,,3.00
"Öne, Student",101,007,s.one,A,{}
"Two, Student",102,008,s.two,A,1.00
"""
CANVAS_FILE = "önestudent_101_5001_lab.py"
MOODLE_FILE = "Student Öne_11_assignsubmission_file/lab.py"
ATTEMPT = "attempt_2030-01-07-09-00-00_lab.py"
EXPORTS = [
    (CANVAS, "Lab 2 (77)", CANVAS_FILE),
    (MOODLE, "Grade", MOODLE_FILE),
    (BLACKBOARD, "Lab 2", f"Lab 2_007_{ATTEMPT}"),
]


def cells_of(text):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter="\t" if "\t" in text else ","))


@pytest.fixture
def fill(tmp_path):
    def fill(export, column, totals, encoding="utf-8"):
        """Fill an export with a total for each file, and return its text and what was said."""
        hand_ins = archive(dict.fromkeys(totals, "def reveal(): pass"))
        write(tmp_path, {"export.csv": export.format("").encode(encoding), "all.zip": hand_ins})
        gradebook = Gradebook(tmp_path / "export.csv", column)
        students = students_of(find_hand_ins(tmp_path / "all.zip", [], gradebook.people).hand_ins)
        by_student = {student: totals[str(student.latest[0].path)] for student in students}
        data, sentences = gradebook.filled(by_student)
        assert data == data.decode(encoding).encode(encoding)  # the same byte-order mark
        return data.decode(encoding), " ".join(sentences)

    return fill


@pytest.mark.parametrize(
    ("export", "column", "file"),
    [*EXPORTS, (MOODLE_COURSE, "Lab 2", "s.one.py")],
    ids=["canvas", "moodle", "bb", "moodle course"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_marked_cell_changes(fill, export, column, file, encoding, line_end):
    text, said = fill(export.replace("\n", line_end), column, {file: 2.5}, encoding)
    expected = (CANVAS_UPLOAD if export is CANVAS else export).replace("\n", line_end)
    assert cells_of(text) == cells_of(expected.format("2.5"))
    assert text.count(line_end) == expected.count(line_end)
    assert "for 1 of 2 students. No hand-in was matched to 1 student." in said


@pytest.mark.parametrize(
    ("export", "row"),
    [
        ("Student;ID;Übung 2 (77)\nÖne, Student;101;", "Öne, Student;101;2,5"),
        ("Student;ID;Übung 2 (77);Lab\nÖne, Student;101;;1.00", "Öne, Student;101;2.5"),
        ('Student,ID,Übung 2 (77),Lab\n"Öne, Student",101,,"1,00"', '"Öne, Student",101,"2,5"'),
        ("sep=;\nMy class\n\nStudent;ID;Übung 2 (77)\n;;\nÖne; 101 ;\n\n", "Öne;101;2,5"),
        ("LastName,FirstName,ID,ÜBUNG 2 (77)\rÖne,Student,101.0,\r", "Öne,Student,101,2.5"),
    ],
)
def test_an_export_may_have_been_saved_again(fill, export, row):
    assert fill(export, "Übung 2", {CANVAS_FILE: 2.5}, "cp1252")[0].splitlines()[1:] == [row]


@pytest.mark.parametrize(
    ("file", "row", "other_row"),
    [
        ("विद्यार्थी_103_5003_lab.py", "विद्यार्थी,103", "Two,102"),
        ("विद्यार्थी.py", "विद्यार्थी,103", "विद्यार्थ,102"),
        ("iki.py", "İki,103", "Two,102"),
        ("team_2_102_5002_lab.py", "Two,102", "One,2"),
        ("team_200_102_5002_lab.py", "Two,102", "One,101"),
        ("one_7_5001_2030_lab.py", "One,7", "Two,5001"),
        ("one_101_5001_2_3_lab.py", "One,101", "Two,2"),
    ],
)
def test_a_name_that_is_easy_to_misread_reaches_its_own_row(fill, file, row, other_row):
    text, _ = fill(f"Student,ID,Lab\n{other_row},\n{row},\n", "Lab", {file: 1})
    assert text == f"Student,ID,Lab\n{other_row},\n{row},1\n"


def test_a_username_may_have_lost_its_zeros(fill):
    text, _ = fill("Username,Lab\n7\n70,\n", "Lab", {f"Lab_007_{ATTEMPT}": 2})
    assert text == "Username,Lab\n007,2\n70,\n"


@pytest.mark.parametrize(
    "file", ["007.py", "S.One/lab.py", "student_öne.py", "Öne, Student.py", MOODLE_FILE]
)
def test_a_plain_name_is_matched_to_any_id_or_to_the_whole_name(fill, file):
    assert fill(CANVAS, "lab 2", {file: 0})[0] == CANVAS_UPLOAD.format("0")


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
    assert cells_of(text) == cells_of(export.format(""))
    assert reason in said


@pytest.mark.parametrize(
    ("column", "total", "reason"),
    [("Lab 2", None, "there is no final mark"), ("Lab 1", 2, "the cell says EX")],
)
def test_a_student_who_is_left_out_is_listed(fill, column, total, reason):
    text, said = fill(CANVAS, column, {"twostudent_102_5002_lab.py": total})
    assert text.endswith(",A,EX\n" if total else ",A,1.00\n")
    assert f"{reason}: twostudent (102)." in said


def test_only_a_mark_that_changes_counts_as_replaced(fill):
    assert "Replaced 1 earlier mark." in fill(CANVAS, "Lab 2", {"s.one.py": 2, "s.two.py": 2})[1]
    assert "Replaced" not in fill(CANVAS, "Lab 2", {"s.two.py": 1})[1]
    assert "Replaced" not in fill(BLACKBOARD, "Lab 2", {"s_two.py": 1})[1]


@pytest.mark.parametrize(("export", "column", "file"), EXPORTS[::2], ids=["canvas", "bb"])
def test_a_mark_above_the_maximum_is_pointed_out(fill, export, column, file):
    assert "Above the column's maximum of 3" in fill(export, column, {file: 4})[1]
    assert "Above" not in fill(export, column, {file: 3})[1]


@pytest.mark.parametrize(
    ("heading", "refused", "taken", "reason"),
    [
        ("Maximum grade", "1.00", "2.00", "above the maximum of 1"),
        ("Scale", '"0\n1\n3"', '"0\n1\n2"', "not in the assignment's scale"),
        ("Grade can be changed", "No", "Yes", "cannot be changed"),
        ("Status", "Draft (not submitted) - Graded", "Submitted for grading", "a draft"),
    ],
)
def test_moodle_is_given_no_mark_that_should_not_count(fill, heading, refused, taken, reason):
    export = f"Identifier,Full name,Grade,{heading}\nParticipant 11,Student Öne,,"
    text, said = fill(export + refused, "Grade", {MOODLE_FILE: 2})
    assert cells_of(text) == cells_of(export + refused)
    assert "for 0 of 1 student." in said
    assert reason in said
    assert "Student Öne (11)" in said
    assert "Student Öne,2," in fill(export + taken, "Grade", {MOODLE_FILE: 2})[0]


@pytest.mark.parametrize(
    ("export", "file"),
    [
        ("Identifier;Full name;Maximum grade;Grade\nParticipant 11;Student Öne;3,00;", MOODLE_FILE),
        ("Email address;Quiz;Grade\none@example.org;1,50;", "one@example.org.py"),
        ("Username;Quiz;Grade\none;1,50;", f"Lab_one_{ATTEMPT}"),
    ],
)
def test_only_canvas_is_trusted_with_a_decimal_comma(fill, export, file):
    assert fill(export, "Grade", {file: 2.5})[0].endswith(";2.5\n")


def test_what_the_export_cannot_settle_is_warned_of(fill):
    assert "before you make a second upload" in fill(MOODLE, "Grade", {MOODLE_FILE: 1})[1]
    assert "second upload" not in fill(MOODLE_COURSE, "Lab 2", {MOODLE_FILE: 1})[1]
    percentages = BLACKBOARD.replace("Score", "Percentage")
    assert "may read 8 points as 8%" in fill(percentages, "Lab 2", {"007.py": 1})[1]
    assert "8%" not in fill(BLACKBOARD, "Lab 2", {"007.py": 1})[1]


@pytest.mark.parametrize(
    "export",
    [
        'Username,"Lab [Total Pts: 1,000 Score] |1"\n101,',
        'ID,Section,Lab\n,Points Possible,"1,000.00"\n101,,',
    ],
)
def test_a_maximum_may_have_a_comma_for_thousands(fill, export):
    assert "Above the column's maximum of 1000:" in fill(export, "Lab", {"101.py": 1001})[1]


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
        (b"ID,Summe\nPoints Possible,(nur lesen)\n1,", "Summe", "takes it for a total"),
        (b"ID,Final Grade essay (7)\n1,", "Final Grade essay", "takes it for a total"),
        (MOODLE.encode(), "Feedback comments", "from 'Grade' alone"),
        (b'Identifier,Grade,Scale\nParticipant 1,,"Fail\nPass"', "Grade", "a scale of words"),
        (MOODLE_COURSE.encode(), "Course total", "is not a column for marks"),
        (b"Username,All [Total Pts: up to 9 Score] |1\none,", "All", "Blackboard calculates it"),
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


@pytest.mark.slow
def test_from_the_download_to_the_upload(tmp_path, monkeypatch, capsys):
    late = "önestudent_LATE_101_5001_lab.ipynb"
    hand_ins = archive({late: notebook(SQUARE_AT), "टोली_200_102_5002_lab.pdf": ""})
    export = CANVAS.format("").encode()
    write(tmp_path, {"all.zip": hand_ins, "export.csv": export})
    monkeypatch.chdir(tmp_path)
    options = ["--gradebook", "export.csv", "--column", "Lab 2 (77)", "--feedback", "pages"]
    assert main(["grade", "all.zip", "-o", "marks.csv", *options]) == 0
    row = read(tmp_path / "marks.csv")[late]
    assert (row["student"], row["id"], row["notes"]) == ("önestudent", "101", "late")
    assert (tmp_path / "marks-gradebook.csv").read_bytes() == CANVAS_UPLOAD.format("1").encode()
    assert (tmp_path / "export.csv").read_bytes() == export
    assert "no final mark: टोली_200 (102)" in "".join(capsys.readouterr())
    assert (tmp_path / "pages/टोली_200_102.html").exists()
