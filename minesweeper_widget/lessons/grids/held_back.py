"""Keeps a cell's result out of sight, so that a class can predict it first."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

from IPython.display import display
from IPython.utils.capture import capture_output

from ...view.svg import image_html
from ...view.words import tables_in
from .pictures import NAME

SUMMARY = '<summary style="display: list-item; cursor: pointer">Show the result</summary>'


@contextmanager
def show_later() -> Iterator[None]:
    """Put the pictures of a `with` block, and then what it prints, behind "Show the result".

    An error ends the block and is a result too. It takes one line, and the notebook runs on.
    """
    with capture_output() as captured:
        try:
            yield
        except Exception as error:
            print(f"{type(error).__name__}: {error}")

    results = [output.data for output in captured.outputs]
    results.append({"text/plain": captured.stdout + captured.stderr})
    html = "".join(map(_as_html, results, [{}, *results]))
    text = "\n".join(result.get("text/plain", "") for result in results).strip()
    display({"text/html": f"<details>{SUMMARY}{html}</details>", "text/plain": text}, raw=True)


def _as_html(result: dict[str, str], before: dict[str, str]) -> str:
    text = result.get("text/plain", "")
    if "image/svg+xml" in result:
        # A picture's table is in the output before it, which has no text of its own.
        tables = "" if before.get("text/plain") else tables_in(before.get("text/html", ""))
        return f"<div>{image_html(result['image/svg+xml'], NAME if tables else text)}{tables}</div>"
    return f'<pre style="margin: 0.5em 0">{escape(text)}</pre>' if text else ""
