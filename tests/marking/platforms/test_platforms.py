"""Each hand-in of a download or a folder goes to the right student, with true notes."""

import nbformat
import pytest

from minesweeper_widget.marking.hand_ins import search as folder_search
from minesweeper_widget.marking.hand_ins.found import NO_CODE
from minesweeper_widget.marking.hand_ins.read_names import PLACEHOLDER
from minesweeper_widget.marking.hand_ins.search import find_hand_ins
from minesweeper_widget.marking.hand_ins.students import notes_on, students_of
from tests.hand_ins import archive, notebook, write

MONDAY, TUESDAY = "attempt_2030-01-07-09-00-00", "attempt_2030-01-08-09-00-00"


def lab1(number=0):
    return notebook(f"def paint(): return {number}", "def square_at(): pass")


def lab2(number=0):
    return notebook(f"def reveal(): return {number}", "def blob_size(): pass")


def download(folder, files):
    write(folder, {"download.zip": archive(files)})
    return find_hand_ins(folder / "download.zip", [])


def students(folder, files):
    return students_of(download(folder, files).hand_ins)


def latest(folder, files):
    return {s.name: sorted(f.path.name for f in s.latest) for s in students(folder, files)}


def notes(folder, files):
    return {str(file.path): found for file, found in notes_on(students(folder, files)).items()}


@pytest.mark.parametrize(
    ("path", "name", "id"),
    [
        ("onestudent_101_5001_lab.ipynb", "onestudent", "101"),
        ("onestudent_LATE_101_5001_lab_2_2030_final-1.ipynb", "onestudent", "101"),
        ("one--student_late_101_5001_lab.ipynb", "one--student", "101"),
        ("all/öne_student2_101_5001_Lab 2.ipynb", "öne_student2", "101"),
        ("विद्यार्थी_103_5003_lab.ipynb", "विद्यार्थी", "103"),
        ("o\u0308ne_101_5001_lab.ipynb", "o\u0308ne", "101"),
        ("team_2_102_5002_lab.ipynb", "team_2", "102"),
        ("team_2_102_5002_2_3_lab.ipynb", "team_2", "102"),
        ("team_2_LATE_102_5002_lab.ipynb", "team_2", "102"),
        ("onestudent_101_5001_2_3_lab.ipynb", "onestudent", "101"),
        ("onestudent_101_5001_20301234_lab.ipynb", "onestudent", "101"),
        ("LATE_anon_aB3x9_5001_lab.ipynb", "anon_aB3x9", ""),
        ("Student One_11_assignsubmission_file/lab.ipynb", "Student One", "11"),
        ("Student One_11_assignsubmission_file_/a/twostudent_12_3_b.ipynb", "Student One", "11"),
        ("Student One_11_assignsubmission_file_lab.ipynb", "Student One", "11"),
        ("Default group_assignsubmission_file/lab.ipynb", "Default group", ""),
        (f"Lab 2_s.one_{MONDAY}_lab.ipynb", "s.one", "s.one"),
        (f"lab_007_{MONDAY}_lab_1_2_a.ipynb", "007", "007"),
        (f"Lab_2_s_one_{MONDAY}_lab.ipynb", "Lab_2_s_one", ""),
        (f"gradebook_2030_101_Lab.zip/Lab_one_{MONDAY}_lab.ipynb", "one", "one"),
        ("Student One/work/lab.ipynb", "Student One", ""),
        ("student.one/lab.ipynb", "student.one", ""),
        ("student.one.ipynb.json", "student.one", ""),
        ("lab_2_2030_one.ipynb", "lab_2_2030_one", ""),
    ],
)
def test_a_path_says_whose_the_file_is(tmp_path, path, name, id):
    assert [(s.name, s.id) for s in students(tmp_path, {path: lab2()})] == [(name, id)]


def test_a_receipt_gives_the_name_and_is_not_mentioned(tmp_path):
    files = {
        f"Lab_2_s_one_{MONDAY}.txt": "Name: Student One (s_one)\r\nAssignment: Lab_2\r\n",
        f"Lab_2_s_one_{MONDAY}_lab.ipynb": lab2(),
    }
    found = download(tmp_path, files)
    assert [(s.name, s.id) for s in students_of(found.hand_ins)] == [("Student One", "s_one")]
    assert not found.passed_over


