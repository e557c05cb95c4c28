"""`grade --partners`, and the feedback's way back."""

import json
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from tests.hand_ins import RIGHT, archive, notebook, write
from tests.marking.credit.test_staff import GRADEBOOK, page, sheet

pytestmark = pytest.mark.slow

WORKSHEET = b"""\
Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)
Participant 11,Student One,Submitted for grading - 2 hours late,Team_A,,30,-
Participant 12,Student Two,Submitted for grading,Team_A,,30,-
Participant 13,Student Three,Submitted for grading,,,30,-
Participant 14,Student Four,No submission,,,30,-
"""


def by(names):
    files = {"onestudent_101_5001_lab.ipynb": notebook(f"NAMES = {names!r}", RIGHT)}
    write(Path("class"), files)


def in_zip(path="back.zip"):
    with ZipFile(path) as files:
        return {name: files.read(name) for name in files.namelist()}


def test_a_partner_gets_the_mark_and_a_page_only_if_asked(mark):
    mark(*GRADEBOOK)
    assert mark.gradebook["102"] == ""
    sheet("101,,design,2,", "102,,extra,1,")
    mark(*GRADEBOOK, "--partners", "--staff=staff.csv")
    assert mark.gradebook == {"101": "3", "102": "4", "103": "1", "104": "0"}
    assert "You share the hand-in of Student One (101)." in page(102)
    assert "reveal2 of 3" in page("class")


@pytest.mark.parametrize("names", ["Student One and Two", "Student One & Student Tow"])
def test_an_unclear_name_is_printed_and_a_staff_row_settles_it(mark, names):
    by(names)
    assert "Unclear partner: onestudent (101) names" in mark(*GRADEBOOK, "--partners")
    assert mark.gradebook["102"] == ""
    sheet("101,,partner,,Student Two")
    mark(*GRADEBOOK, "--partners", "--staff=staff.csv")
    assert mark.gradebook["102"] == "1"


def test_a_partner_shares_an_extension_but_not_its_reason(mark, caplog):
    sheet("101,,late-penalty,0,In hospital")
    mark(*GRADEBOOK, "--partners", "--staff=staff.csv")
    assert "In hospital" in page(101) and "In hospital" not in page(102)
    assert not caplog.records


def test_a_partner_with_work_of_their_own_keeps_its_mark(mark):
    by("Student One, Student Four")
    assert "who also handed in work" in mark(*GRADEBOOK, "--partners")
    assert mark.gradebook["104"] == "0"


def test_a_partner_whom_two_students_name_gets_nothing(mark):
    files = {"fourstudent_104_5004_lab.ipynb": notebook("# Partner: Student Two")}
    write(Path("class"), files)
    assert "Student Two is named by each of" in mark(*GRADEBOOK, "--partners")
    assert mark.gradebook["102"] == ""


def test_a_moodle_group_shares_its_mark_its_lateness_and_its_page(mark):
    shutil.rmtree("class")
    files = {
        "class/Team A_13_assignsubmission_file/lab.ipynb": notebook(RIGHT),
        "class/Student Four_14_assignsubmission_file/lab.ipynb": notebook(
            "# Partner: Student Three", RIGHT
        ),
        "sheet.csv": WORKSHEET,
    }
    write(Path(), files)
    options = "--gradebook=sheet.csv", "--column=Grade", "--partners", "--late-penalty=50"
    mark(*options)
    grades = {k: row["Grade"] for k, row in mark.rows("marks-gradebook.csv", "Full name").items()}
    assert list(grades.values()) == ["0.5", "0.5", "1", "1"]

    sheet("12,,extra,1,")
    printed = mark(*options, "--staff=staff.csv", "--feedback-zip=back.zip")
    assert "no page for Student One (11) and Student Two (12)" in printed
    assert not any("Team" in name for name in in_zip())


def test_moodle_gets_a_page_under_each_id(mark):
    shutil.rmtree("class")
    work = notebook("# Partner: Student Four", RIGHT)
    files = {"class/Student_Three_13_assignsubmission_file/lab.ipynb": work, "sheet.csv": WORKSHEET}
    write(Path(), files)
    mark("--gradebook=sheet.csv", "--column=Grade", "--partners", "--feedback-zip=back.zip")
    assert in_zip() == {
        f"Student {who}_assignsubmission_file_/feedback.html": Path(
            f"pages/Student_{who}.html"
        ).read_bytes()
        for who in ("Three_13", "Four_14")
    }


def test_canvas_gets_a_file_of_the_kind_that_each_student_uploaded(mark):
    more = {"a_105_5005_lab.py": RIGHT.encode(), "b_106_5006_x.zip": archive({"a.py": RIGHT})}
    write(Path("class"), more)
    sheet('105,,,,"Two\nlines"', "101,,,,It costs $1 or $2")
    printed = mark(*GRADEBOOK, "--partners", "--feedback-zip=back.zip", "--staff=staff.csv")
    files = in_zip()
    assert {tuple(name.split("_")[1:3]) for name in files} == {
        (f"10{n}", f"500{n}") for n in (1, 3, 4, 5, 6)
    }
    assert "has no page for Student Two (102)" in printed

    feedback = json.loads(files["onestudent_101_5001_lab.ipynb"])
    nbformat.validate(feedback)
    report = "".join(feedback["cells"][0]["source"])
    assert "1 of 3 points." in report and "$" not in report and "\n" not in report
    lines = files["a_105_5005_lab.py"].decode().splitlines()
    assert lines[0] == "# 1 of 3 points." and all(line.startswith("#") for line in lines)
    assert list(in_zip(BytesIO(files["b_106_5006_x.zip"]))) == ["feedback.html"]


def test_the_zip_is_never_marked_and_replaces_no_other(mark):
    mark("--feedback-zip=class/back.zip")
    first = Path("marks.csv").read_bytes()
    mark()
    assert Path("marks.csv").read_bytes() == first
    write(Path(), {"all.zip": archive({"a.py": ""})})
    assert "would replace all.zip" in mark("--feedback-zip=all.zip", code=1)


def test_a_zip_needs_a_platforms_names(mark):
    write(Path("plain"), {"a.py": RIGHT.encode()})
    assert "Moodle or Canvas" in mark("--feedback-zip=back.zip", folder="plain", code=1)
    assert not mark.ran
