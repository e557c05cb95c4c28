"""A failed check, as a student meets it."""

from playwright.sync_api import expect

from tests.cells import PRELUDE, REVEAL
from tests.whole_games import model_answer


def test_the_failing_case_opens_from_the_report_at_the_marked_line(notebook):
    wrong = REVEAL.replace("!= HIDDEN", "== SHOWN")
    notebook.show(f"{PRELUDE}from minesweeper_widget.lessons import check{wrong}check(reveal)")
    output = notebook.page.locator(".jp-OutputArea").first
    marked = output.get_by_text("▶").locator("../..")
    expect(marked).to_contain_text("if state[row][col] == SHOWN:")
    gutters = marked.locator("xpath=../div/span")
    assert len(set(gutters.evaluate_all("all => all.map(gutter => gutter.offsetWidth)"))) == 1
    output.get_by_role("button", name="Step through this case").click()
    expect(output.locator(".line.current")).to_contain_text("if state[row][col] == SHOWN:")
    expect(output.locator(".sentence")).to_contain_text("reads FLAGGED from state[0][1]")


def test_a_failing_game_opens_beside_its_own_picture_and_takes_the_keys(notebook):
    game = model_answer().replace("word, middle, middle", "word, 200, 450")
    imports = f"{PRELUDE}from minesweeper_widget.lessons import check_game\nRULES = 'classic'\n"
    notebook.show(f"{imports}{game}\ncheck_game(new_game, draw, click)")
    output = notebook.page.locator(".jp-OutputArea").first
    output.get_by_role("button", name="Step through this draw").click()
    expect(output.locator(".line.current")).to_contain_text("word, 200, 450")
    expect(output.locator(".minesweeper-walk img")).to_be_in_viewport()
    step = output.locator(".count").inner_text()
    notebook.page.keyboard.press("ArrowRight")
    expect(output.locator(".count")).not_to_have_text(step)
