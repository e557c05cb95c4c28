"""What `check` and `progress` say in a real kernel, with cells run in any order."""

import pytest
from jupyter_client.manager import start_new_kernel

from minesweeper_widget.lessons import EXERCISES, Case, Exercise, check
from tests.cells import BLOB, BLOB_SIZE, PRELUDE, REVEAL, define

USES_ONE = "def square_at(x, y, size):\n    return floor(y / size), x // size * ONE"
OTHER_HELPER = "def helper(mined):\n    return False"


@pytest.fixture(scope="module")
def kernel(kernels):
    manager, client = start_new_kernel()
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(kernel):
    """Return a function that runs a cell as JupyterLab does, and gives its messages."""
    used = set()

    def run(cell, code, deleted=()):
        used.add(cell)
        content = {"code": code, "silent": False, "allow_stdin": True, "stop_on_error": False}
        metadata = {"cellId": cell, "deletedCells": list(deleted)}
        request = kernel.session.msg("execute_request", content, metadata=metadata)
        kernel.shell_channel.send(request)
        messages = []
        while True:
            message = kernel.get_iopub_msg(timeout=120)
            if message["parent_header"].get("msg_id") == request["header"]["msg_id"]:
                if message["content"].get("execution_state") == "idle":
                    return messages
                messages.append(message)

    run("imports", PRELUDE + "from minesweeper_widget.lessons import *")
    yield run
    run("imports", "%reset -f", deleted=used)


def summary(run, deleted=()):
    messages = run("summary", "progress('recursion', globals())", deleted)
    return messages[-1]["content"]["data"]["text/plain"]


def printed(messages):
    """Return all that a cell printed. A kernel may send one `print` in two messages."""
    return "".join(m["content"]["text"] for m in messages if m["msg_type"] == "stream")


def checked(run, name):
    return printed(run("check", f"print(check({name}))"))


def test_a_cell_that_was_not_run_is_not_called_not_started(run):
    assert "reveal: not run. Run its cell" in summary(run)
    assert "not started" not in summary(run)


@pytest.mark.parametrize("apart", [False, True])
def test_a_helper_that_is_defined_twice_is_named(run, apart):
    for number, code in enumerate([BLOB, BLOB_SIZE] if apart else [BLOB + BLOB_SIZE]):
        run(f"blob {number}", code)
    run("path", OTHER_HELPER)
    assert "blob_size: failed" in summary(run)
    assert "helper was defined twice" in summary(run)
    run("blob 0", BLOB if apart else BLOB + BLOB_SIZE)
    assert "blob_size: passed" in summary(run)
    assert "helper was defined twice" in summary(run)
    assert "twice" not in summary(run, deleted=["path"])


def test_a_clash_is_still_named_when_only_one_cell_has_been_put_right(run):
    run("blob", BLOB + BLOB_SIZE)
    run("path", OTHER_HELPER)
    run("path", OTHER_HELPER.replace("helper", "search"))
    messages = run("check", "print(check(blob_size))")
    assert "helper was defined twice" in printed(messages)


def test_a_cell_that_was_edited_and_run_again_defines_nothing_twice(run):
    run("helper", OTHER_HELPER)
    run("helper", BLOB)
    run("blob", BLOB_SIZE)
    assert "blob_size: passed" in summary(run)
    assert "twice" not in summary(run)


@pytest.mark.parametrize("edit", [REVEAL + "(", REVEAL.replace("reveal", "flood"), None])
def test_no_credit_for_a_function_that_the_notebook_has_lost(run, edit):
    run("reveal", REVEAL)
    assert "reveal: passed" in summary(run)
    if edit:
        run("reveal", edit)
    assert "only an old reveal" in summary(run, deleted=[] if edit else ["reveal"])
    assert "only an old reveal" in checked(run, "reveal")
    run("reveal", REVEAL)
    assert "reveal: passed" in summary(run)