@pytest.mark.parametrize(
    "paths",
    [
        ["onestudent_101_5001_lab.ipynb", "onestudent_102_5002_lab.ipynb"],
        [f"Student One_{number}_assignsubmission_file/lab.ipynb" for number in (11, 12)],
        [f"Lab_2_{first}_one_{MONDAY}_lab.ipynb" for first in "ab"],
        ["team_2_102_5002_lab.ipynb", "team_2_103_5003_lab.ipynb"],
        ["team_2_7_31_lab.ipynb", "team_2_8_32_lab.ipynb"],
        ["team_101_102_5002_lab.ipynb", "team_101_103_5003_lab.ipynb"],
        ["cs_101_2030_1_lab.ipynb", "cs_101_2030_2_lab.ipynb"],
        ["cs_101_2030_one.ipynb", "cs_101_2030_two.ipynb"],
        ["one/cs_101_2030_lab.ipynb", "two/cs_101_2030_lab.ipynb"],
        [f"cs_101_{number}_lab.ipynb" for number in range(7001, 7005)],
        ["lab.ipynb", "lab (1).ipynb"],
        ["monday/one.ipynb", "monday/two.ipynb", "tuesday/one.ipynb"],
        ["one.ipynb", *(f"monday/lab ({number}).ipynb" for number in range(5))],
        ["cs_101_2030_all.zip/" + name for name in ("a.ipynb", "b.ipynb", "c.ipynb", "d.ipynb")],
        ["all/one/lab.ipynb", "all/two/lab.ipynb"],
    ],
)
def test_different_people_are_never_merged(tmp_path, paths):
    found = students(tmp_path, dict.fromkeys(paths, lab2()))
    assert [len(student.files) for student in found] == [1] * len(paths)
    assert len({(student.name, student.id) for student in found}) == len(paths)


@pytest.mark.parametrize(
    ("name", "endings"),
    [
        ("onestudent", ["5001_1_lab", "5002_2_lab"]),
        ("onestudent", ["5001_000_lab", "5002_001_lab"]),
        ("onestudent", ["5001_20301234_a", "5002_20301234_b"]),
        ("onestudent", ["5001_lab", "5002_2030_lab"]),
        ("team_200", ["5001_a", "5002_b"]),
    ],
)
def test_numbers_in_a_name_do_not_split_one_student(tmp_path, name, endings):
    found = students(tmp_path, {f"{name}_101_{ending}.ipynb": lab2() for ending in endings})
    assert [(s.name, s.id, len(s.files)) for s in found] == [(name, "101", 2)]


def test_a_folder_or_an_archive_with_both_labs_is_one_students(tmp_path):
    both = {"lab1.ipynb": lab1(), "lab2.ipynb": lab2()}
    files = {f"all/one/{name}": data for name, data in both.items()}
    files["all/two.zip"] = archive(both)
    assert latest(tmp_path, files) == {"one": list(both), "two": list(both)}


def test_copies_in_a_folder_are_one_students_unless_their_names_differ(tmp_path):
    files = {"one/lab.ipynb": lab2(), "one/lab-Copy1.ipynb": lab2(), "one/lab.py": ""}
    files |= {"rest/lab.py": "NAMES = 'Student Two'", "rest/lab (1).py": "NAMES = 'Student Three'"}
    expected = {"one": ["lab-Copy1.ipynb"], "lab": ["lab.py"], "lab (1)": ["lab (1).py"]}
    assert latest(tmp_path, files) == expected


def test_only_the_last_attempt_at_each_assignment_counts(tmp_path):
    files = {
        f"Labs_one_{MONDAY}_extra.py": "a = 1",
        f"Labs_one_{TUESDAY}_a.ipynb": lab1(),
        f"Labs_one_{TUESDAY}_b.ipynb": lab2(),
        f"Other_one_{MONDAY}_c.py": "a = 2",
    }
    assert latest(tmp_path, files) == {"one": list(files)[1:]}
    assert list(notes(tmp_path, files).values()) == [
        ["attempt 1 of 2, not counted"],
        ["attempt 2 of 2"],
        ["attempt 2 of 2"],
        [],
    ]


def test_the_later_upload_of_a_notebook_counts_whatever_its_name(tmp_path):
    files = {
        "onestudent_LATE_101_1000_final.ipynb": lab2(2),
        "onestudent_LATE_101_998_lab1.ipynb": lab1(),
        "onestudent_LATE_101_999_lab2.ipynb": lab2(1),
    }
    assert latest(tmp_path, files) == {"onestudent": list(files)[:2]}
    assert list(notes(tmp_path, files).values()) == [
        ["late", "version 2 of 2, counted"],
        ["late"],
        ["late", "version 1 of 2, not counted"],
    ]


