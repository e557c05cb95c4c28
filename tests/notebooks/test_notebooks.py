import ast
import builtins
import re
import symtable
from functools import cache
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbclient import NotebookClient

from minesweeper_widget import Game, solver
from minesweeper_widget.lessons import SHOWN, check, grids, trace
from minesweeper_widget.model import Position
from tests.cells import define
from tests.model.strategies import boards

pytestmark = pytest.mark.one_python

FOLDER = Path(__file__).parents[2] / "notebooks"
NOTEBOOKS = sorted(
    path.relative_to(FOLDER).as_posix()
    for path in FOLDER.rglob("*.ipynb")
    if ".ipynb_checkpoints" not in path.parts
)
WIDGET = "application/vnd.jupyter.widget-view+json"
LESSONS = [name for name in NOTEBOOKS if re.match("0[1-9]", name)]


def read(name):
    return nbformat.read(FOLDER / name, as_version=4)


@pytest.fixture(scope="module")
def executed(kernels):
    """Return a function that gives a notebook with its outputs. Each one is run only once."""
    return cache(lambda name: NotebookClient(read(name), timeout=120).execute())


def code_of(name):
    return [cell.source for cell in read(name).cells if cell.cell_type == "code"]


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_committed_without_outputs(name):
    notebook = read(name)
    nbformat.validate(notebook)
    assert outputs(notebook) == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_quietly_and_has_pictures_that_need_no_kernel(executed, name):
    shown = outputs(executed(name))
    assert [output for output in shown if output.get("name") == "stderr"] == []
    assert [output for output in shown if output.output_type == "error"] == []
    assert sum("image/svg+xml" in output.get("data", {}) for output in shown) >= 4


@cache
def functions(name):
    """Return what a notebook imports and defines, without running its examples."""
    statements = [s for source in code_of(name) for s in ast.parse(source).body]
    kept = [s for s in statements if isinstance(s, ast.Import | ast.ImportFrom | ast.FunctionDef)]
    return define("\n".join(map(ast.unparse, kept))).__globals__


@pytest.mark.slow
@pytest.mark.parametrize(
    ("notebook", "function", "exercise", "verdict"),
    [
        ("01_placing_mines", "place_mines", "place_mines", True),
        ("01_placing_mines", "place_by_retrying", "place_mines", True),
        ("01_placing_mines", "place_by_picking", "place_mines", "duplicates"),
        ("01_placing_mines", "place_by_sliding", "place_mines", None),
        ("02_counting_neighbors", "count_neighbors", "count_neighbors", True),
        ("02_counting_neighbors", "count_first_try", "count_neighbors", "no-bounds-check"),
        ("03_recursive_reveal", "reveal", "reveal", True),
        ("03_recursive_reveal", "reveal_with_queue", "reveal", True),
        ("03_recursive_reveal", "reveal_no_edges", "reveal", "no-bounds-check"),
        ("03_recursive_reveal", "reveal_no_numbers", "reveal", "ignores-numbers"),
        ("03_recursive_reveal", "reveal_no_memory", "reveal", "no-base-case"),
        ("03_recursive_reveal", "reveal_marking_late", "reveal", "no-base-case"),
    ],
)
def test_a_walkthroughs_functions_are_as_right_or_wrong_as_it_says(
    notebook, function, exercise, verdict
):
    report = check(functions(f"{notebook}.ipynb")[function], exercise)
    assert (report.passed or report.mistake) == verdict


