import random
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget.lessons import SHOWN, grids, trace
from tests.cells import REVEAL, define
from tests.model.strategies import boards


@pytest.mark.parametrize("keep_source", [True, False])
def test_calls_and_depth_count_the_function_itself(keep_source):
    helper = "def count_neighbors(mined, row, col):\n    return col == 2\n"
    run = trace(define(helper + REVEAL, keep_source=keep_source), *grids("...*"), 0, 0)
    assert (run.calls, run.max_depth, run.error) == (17, 3, None)
    assert {call.name for call in run.all_calls} == {"reveal", "count_neighbors"}
    assert [w.square for step in run.steps for w in step.writes] == [(0, 0), (0, 1), (0, 2)]


@given(boards(), st.data())
def test_replaying_the_changes_gives_what_a_plain_call_does(board, data):
    reveal, (mined, state) = define(REVEAL), grids(board)
    square = data.draw(st.tuples(st.integers(0, board.rows - 1), st.integers(0, board.cols - 1)))
    before = deepcopy(state)
    run = trace(reveal, mined, state, *square)
    assert state == before
    reveal(mined, state, *square)
    assert all(state[r][c] == value for (r, c), value in run.grids_at(len(run.steps))[1].items())


def test_a_step_has_its_line_stack_and_locals():
    run = trace(define(REVEAL), *grids("..*"), 0, 0)
    step = [step for step in run.steps if step.writes][1]
    assert (step.line, step.writes[0].value) == (6, SHOWN)
    assert [str(frame.call) for frame in step.stack] == ["reveal(0, 0)", "reveal(0, 1)"]
    assert (step.stack[0].line, step.stack[0].locals["dc"]) == (12, "1")


def test_a_read_at_minus_one_is_of_the_last_square():
    run = trace(define("def f(mined):\n return mined[-1][-1], mined[0][:2]"), grids("...\n..*")[0])
    reads = [(read.asked, read.square, read.value) for read in run.steps[-1].reads]
    assert reads == [((-1, -1), (1, 2), True), ((0, 0), (0, 0), False), ((0, 1), (0, 1), False)]


def test_a_grid_that_the_function_builds_is_followed():
    source = """
    def place(rows, cols):
        mined = []
        for _ in range(rows):
            mined.append([False] * cols)
        mined[1][random.randrange(cols)] = True
        return mined
    """
    random.seed(1)
    run = trace(define(source), 2, 3)
    assert run.grids_at(0) == [{}]
    assert [w.square for w in run.steps[-2].writes] == [(1, run.result[1].index(True))]


def test_a_write_to_aliased_rows_changes_them_all():
    run = trace(define("def f():\n g = [[False] * 2] * 3\n g[1][0] = True\n return g"))
    assert [write.square for write in run.steps[2].writes] == [(1, 0), (0, 0), (2, 0)]


def test_output_and_an_exception_are_recorded(capsys):
    run = trace(define("def f(grid):\n print('hi')\n return grid[0][5]"), [[1]])
    assert (run.steps[1].printed, run.printed, capsys.readouterr().out) == ("hi\n", "hi\n", "")
    assert isinstance(run.error, IndexError)
    assert (run.steps[-1].event, run.steps[-1].line) == ("error", 3)


def test_tracing_does_not_change_what_code_means():
    source = """
    def pairs(grid):
        for row in grid:
            yield from row
    def f(grid, *rest, scale=1):
        total: list[int] = [0]
        def add(n):
            nonlocal scale
            total[0] += n * scale
        grid[0][0], grid[0][1] = grid[0][1], grid[0][0]
        grid[1][:] = [7, 8, 9]
        del grid[1][0]
        for n in pairs(grid):
            if n == 8:
                break
            add(n)
        else:
            add(1000)
        try:
            grid[9]
        except IndexError:
            add(100)
        while (n := n - 3) > 0:
            add(n)
        return total, grid, sorted(rest, key=lambda x: -x)
    """
    f = define(source)
    assert trace(f, [[1, 2], [3, 4]], 1, 2, scale=2).result == f([[1, 2], [3, 4]], 1, 2, scale=2)


def test_the_longest_flood_on_20_by_20_is_kept_whole_as_changes():
    run = trace(define(REVEAL), *grids(["." * 20] * 20), 0, 0)
    assert (run.error, run.calls) == (None, 3201)
    assert sum(len(change.cells) for change in run.changes) == 3 * 400


def test_a_wrong_call_is_an_error_at_once():
    with pytest.raises(TypeError, match="missing 2 required"):
        trace(define(REVEAL), *grids("."))
    with pytest.raises(TypeError, match="no parentheses"):
        trace(None)


def test_global_grids_are_followed_and_put_back():
    source = """
    state = [[HIDDEN, HIDDEN]]
    def mark(col):
        state[0][col] = SHOWN
    def f(grid):
        mark(1)
        return grid[0][1]
    """
    f = define(source)
    assert trace(f, f.__globals__["state"]).result == SHOWN
    assert f.__globals__["state"] == [["hidden", "hidden"]]


def test_reads_in_a_comprehension_and_a_caught_error_are_recorded():
    source = "def f(grid):\n try:\n  grid[5]\n except IndexError:\n  return [x for x in grid[0]]"
    run = trace(define(source), [[1, 2]])
    assert (run.steps[1].line, run.steps[1].value) == (3, "IndexError: list index out of range")
    assert [read.square for read in run.steps[-1].reads] == [(0, 0), (0, 1)]