def test_versions_in_unknown_order_are_said_to_be_so(tmp_path):
    folder = "Student One_11_assignsubmission_file"
    files = {f"{folder}/lab (1).ipynb": lab2(1), f"{folder}/lab.ipynb": lab2(2)}
    assert latest(tmp_path, files) == {"Student One": ["lab (1).ipynb"]}
    assert list(notes(tmp_path, files).values()) == [
        ["one of 2 versions in unknown order, counted"],
        ["one of 2 versions in unknown order, not counted"],
    ]


@pytest.mark.parametrize(
    "path",
    [
        "onestudent_101_5001_lab.pdf",
        "onestudent_101_text.html",
        "Student One_11_assignsubmission_onlinetext/onlinetext.html",
        f"Lab 2_one_{MONDAY}.txt",
        "one/lab.pdf",
    ],
)
def test_a_hand_in_with_no_code_gets_a_row(tmp_path, path):
    found = download(tmp_path, {path: "", "two/lab.ipynb": lab2(), "two/report.pdf": ""})
    assert {str(h.path): h.problem for h in found.hand_ins} == {path: NO_CODE, "two/lab.ipynb": ""}
    assert list(map(str, found.passed_over)) == ["two/report.pdf"]


@pytest.mark.parametrize("pattern", ["student_{0}_9{0}_work.zip", "student {0}.zip"])
def test_the_limits_are_each_students_own(tmp_path, monkeypatch, pattern):
    monkeypatch.setattr(folder_search, "MAX_BYTES", 10_000)
    work = archive({"lab.py": "a = 1", "a.png": "", "b.png": "", "c.png": ""})
    files = {pattern.format(number): work for number in range(100, 400)}
    files[pattern.format(999)] = archive({"lab.py": bytes(10_001)})
    for found in download(tmp_path, files), find_hand_ins(tmp_path, []):
        assert len(students_of(found.hand_ins)) == 301
        assert [h.path.name for h in found.hand_ins if h.problem] == [pattern.format(999)]


def test_what_is_ignored_goes_unmentioned(tmp_path):
    write(tmp_path, {"course.py": b"", "feedback/one.html": b"", "one.py": b""})
    found = find_hand_ins(tmp_path, [tmp_path / "course.py", tmp_path / "feedback"])
    assert [hand_in.path.name for hand_in in found.hand_ins] == ["one.py"]
    assert not found.passed_over


def test_a_download_that_was_cut_short_is_refused(tmp_path):
    write(tmp_path, {"download.zip": archive({"one.py": ""})[:40]})
    with pytest.raises(ValueError, match="download.zip is not a readable archive"):
        find_hand_ins(tmp_path / "download.zip", [])


@pytest.mark.parametrize(
    ("code", "markdown", "expected"),
    [
        (f'NAMES = "{PLACEHOLDER}"', "Partner: ______", []),
        ('NAMES = "Student One"', "Ask your partner: what happens?", []),
        ("NAMES = 'Student One & Two'  # it's us", "", ["names: Student One & Two"]),
        ('NAMES = [\n    "One",\n    "O\'Two",\n]', "", ["names: One, O'Two"]),
        ("a = 1  # partner: Student Two", "", ["partner: Student Two"]),
        ("partner: int = 1", "# Lab\n- **Lab partner**: Student Two", ["partner: Student Two"]),
        ("# Partner: none", "", []),
    ],
)
def test_a_partner_is_read_from_the_text(tmp_path, code, markdown, expected):
    cells = [nbformat.v4.new_markdown_cell(markdown), nbformat.v4.new_code_cell(code)]
    data = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    assert list(notes(tmp_path, {"onestudent_101_5001_lab.ipynb": data}).values()) == [expected]


def test_identical_code_is_noted_whatever_else_differs(tmp_path):
    ran = nbformat.v4.new_code_cell("a = 1\n\nb = 2 ", execution_count=7)
    files = {
        "one.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=[ran])),
        "two.ipynb": notebook('NAMES = "two"', "a = 1", "b = 2"),
        "three.py": "a = 2",
        "empty.py": "",
        "blank.py": "",
    }
    noted = {name: found for name, found in notes(tmp_path, files).items() if found}
    assert noted == {"one.ipynb": ["identical code to two"], "two.ipynb": ["identical code to one"]}


def test_the_note_stays_short_when_many_are_identical(tmp_path):
    found = notes(tmp_path, {f"s{number}.py": "a = 1" for number in range(10, 50)})
    assert found["s10.py"] == ["identical code to s11, s12 and 37 others"]
