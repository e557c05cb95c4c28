"""Boards as people type and save them."""

import csv
import io

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minesweeper_widget import Board, Game, Minesweeper
from minesweeper_widget.lessons import Designer, grids

from .strategies import boards

BOARD = Board(2, 3, frozenset({(0, 0), (1, 2)}))
FORMS = [
    "*../..*",
    "*../\n..*/",
    "\n\n    *..  \n    ..*\n    ",
    "*..\n        ..*",
    "\n\t* . .\n\t. . *\n\t",
    "*\t.\t.\t\n.\t.\t*",
    "\t*\t.\t.\n\t.\t.\t*\n",
    "X--\n--x",
    "*21/12*",
    "* 2 1\n1 2 *",
    "100/001",
    "TRUE false False\nFALSE FALSE TRUE",
    "x;;\n;;x",
    '"x","",""\r\n"","","x"\r\n',
    "x\t\t\n\t\tx\n",
    "x\t\t.\n\t.\tx",
    ["*  ", "  *"],
    ["*..\n", "..*\n"],
    "2 3\n*..\n..*\n0 0\n",
    "Lecture 5\n*..\n..*",
    "Week 2/3: a 2x3 board (hard).\n\n2 3\n* . .\n. . *",
    "Lecture 5\n*  \n  *",
    "Übung,,\nx,,\n,,x",
    "\ufeff*..\r..*\r",
]


@pytest.mark.parametrize("text", FORMS)
def test_every_form_gives_the_same_board(text):
    assert Board.from_text(text) == BOARD


def test_every_place_that_takes_text_takes_every_form():
    text = "Title\nx;;\n;;x"
    assert Game(board=text).board == Minesweeper(board=text).game.board == Designer(text).board
    assert grids(text) == grids(BOARD)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("* *\n   ", "*.*/..."),
        (["   "], "..."),
        ("\t\nx\t\n\t\n", "../*./.."),
        (",\n,x\n,", "../.*/.."),
        ("1 1\n* .", "../*."),
        ("1 2\n* .", "*."),
        ("1 0\n0 0", "*./.."),
    ],
)
def test_empty_rows_and_rows_of_digits_are_kept(text, plain):
    assert Board.from_text(text) == Board.from_text(plain)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        (" \n\n  ", "empty"),
        ("*..\n..", "Line 2 has 2 squares, but line 1 has 3"),
        ("*..\n\n...", "Line 2 is blank"),
        ("Title\n*..\n.?.", "'?' at line 3, column 2"),
        ("*o.\n...", "'o' at line 1, column 2"),
        ("xxo\nx--", "'o' at line 1, column 3"),
        (".ab\n...", "'a' at line 1, column 2"),
        ("x,mine,.\n.,.,.", "'mine' at line 1, column 2"),
        ("TRUE,FLASE\nTRUE,TRUE", "'FLASE' at line 1, column 2"),
        ("FLASE\nTRUE", "'F' at line 1"),
        ("*2.\n...", "line 1, column 2 is 2, but that square touches 1 mine"),
        ("3 3\n*..\n...", "Line 1 gives the size as 3×3"),
        ("1 2\n*.\n1 2\n..\n0 0", "line 3"),
        ("*.\n..\n0 0", "no line gives the size"),
        ("2 2\n* *\n* *", "size or a row of counts"),
        ("Title,\n,\n1,0\n0,0", "line 2, column 1 could be safe squares or a margin"),
        ("x,.,\n.,.,", "line 1, column 3 could be safe squares or a margin"),
        (["1*1", "111", "   "], "line 3 could be safe squares or only a margin"),
        ([" 2*2 ", " 2*2 "], "line 1 could be safe squares or only a margin"),
        ("\n    **\n    **\n", "safe squares or only indentation"),
        ("\n\n  **\n", "line 3 could be safe squares or only indentation"),
        (",bomb,\nx,,", "'bomb' at line 1, column 2"),
        ("ol0\n100", "'o' at line 1, column 1"),
        ("x  \n  x", "safe squares or only indentation"),
        ("*. .\n....", "squares or gaps"),
        ('x,"x\nx,x', "Line 1 cannot be read"),
        ("." * 1001, "from 1 to 1000"),
    ],
)
def test_a_broken_or_ambiguous_text_is_refused_with_its_cause(text, words):
    with pytest.raises(ValueError) as refusal:
        Board.from_text(text)
    assert words in str(refusal.value)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("boards") / "board.txt"


@given(boards())
def test_a_saved_board_loads(path, board):
    board.save(path)
    assert Board.load(path) == board


@settings(max_examples=300)
@given(
    boards(),
    st.sampled_from([("*", "."), ("x", ""), ("X", "-"), ("1", "0"), ("TRUE", "FALSE")]),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["", "Leçon 5"]),
)
def test_a_spreadsheets_file_loads(path, board, marks, delimiter, quoting, end, encoding, title):
    assume(board.mines or marks[1] or delimiter != "\t")  # nothing but tabs is an empty text
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator=end)
    writer.writerows([[title] + [""] * (board.cols - 1)] if title else [])
    writer.writerows([marks[mark == "."] for mark in row] for row in board.to_text().split())
    path.write_bytes(text.getvalue().encode(encoding))
    assert Board.load(path) == board


@settings(max_examples=500)
@given(st.binary() | st.text('*.x-012 \t\n\r,;"/aTRUE²\0').map(str.encode))
def test_any_bytes_give_a_board_or_a_value_error(path, data):
    path.write_bytes(data)
    try:
        assert isinstance(Board.load(path), Board)
    except ValueError as error:
        assert str(error).startswith(str(path))


def test_a_huge_file_is_refused_unread(path):
    with path.open("wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(ValueError, match="the limit is 20 MB"):
        Board.load(path)