@given(boards(), st.data())
def test_the_walkthroughs_count_and_flood_as_the_game_does(board, data):
    mined, state = grids(board)
    counts = functions("02_counting_neighbors.ipynb")["count_all"](mined)
    row, col = data.draw(st.integers(0, board.rows - 1)), data.draw(st.integers(0, board.cols - 1))
    assert counts[row][col] == board.count(row, col)
    if not mined[row][col]:
        functions("03_recursive_reveal.ipynb")["reveal"](mined, state, row, col)
        shown = {(r, c) for r, line in enumerate(state) for c, s in enumerate(line) if s == SHOWN}
        assert shown == Game(board=board).reveal(row, col)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_links_between_notebooks_lead_somewhere(name):
    text = "\n".join(cell.source for cell in read(name).cells)
    links = re.findall(r"\]\(([^)]+\.ipynb)\)", text)
    # A student's lab is restored to another folder, where a link would lead nowhere.
    assert bool(links) == (name in ["00_play.ipynb", *LESSONS])
    assert [link for link in links if not (FOLDER / name).parent.joinpath(link).is_file()] == []


def test_backtracking_gives_the_solvers_chances():
    chance = functions("04_reasoning.ipynb")["chance"]
    grid, todo = (
        [["#", "#", "#", "#"], ["#", 2, 1, "#"]],
        [(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 3)],
    )
    two, three = (solver.probabilities(Position.from_text("####/#21#", n)) for n in (2, 3))
    for square in todo:  # four layouts have two mines, and two have three
        assert chance(grid, todo, *square) == pytest.approx(
            (4 * two[square] + 2 * three[square]) / 6
        )


@pytest.mark.parametrize("name", LESSONS)
def test_a_definition_has_a_cell_to_itself(name):
    for source in code_of(name):
        statements = ast.parse(source).body
        if any(isinstance(statement, ast.FunctionDef) for statement in statements):
            assert len(statements) == 1, source


def names_from_other_cells(table):
    names = {s.get_name() for s in table.get_symbols() if s.is_global() and not s.is_local()}
    return names.union(*map(names_from_other_cells, table.get_children()))


@pytest.mark.parametrize("name", ["00_play.ipynb", *LESSONS])
def test_each_cell_builds_its_own_data(name):
    known = set(dir(builtins))
    for source in code_of(name):
        table = symtable.symtable(source, name, "exec")
        known |= {s.get_name() for s in table.get_symbols() if s.is_imported() or s.is_namespace()}
        assert names_from_other_cells(table) <= known, source


def called_in(node):
    return {ast.unparse(call.func) for call in ast.walk(node) if isinstance(call, ast.Call)}


@pytest.mark.parametrize("name", LESSONS[2:])
def test_a_recursion_runs_only_where_its_error_would_be_short(name):
    recursive = set()
    for source in code_of(name):
        for statement in ast.parse(source).body:
            if isinstance(statement, ast.FunctionDef):
                if called_in(statement) & {statement.name, *recursive}:
                    recursive.add(statement.name)
            elif not ast.unparse(statement).startswith("with show_later():"):
                assert not called_in(statement) & recursive, source
    assert recursive


def in_plain_view(cell):
    """Return the text of a cell's prose or outputs that shows with no click. Widgets have none."""
    if cell.cell_type == "markdown":
        return re.sub("<details>.*?</details>", "", cell.source, flags=re.DOTALL)
    text = ""
    for output in cell.outputs:
        data = output.get("data", {})
        html = data.get("text/html", "")
        is_widget = WIDGET in data or "minesweeper-stand-in" in html
        if not is_widget and not html.startswith("<details>"):
            text += output.get("text") or data["text/plain"]
    return text


@pytest.mark.parametrize("name", LESSONS)
def test_no_output_shows_between_a_question_and_its_folded_answer(executed, name):
    marks = ""
    for cell in executed(name).cells:
        if cell.cell_type == "code":
            marks += "O" if in_plain_view(cell) else ""
        else:
            pattern = r"(\*\*Predict|\*\*What happens)|(<details><summary>Answer)|(^#)"
            for question, answer, _ in re.findall(pattern, cell.source, flags=re.MULTILINE):
                marks += "Q" if question else "A" if answer else "#"
    assert marks.count("QA") == marks.count("Q") == marks.count("A") > 4


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("01_placing_mines", ["IndexError", "same list", "twice", "630", "left column"]),
        ("02_counting_neighbors", ["IndexError", "wrap|last item", "Three"]),
        ("03_first_recursion", ["IndexError", "TypeError", "never gets", "new, empty list"]),
        (
            "03_recursive_reveal",
            ["depth first", "breadth", "Mark first", "RecursionError", "limit"],
        ),
        ("04_reasoning", [r"\(0, 2\)", "17%", "wins out", "not all"]),
    ],
)
def test_no_heading_or_sentence_in_plain_view_has_an_answer(executed, name, answers):
    notebook = executed(f"{name}.ipynb")
    visible = "\n".join(map(in_plain_view, notebook.cells))
    for answer in answers:
        assert re.search(answer, str(notebook.cells)), answer
        assert not re.search(answer, visible), answer


