"""Saving walks and pictures. tests/browser/test_saved_walk.py opens the saved pages."""

from xml.etree import ElementTree

import pytest

from minesweeper_widget.lessons import grids, show, walk
from minesweeper_widget.view import THEMES
from minesweeper_widget.view.shapes import shapes_of
from minesweeper_widget.view.tiles import Tile
from tests.cells import REVEAL, define


def flood():
    return walk(define(REVEAL), *grids("...*"), 0, 0, by="call", fold=True)


def words(picture):
    texts = ElementTree.fromstring(picture).findall(".//{*}text")
    return [" ".join(node.text.split()) for node in texts]


def test_a_saved_step_has_sentence_board_code_stack_and_tree(tmp_path):
    w = flood()
    w.index = 2
    w.save(tmp_path / "step.svg")
    picture = (tmp_path / "step.svg").read_text(encoding="utf-8")
    wanted = {
        f"Step 3 of {len(w.stops)}. {w.sentence}",
        "6 state[row][col] = SHOWN",
        "reveal(0, 0) waits at line 12",
        "(0, 1)",
    }
    assert wanted <= set(words(picture))
    assert picture.count("<use") == 4
    assert not any(name in picture for name in ["foreignObject", "<style", "class="])
    assert w.picture() == picture


def test_the_picture_of_a_walk_that_has_not_begun_has_something_to_see():
    assert "Call stack, 3 deep" in words(flood().picture())


def test_any_text_in_the_code_makes_a_valid_picture():
    w = walk(define("def f(s):\n t = '</text>\x01&'\n if s: f('')"), "<\x02")
    assert "2 t = '</text> &'" in words(w.picture())


def test_saving_leaves_the_walk_where_it_was(tmp_path):
    w = flood()
    w.index = 2
    before = w.index, w.stops, w.sentence, w.picture()
    w.save(tmp_path / "flood.html")
    assert (w.index, w.stops, w.sentence, w.picture()) == before


def test_a_walk_that_is_too_long_is_refused_with_a_way_that_works(tmp_path):
    w = walk(define("def f():\n for n in range(6000):\n  pass"))
    with pytest.raises(ValueError, match='by="call" and fold=True'):
        w.save(tmp_path / "long.html")
    assert list(tmp_path.iterdir()) == []
    w.set(by="call", fold=True)
    w.save(tmp_path / "long.html")
    assert (tmp_path / "long.html").stat().st_size < 100_000


def test_a_picture_is_saved_as_it_is_shown(tmp_path):
    show([[True, False]], [["hidden", "shown"]]).save(tmp_path / "board.svg")
    assert words((tmp_path / "board.svg").read_text(encoding="utf-8")) == ["0", "0", "1", "1"]


@pytest.mark.parametrize("name", ["work.ipynb", "work.png", "work"])
def test_another_kind_of_file_is_refused_and_left_alone(tmp_path, name):
    (tmp_path / name).write_text("mine")
    for thing in flood(), show([[True]]):
        with pytest.raises(ValueError, match=r"in \.svg"):
            thing.save(tmp_path / name)
    assert (tmp_path / name).read_text() == "mine"


def test_current_and_written_is_one_mark():
    def colors(*marks):
        return {shape.color for shape in shapes_of(Tile("shown", marks=marks), THEMES["green"])}

    amber = colors("current") - colors("written")
    assert amber
    assert not amber & colors("current", "written")
