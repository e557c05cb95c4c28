"""Boards for Hypothesis to try."""

from hypothesis import strategies as st

from minesweeper_widget import Board


@st.composite
def boards(draw, most=7):
    rows, cols = draw(st.integers(1, most)), draw(st.integers(1, most))
    squares = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    return Board(rows, cols, draw(st.frozensets(squares)))
