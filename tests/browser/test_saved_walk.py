"""A saved walk, opened from its file with no kernel and no network."""

import random

import pytest
from playwright.sync_api import expect

from minesweeper_widget.lessons import grids, walk
from minesweeper_widget.lessons.stepping import saved_page
from tests.cells import REVEAL, define

KEYS = {"next": "PageDown", "back": "PageUp", "over": "ArrowDown", "out": "ArrowUp"}


@pytest.fixture
def open_saved(page, tmp_path):
    def open_saved(w):
        w.save(tmp_path / "walk.html")
        page.goto((tmp_path / "walk.html").as_uri())
        expect(page.locator(".minesweeper-walk")).to_have_attribute("tabindex", "0")

    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.route("http*://**", lambda route: (problems.append(route.request.url), route.abort()))
    yield open_saved
    assert problems == []


def test_a_saved_walk_answers_as_the_live_one_does(page, open_saved):
    w = walk(define(REVEAL), *grids("...*/...."), 0, 0, by="call", fold=True)
    open_saved(w)
    chance = random.Random(1)
    for by, fold in ("call", True), ("line", True), ("line", False), ("call", False):
        page.get_by_label("Size of a step").select_option(by)
        page.get_by_label("Fold idle calls").set_checked(fold)
        w.set(by=by, fold=fold)
        for move in chance.choices(list(KEYS), weights=[6, 2, 1, 1], k=10):
            page.keyboard.press(KEYS[move])
            w.go(move)
            expect(page.locator(".count")).to_have_text(f"Step {w.index + 1} of {len(w.stops)}")
            assert page.locator(".sentence").inner_text() == w.sentence
            expect(page.locator(".line.current > b")).to_have_text(str(w.step.line))
            expect(page.locator(".frame")).to_have_count(w.step.call.depth)
            expect(page.locator(".tree .current")).to_have_count(1)


def test_a_saved_walk_plays_and_presents_in_the_dark(page, open_saved):
    page.emulate_media(color_scheme="dark")
    open_saved(walk(define(REVEAL), *grids("..*"), 0, 0, by="call", fold=True))
    board = page.locator(".saved-board")
    expect(board.locator("defs text")).to_have_count(0)
    page.get_by_label("Speed").select_option("fast")
    page.get_by_role("button", name="Present").click()
    page.keyboard.press(" ")
    expect(board.locator("defs text")).to_have_text("1")
    expect(page.locator("dialog .minesweeper-walk")).to_have_css(
        "background-color", "rgb(17, 17, 17)"
    )
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def test_text_from_the_code_stays_text(page, open_saved):
    text = "</script></title><u>"
    open_saved(walk(define(f"def f(s):\n t = {text!r}\n if s: f('')"), text))
    page.keyboard.press("PageDown")
    expect(page.locator(".running")).to_contain_text(text)
    expect(page.locator(".stack")).to_contain_text("</script>")
    expect(page.locator("u")).to_have_count(0)


def test_a_setting_that_was_too_long_to_save_says_so(page, open_saved, monkeypatch):
    monkeypatch.setattr(saved_page, "MOST_STOPS", 10)
    open_saved(walk(define(REVEAL), *grids("..*"), 0, 0, by="call", fold=True))
    page.get_by_label("Size of a step").select_option("line")
    expect(page.locator(".sentence")).to_contain_text("too long for this file")
    expect(page.get_by_label("Size of a step")).to_have_value("call")
