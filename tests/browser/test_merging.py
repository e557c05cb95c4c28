"""The merge of a correction into a student's cells, run in a browser as the extension runs it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_widget.publishing.notebook_files import LAB_EXTENSION
from minesweeper_widget.publishing.versions import checksums
from tests.hosts.static_site import serving

ANSWER = {"nbgrader": {"grade_id": "f", "solution": True}, "deletable": False}


def code(id, source, **metadata):
    return {"id": id, "cell_type": "code", "source": source, "metadata": metadata}


TASK, CHECK = code("task", "# Write f"), code("check", "check(f)", deletable=False)
STUB, SOLVED = code("f", "def f(x): ...", **ANSWER), code("f", "def f(x): return 1", **ANSWER)
LAB = [TASK, STUB, CHECK]


@pytest.fixture(scope="module")
def call(browser):
    with serving(LAB_EXTENSION / "static/corrections") as address, browser.new_page() as page:
        page.goto(address)
        script = "async ([file, name, values]) => (await import(file))[name](...values)"
        yield lambda file, name, *values: page.evaluate(script, [f"./{file}.js", name, values])


@pytest.fixture(scope="module")
def merge(call):
    return lambda mine, old, new: call("merge", "merge", mine, checksums(old).split(), new)


def sources(result):
    return [cell["source"] for cell in result["cells"]]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.text(), st.lists(st.text("ABab+/", max_size=5), max_size=2))
def test_python_and_the_browser_give_a_cell_the_same_checksum(call, source, pictures):
    cell = code("a", (source + "😀\r\n \t").splitlines(keepends=True))
    cell["attachments"] = {f"{n}.png": {"image/png": data} for n, data in enumerate(pictures)}
    assert call("cells", "checksumOf", cell) == checksums([cell])


def test_new_starting_code_is_shown_and_does_not_run_over_an_answer(merge):
    result = merge([TASK, SOLVED, CHECK], LAB, [TASK, STUB | {"source": "def f(x, y): ..."}, CHECK])
    _, note, answer, _ = result["cells"]
    assert (note["cell_type"], answer) == ("markdown", SOLVED)
    assert "def f(x, y): ..." in note["source"]


def test_an_answer_that_moved_to_another_cell_gets_no_stub_below_it(merge):
    mine = [code("task", "def f(x): return 1"), CHECK]
    result = merge(mine, LAB, LAB)
    assert (sources(result), result["lacksCells"]) == (["def f(x): return 1", "check(f)"], False)


def test_a_given_cell_that_both_changed_is_there_twice(merge):
    mine, new = CHECK | {"source": "check(f).walk()"}, CHECK | {"source": "check(f, g)"}
    *_, theirs, _, own = merge([TASK, STUB, mine], LAB, [TASK, STUB, new])["cells"]
    assert (theirs, own["source"], own["metadata"]) == (new, "check(f).walk()", {})


def test_a_correction_may_only_withdraw_or_move_cells(merge):
    for new in [STUB, CHECK], [STUB, TASK, CHECK]:
        result = merge(LAB, LAB, new)
        assert (result["cells"], result["isCorrected"], result["hasWork"]) == (new, True, False)


def test_ids_that_were_given_anew_do_not_matter(merge):
    new = [code("check", "# Now"), TASK | {"id": "f"}, STUB | {"id": "task"}, CHECK | {"id": "z"}]
    result = merge([TASK, SOLVED, CHECK], LAB, new)
    assert sources(result) == ["# Now", "# Write f", SOLVED["source"], "check(f)"]


@st.composite
def changed(draw, cells, who):
    """Return cells of which some are edited, deleted, copied or new, and perhaps two swapped."""
    result = []
    for cell in cells:
        change = draw(st.sampled_from(["keep", "keep", "edit", "delete", "add", "copy"]))
        other = f"{who}_{cell['id']}"
        result += {
            "keep": [cell],
            "edit": [cell | {"source": f"{cell['source']}  # {other}"}],
            "delete": [],
            "add": [cell, code(other, f"{other} = 1")],
            "copy": [cell, cell | {"id": other}] if who == "student" else [cell],
        }[change]
    return result[1::-1] + result[2:] if draw(st.booleans()) else result


LONGER = [*LAB, code("g", "def g(): ..."), code("end", "progress()")]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(changed(LONGER, "student"), changed(LONGER, "lecturer"))
def test_no_work_is_lost_all_news_arrives_and_a_second_merge_is_idle(merge, mine, new):
    result = merge(mine, LONGER, new)
    merged = sources(result)
    for cell in mine:
        assert cell["source"] in merged or "student" not in cell["source"]
    for cell in new:
        assert "lecturer" not in cell["source"] or any(cell["source"] in text for text in merged)
    if all(cell in LONGER for cell in mine):
        assert (merged, result["hasWork"]) == ([cell["source"] for cell in new], False)
    for name in "fg":
        written = [text for text in merged if text.startswith(f"def {name}(")]
        if written_before := [c["source"] for c in mine if c["source"].startswith(f"def {name}(")]:
            assert "student" not in written_before[-1] or written[-1] == written_before[-1]
    again = merge(result["cells"], new, new)
    assert (sources(again), again["isCorrected"], again["lacksCells"]) == (merged, False, False)
