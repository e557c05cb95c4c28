"""Finds the files that a notebook, a page or a module refers to."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from pathlib import PurePosixPath
from urllib.parse import unquote

import mistune

from .student_copy import is_notebook, parse_notebook

TO_HTML = mistune.create_markdown(escape=False, plugins=["table", "math"])
# A comment is matched too, so that a string inside it is passed over.
STRING = re.compile(r"""#.*|"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|(["'])((?:\\.|[^\\\n])*?)\1""")
FOR_WRITING = re.compile(r"""\s*,\s*(mode=)?["'][wax][bt+]*["']""")  # as after a name in `open`
IMPORT = re.compile(r"^[ \t]*(?:from +(\.*)([\w.]*) +)?import +(\([^)]*\)|[\w., *]+)", re.M)
MAGIC = re.compile(r"^[ \t]*[%!].*", re.M)
PATH_IN_TEXT = re.compile(r"[\w./-]*(?:\.\w+|/)")
OUTSIDE_LINK = re.compile(r"[a-zA-Z][\w+.-]*:|/")


class References(HTMLParser):
    """What one file refers to. Each name is a path from the top of the course's folder."""

    def __init__(self, name: str, content: bytes) -> None:
        super().__init__()
        path, text = PurePosixPath(name), content.decode(errors="replace")
        self._links: list[str] = []
        self._code: list[str] = []
        self._words: list[str] = []  # of its text, where they look like a file's name
        self._is_in_code = False
        if is_notebook(name):
            cells = parse_notebook(content).cells
            text = "\n".join(cell.source for cell in cells)
            self._code = [cell.source for cell in cells if cell.cell_type == "code"]
            for cell in cells:
                if cell.cell_type == "markdown":
                    self.feed(str(TO_HTML(cell.source)))
        elif path.suffix == ".py":
            self._code = [text]
        elif path.suffix in (".md", ".html"):
            self.feed(str(TO_HTML(text)) if path.suffix == ".md" else text)
        else:
            text = ""

        # A module in a package runs in the folder of its notebook, which is further up.
        self._folders = [*map(str, path.parents if path.suffix == ".py" else [path.parent])]
        self.linked = self._resolved(self._links)
        in_code = [word for code in self._code for word in _names_in(code)]
        self.named = self._resolved([*in_code, *self._words])
        self.mentioned = self._resolved(PATH_IN_TEXT.findall(text))

    def named_inside(self, folder: str) -> set[str]:
        """Return what the code names in a folder that it also names: Path("data") / "a.txt"."""
        inside = (posixpath.relpath(name, self._folders[0]) for name in self.named)
        return {posixpath.normpath(f"{folder}/{name}") for name in inside}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_in_code = tag == "code"
        for key, value in attrs:
            address = re.split("[#?]", value or "")[0]
            if key in ("href", "src") and address and not OUTSIDE_LINK.match(address):
                self._links.append(unquote(address))

    def handle_data(self, data: str) -> None:
        if self._is_in_code:
            self._code.append(data)
        self._words += PATH_IN_TEXT.findall(data)
        self._is_in_code = False

    def _resolved(self, paths: Iterable[str]) -> set[str]:
        return {
            posixpath.normpath(posixpath.join(folder, path))
            for path in paths
            for folder in self._folders
            if path and not path.startswith("/")
        }


def _names_in(code: str) -> Iterator[str]:
    """Yield each whole string, each word of a magic, and each file that an import could load.

    This also works on a cell that is not valid Python.

    >>> list(_names_in("import tools; open('a.txt')  # not 'b.txt'"))
    ['a.txt', 'tools.py', 'tools/__init__.py']
    """
    for string in STRING.finditer(code):
        if string[2] and not FOR_WRITING.match(code, string.end()):
            yield string[2]
    yield from " ".join(MAGIC.findall(code)).split()
    for dots, package, names in IMPORT.findall(code):
        for name in re.findall(r"[\w.]+", re.sub(r"#.*|\bas +\w+", "", names)) or [""]:
            path = "../" * (len(dots) - 1)
            for part in f"{package} {name}".replace(".", " ").split():
                yield from (f"{path}{part}.py", f"{path}{part}/__init__.py")
                path += f"{part}/"
