"""`grade --only`, and a single file."""

from pathlib import Path

import pytest

from tests.cells import BLOB, BLOB_SIZE
from tests.hand_ins import RIGHT, notebook, write
from tests.marking.credit.test_partners import by, in_zip
from tests.marking.credit.test_staff import GRADEBOOK, page, sheet

pytestmark = pytest.mark.slow

USUAL = *GRADEBOOK, "--partners", "--staff=staff.csv", "--late-penalty=20", "--out-of=30"


def written():
    paths = [*Path("pages").glob("*.html"), Path("marks.csv"), Path("marks-gradebook.csv")]
    return {path: path.read_bytes() for path in paths}


@pytest.mark.parametrize("who", ["101", "102", "Student One", "one, student", "s1"])
def test_one_regrade_writes_what_a_whole_run_would(mark, who):
    mark(*USUAL)
    sheet("101,,has_path,1,Appeal")
    printed = mark(*USUAL, "--only", who, "--feedback-zip=back.zip")
    assert mark.ran == list(in_zip()) == ["onestudent_101_5001_lab.ipynb"]
    assert "The mark of Student Two (102) is 20. It was 10." in printed
    after_one = written()
    mark(*USUAL)
    assert written() == after_one
    assert not list(Path().glob("*earlier*"))


def test_the_others_keep_their_rows_although_their_sheet_changed(mark):
    mark(*USUAL)
    before = page(103)
    sheet("103,,extra,1,", "104,,extra,1,")
    mark(*USUAL, "--only=104")
    assert mark.marks == {"104": "10", "101": "10", "102": "10", "103": "8"}
    assert page(103) == before


def test_a_partner_who_is_no_longer_named_loses_the_row_and_the_page(mark):
    mark(*USUAL)
    by("Student One")
    mark(*USUAL, "--only=101")
    assert "102" not in mark.marks and not list(Path("pages").glob("*102*"))


@pytest.mark.parametrize(
    ("name", "options"), [("mailed.ipynb", ["--only=104"]), ("fourstudent_104_5009_b.ipynb", [])]
)
def test_a_single_file_takes_the_place_of_its_students_row(mark, name, options):
    sheet("102,,extra,1,")
    mark(*USUAL)
    write(Path(), {name: notebook(RIGHT)})
    mark(*USUAL, *options, folder=name)
    assert mark.gradebook == {"101": "10", "102": "20", "103": "8", "104": "10"}
    assert mark.rows()["104"]["file"] == name
    assert "reveal3 of 3" in page("class")


def test_a_mailed_file_stays_late_and_a_run_that_drops_it_says_so(mark):
    mark(*USUAL)
    write(Path(), {"mailed.ipynb": notebook(RIGHT + BLOB + BLOB_SIZE)})
    mark(*USUAL, "--only=103", "--feedback-zip=back.zip", folder="mailed.ipynb")
    assert mark.marks["103"] == "16"
    assert list(in_zip()) == ["threestudent_103_5003_lab.ipynb"]
    printed = mark(*USUAL)
    assert "(103) is 8. It was 16." in printed and "lacks mailed.ipynb" in printed


def test_a_mailed_file_may_be_from_someone_who_uploaded_nothing(mark):
    mark(*GRADEBOOK)
    write(Path(), {"mailed.ipynb": notebook(RIGHT)})
    printed = mark(*GRADEBOOK, "--only=102", "--feedback-zip=back.zip", folder="mailed.ipynb")
    assert mark.gradebook == {"101": "1", "102": "1", "103": "1", "104": "0"}
    assert "back.zip was not written" in printed and not Path("back.zip").exists()


def test_a_single_file_needs_no_earlier_table(mark):
    write(Path(), {"mailed.ipynb": notebook(RIGHT)})
    mark(folder="mailed.ipynb")
    assert mark.marks == {"": "1"}


def test_an_unknown_student_or_another_labs_table_changes_nothing(mark):
    mark(*USUAL)
    before = written()
    assert "--only Student: no hand-in" in mark(*USUAL, "--only=Student", code=1)
    assert "other columns" in mark(*USUAL, "--only=101", "--lab=game", code=1)
    assert written() == before


def test_a_class_page_that_cannot_be_brought_up_to_date_is_not_left_behind(mark):
    mark()
    Path("pages/.class.json").unlink()
    assert "needs a marking of everyone" in mark("--only=104")
    assert len(list(Path("pages").glob("*.html"))) == 3
