"""Reading a board from text."""

from collections.abc import Sequence


def split_rows(text: str | Sequence[str]) -> list[str]:
    """Return the rows of a grid of one-character marks. A row ends at a newline or a slash."""
    if isinstance(text, list | tuple) and all(isinstance(row, str) for row in text):
        text = "\n".join(text)
    if not isinstance(text, str):
        raise TypeError(f"Expected text such as '*../...', or a list of rows, not {text!r}.")
    rows = [row.strip() for row in text.strip().replace("/", "\n").splitlines()]
    if not rows:
        raise ValueError("The text is empty. Write a line of marks for each row.")
    return rows


def check_marks(rows: Sequence[str], allowed: str) -> None:
    """Refuse ragged rows, and marks that are not among those allowed."""
    for line, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise ValueError(f"Line {line} has {len(row)} squares, but line 1 has {len(rows[0])}.")
        if unknown := row.lstrip(allowed):
            raise ValueError(
                f"Unknown mark {unknown[0]!r} at line {line}, column {row.index(unknown[0]) + 1}. "
                f"Use one of {' '.join(allowed)}"
            )
