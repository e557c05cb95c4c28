"""Gives a student something to read while JupyterLab loads: a notice, and the start page's text."""

from html import escape
from pathlib import Path
from string import Template

import mistune

from ..notebook_files import START_PAGE
from ..student_copy import parse_notebook

TEMPLATE = Path(__file__).with_name("loading_page.html")
SCRIPT = Path(__file__).with_name("loading_page.js")


class WordsOnly(mistune.HTMLRenderer):
    """Markdown with nothing to click or to fetch, since its addresses work only in JupyterLab."""

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text

    image = link


TO_HTML = mistune.create_markdown(renderer=WordsOnly(escape=True), plugins=["table"])


def with_loading_page(lab_page: bytes, start_page: bytes | None) -> bytes:
    """Return JupyterLab's page, with ours in front of it."""
    ours = Template(TEMPLATE.read_text(encoding="utf-8")).substitute(
        path=START_PAGE,
        preview=_preview(start_page) if start_page else "",
        script=SCRIPT.read_text(encoding="utf-8"),
    )
    return lab_page.replace(b"</body>", f"{ours}</body>".encode())


def _preview(notebook: bytes) -> str:
    return "\n".join(
        str(TO_HTML(cell.source))
        if cell.cell_type == "markdown"
        else f"<pre>{escape(cell.source)}</pre>"
        for cell in parse_notebook(notebook).cells
    )