@pytest.mark.parametrize(
    ("cell", "edit", "name", "error"),
    [
        ("answer", USES_ONE.replace("):", ")"), "square_at", "SyntaxError"),
        ("answer", f"1 / 0\n{USES_ONE}", "square_at", "ZeroDivisionError"),
        ("answer", f"{USES_ONE}\n   x = 1", "square_at", "IndentationError"),
        ("one", "ONE = (1", "ONE", "SyntaxError"),
        ("import", "from math import flor", "floor", "ImportError"),
    ],
)
def test_check_says_that_a_cell_now_has_an_error(run, cell, edit, name, error):
    cells = {"import": "from math import floor", "one": "ONE = 1", "answer": USES_ONE}
    for each, code in cells.items():
        run(each, code)
    assert checked(run, "square_at").startswith("Passed")
    outputs = [message["msg_type"] for message in run(cell, edit)]
    assert outputs == ["status", "execute_input", "error"]
    assert f"defined {name} now has an error ({error})" in checked(run, "square_at")
    run(cell, cells[cell])
    assert checked(run, "square_at").startswith("Passed")


def test_a_name_that_has_only_moved_to_another_cell_is_not_old(run):
    run("import", "from math import floor\nONE = 1")
    run("answer", USES_ONE)
    run("import", "")
    run("other", "from math import floor\nfor ONE in [1]: pass")
    assert checked(run, "square_at").startswith("Passed")


def test_check_says_that_a_module_has_changed_since_it_was_imported(run, tmp_path):
    module = tmp_path / "my_helpers.py"
    module.write_text("try:\n    import math\nfinally:\n    floor = lambda x: math.floor(x)")
    run("import", f"import sys; sys.path.append({str(tmp_path)!r})\nfrom my_helpers import floor")
    run("answer", f"ONE = 1\n{USES_ONE}")
    assert checked(run, "square_at").startswith("Passed")
    module.write_text("floor = round")
    assert "my_helpers.py has changed" in checked(run, "square_at")


def test_the_summary_says_how_a_pass_falls_short(run):
    run("reveal", REVEAL + "    pass\n" * 10)
    assert "reveal: passed, but it is over 15 lines" in summary(run)


def test_check_says_that_a_given_answer_earns_nothing(run):
    assert "earn no points, because count_neighbors is imported" in checked(run, "count_neighbors")


def test_a_misspelled_name_is_pointed_out_while_python_still_has_the_stub(run):
    run("blob", "def blob_size(mined, row, col):\n    raise NotImplementedError()")
    run("blob", BLOB + BLOB_SIZE.replace("blob_size", "blobsize"))
    advice = "If blobsize is your answer, rename it to blob_size."
    assert advice in summary(run)
    assert advice in checked(run, "blob_size")


def test_checked_code_neither_wipes_the_cell_nor_fills_it(run):
    noisy = "    import IPython.display as d; d.clear_output(); d.display(1)\n    if not (0"
    run("reveal", REVEAL.replace("    if not (0", noisy))
    messages = run("check", "w = trace(reveal, *grids('..'), 0, 0)\ncheck(reveal)")
    assert [m["msg_type"] for m in messages] == ["status", "execute_input", "execute_result"]
    assert messages[-1]["content"]["data"]["text/plain"].startswith("Passed")


def test_the_suggested_command_opens_this_very_check():
    source = "def mine(x, y, size):\n return x, y\nsquare_at = mine\n"
    names = define(source).__globals__
    names.update(check=check, ones=Exercise(lambda x, y, size: 1, lambda: [Case((0, 0, 1))], ""))
    for command in 'check(mine, "square_at")', "check(mine, ones)":
        assert f"run: `{command}.walk()`" in repr(eval(command, names))
    assert "add `.walk()` after" in repr(check(lambda x, y, size: x, "square_at"))


def test_walking_a_pass_says_that_nothing_fails():
    assert "no failing case" in repr(check(EXERCISES["square_at"].reference).walk())