def held_back(notebook):
    shown = [output.get("data", {}) for output in outputs(notebook)]
    return [data["text/plain"] for data in shown if "Show the result" in data.get("text/html", "")]


RESULTS = {
    "01_placing_mines": [
        "IndexError.*",
        r"6\d\d of 1,000",
        r"(.{27})\n\n(?!\1).{27}\n\n\1",
        r"(4[0-4]|3\d)\d.*",
    ],
    "02_counting_neighbors": [],
    "03_first_recursion": ["5\n0", "5\n5\n4"],
    "03_recursive_reveal": [
        re.escape(". . . 1 *\n1 1 1 1 #\n# * # # #"),
        "[^#*]+",
        "RecursionError[^\n]*",
        "RecursionError[^\n]*",
        re.escape(". . . F # # *"),
        "3  2  6 .*\n\n10 2  3 .*",
        "24 calls deep",
        "RecursionError[^\n]*",
        "The far corner is shown",
    ],
    "04_reasoning": [
        r".*\(0, 2\) must be a mine.",
        re.escape("(0, 2) is safe.\n(1, 2) is safe."),
        "3",
        "1",
        "67% 33% 33% 17%\n67% +2 +1 +17%",
        "0.0",
        r"1[1-9] wins out of 20",
    ],
}


@pytest.mark.parametrize("name", RESULTS)
def test_the_held_back_results_are_what_the_answers_say(executed, name):
    for result, expected in zip(held_back(executed(f"{name}.ipynb")), RESULTS[name], strict=True):
        assert re.fullmatch(expected, result, flags=re.DOTALL), result


def test_the_walks_do_what_the_answers_say():
    count = functions("02_counting_neighbors.ipynb")["count_first_try"]
    assert count(grids(".*..*/...../..**./*...*")[0], 0, 0) == 4
    first = functions("03_first_recursion.ipynb")
    assert trace(first["show_rest"], grids("....")[1], 0, 0).max_depth == 5
    steps = trace(first["count_rest"], grids("*.**")[0], 0, 0).steps
    assert [step.value for step in steps if step.event == "return"] == list("01223")
    visited = []
    first["highest_from"]([[3, 1, 2, 2, 5, 4, 1]], 0, 0, visited)
    assert [col for _, col in visited] == [0, 3, 1, 2, 4, 5]

    no_edges = functions("03_recursive_reveal.ipynb")["reveal_no_edges"]
    run = trace(no_edges, *grids("...../...../....*"), 0, 0)
    assert [call.arguments for call in run.all_calls] == [f"{-n}, {-n}" for n in range(5)]
    assert isinstance(run.error, IndexError)

    run = trace(functions("04_reasoning.ipynb")["explore"], [["#"] * 4, [1] * 4], "")
    filled = re.findall(r"^[*-]{4} .*", run.printed, flags=re.MULTILINE)
    assert filled == ["*--* fits", "*--- cannot fit", "-*-* cannot fit", "-*-- cannot fit"]


@pytest.mark.parametrize("name", [*LESSONS, *(name for name in NOTEBOOKS if "/lab" in name)])
def test_a_students_code_is_played_on_a_board_that_is_not_square(name):
    for source in code_of(name):
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "play":
                options = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords}
                assert options.get("rows") != options.get("cols"), source
