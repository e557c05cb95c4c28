"""`show_later` as a student or a lecturer meets it, in a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

CELL = """
from minesweeper_widget.lessons import show, show_later

def endless():
    endless()

with show_later():
    show([[True, False]])
    print("<b>text</b>")
    endless()
print("The cell goes on.")
"""


@pytest.mark.slow
def test_pictures_text_and_an_error_are_folded_and_the_cell_goes_on():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    folded, after = NotebookClient(notebook, coalesce_streams=True).execute().cells[0].outputs
    picture, text, error = folded.data["text/plain"].splitlines()
    assert (picture, text) == ("* .", "<b>text</b>")
    assert error.startswith("RecursionError: ")
    html = folded.data["text/html"]
    assert html.startswith("<details><summary")
    assert html.index("<img") < html.index("&lt;b&gt;text") < html.index("</details>")
    assert after.text == "The cell goes on.\n"
