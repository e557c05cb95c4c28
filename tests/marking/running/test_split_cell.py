"""A cell is split wherever it is broken."""

from hypothesis import given
from hypothesis import strategies as st
from IPython.core.inputtransformer2 import TransformerManager

from minesweeper_widget.marking.running.split_cell import split

GOOD = [
    "a = 1",
    "%matplotlib inline",
    "!ls",
    "b = [\n1,\n]",
    "c = '''\ndef no():\n'''",
    "def f():\n\n# note\n    %time 1",
    "try:\n    pass\nexcept E:\n    pass",
]
BROKEN = ["def g(:\n    pass", "print 'a'", "d = (1,", "def h():", "if a:\n    b\n  c", "e = 'a"]


@given(st.lists(st.sampled_from(GOOD + BROKEN)), st.sampled_from(["\n", "\n\n", "\r\n"]))
def test_a_syntax_error_loses_only_its_own_statement(parts, gap):
    cell, expected = gap, []
    for part in parts:
        lines_to_error = part.count("\n") if part.endswith("\n  c") else 0
        expected.append((cell.count("\n") + 1 + lines_to_error, part in GOOD))
        cell += part + gap
    statements = split(cell, TransformerManager().transform_cell)
    assert [(statement.line, bool(statement.node)) for statement in statements] == expected
