"""`grade --staff`, the late penalty and the scale."""

from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.hand_ins import write
from tests.marking.pages import Page

pytestmark = pytest.mark.slow

HEADINGS = "id,student,item,points,comment\n"
GRADEBOOK = "--gradebook=export.csv", "--column=Lab"


def sheet(*rows, name="staff.csv"):
    write(Path(), {name: (HEADINGS + "\n".join(rows)).encode()})


def page(student):
    return Page(next(Path("pages").glob(f"*{student}.html"))).text


def test_with_no_option_the_mark_is_the_total(mark):
    mark()
    assert mark.marks == {"101": "1", "103": "1", "104": "0"}
    assert "How the mark is made" not in page(103)


def test_a_mark_is_points_then_rows_then_penalty_then_scale(mark):
    sheet("103,,blob_size,0.5,Nearly <b>right</b>", "103,,extra,1,", "103,,,,Well done")
    printed = mark("--staff=staff.csv", "--late-penalty=20", "--out-of=30", *GRADEBOOK)
    row = mark.rows()["103"]
    assert (row["blob_size"], row["total"], row["extra"], row["mark"]) == ("0", "1", "1", "20")
    assert mark.gradebook == {"101": "10", "102": "", "103": "20", "104": "0"}
    assert "Late, with 20% taken off: threestudent (103)." in printed
    assert "nothing taken off" not in printed
    for words in [
        "Feedback for Student Three (103)",
        "20 of 30 points.",
        "Well done",
        "blob_size: the staff give 0.5 in place of 0Nearly <b>right</b>+0.5",
        "Together2.5 of 3",
        "Late: 20% of 2.5 is taken off−0.5",
        "2 × 30 / 3",
    ]:
        assert words in page(103)
    assert "Well done" not in page(101)


def test_an_extension_and_a_penalty_for_one_student(mark):
    sheet("103,,late-penalty,0,Extension", "101,,Late penalty,50%,")
    mark("--staff=staff.csv", "--late-penalty=20")
    assert mark.marks == {"101": "0.5", "103": "1", "104": "0"}


def test_extra_credit_may_pass_the_scale_and_no_mark_is_negative(mark):
    sheet("101,,extra,3,", "104,,copied,-2,")
    mark("--staff=staff.csv", "--out-of=30")
    assert mark.marks == {"101": "40", "103": "10", "104": "0"}


def test_a_missing_sheet_is_written_blank_and_then_only_read(mark):
    assert "Wrote a blank staff sheet" in mark("--staff=staff.csv", *GRADEBOOK)
    assert mark.rows("staff.csv")["101"]["student"] == "Student One"
    blank, marks = Path("staff.csv").read_bytes(), Path("marks.csv").read_bytes()
    mark("--staff=staff.csv", *GRADEBOOK)
    assert (Path("staff.csv").read_bytes(), Path("marks.csv").read_bytes()) == (blank, marks)


def test_every_faulty_row_is_reported_by_file_and_row_before_any_marking(mark):
    sheet("101,,design,2,", "999,,design,1,", "104,,reveel,1,", name="staff/a.csv")
    sheet(
        "101,,Design,3,",
        "103,,reveal,2,",
        "103,,extra,two,",
        "101,fourstudent,x,1,",
        name="staff/b.csv",
    )
    said = mark("--staff=staff", code=1).replace("\\", "/")
    for words in [
        "staff/a.csv, row 3: Unknown student id 999",
        "staff/a.csv, row 4: Unknown item 'reveel'. Did you mean 'reveal'?",
        "staff/b.csv, row 2: onestudent (101) gets 3 for design, but 2 in staff/a.csv, row 2",
        "staff/b.csv, row 3: reveal takes 0 to 1, not 2",
        "staff/b.csv, row 4: The points must be a number",
        "staff/b.csv, row 5: The id 101 is not that of fourstudent",
    ]:
        assert words in said
    assert not mark.ran and not Path("marks.csv").exists()


def test_two_sheets_that_agree_count_once(mark):
    sheet("101,,design,2,", name="staff/a.csv")
    sheet(",Student One,design,2,", name="staff/b.csv")
    mark("--staff=staff", *GRADEBOOK)
    assert mark.marks["101"] == "3"


SAVED = "ID;Student;Item;Points;Comment\r\n101;;design;1,5;Très bien\r\n;;;;\r\n"


@pytest.mark.parametrize(
    "data",
    [
        SAVED.encode("cp1252"),
        SAVED.encode("utf-8-sig"),
        SAVED.replace(";", "\t").encode("utf-16"),
        f"sep=;\r\nMarks for lab 2;;;;\r\n{SAVED}".encode(),
        SAVED.replace("101", "101,0").encode(),
    ],
)
def test_a_sheet_as_excel_saves_it(mark, data):
    Path("staff.csv").write_bytes(data)
    mark("--staff=staff.csv")
    assert mark.marks["101"] == "2.5"
    assert "Très bien" in page(101)


def test_a_workbook_is_read_and_its_lock_is_not(mark):
    workbook = Workbook()
    workbook.active.append(HEADINGS.strip().split(","))
    workbook.active.append([101, None, "design", 1.5, None])
    write(Path("staff"), {"~$mine.xlsx": b"\0"})
    workbook.save("staff/mine.xlsx")
    mark("--staff=staff")
    assert mark.marks["101"] == "2.5"


def test_the_marks_never_replace_the_sheet(mark):
    sheet("101,,design,2,")
    assert "would replace staff.csv" in mark("--staff=staff.csv", "-o", "staff.csv", code=1)


def test_work_that_cannot_be_read_has_a_mark_once_a_person_has_marked_all_of_it(mark):
    write(Path("class"), {"twostudent_102_5002_lab.ipynb": b"damaged"})
    sheet("102,,reveal,1,")
    mark("--staff=staff.csv")
    assert mark.marks["102"] == ""
    sheet("102,,reveal,1,", "102,,blob_size,1,", "102,,has_path,0,")
    assert "No final mark" not in mark("--staff=staff.csv")
    assert mark.marks["102"] == "2"


@pytest.mark.parametrize("option", ["--late-penalty=0.2", "--late-penalty=120", "--out-of=0"])
def test_a_number_that_is_surely_a_slip_is_refused(mark, option):
    with pytest.raises(SystemExit):
        mark(option)
