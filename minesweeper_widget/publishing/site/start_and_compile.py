"""Starts a kernel as a student's browser does, and compiles each module that this imports.

Only Pyodide runs this file, for `compiling.py`.
"""

import marshal
import sys
import sysconfig
import tarfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

FIRST_CELL = """
import minesweeper_widget.cell_limits
import minesweeper_widget.lessons

display(minesweeper_widget.Minesweeper())
"""
# Whether Python compares a compiled file with the hash of its source (PEP 552).
CHECKED, UNCHECKED = 0b11, 0b01
# One stream is a third smaller than a zip, which packs each file alone. Python 3.14 has this form.
ZSTANDARD: dict[str, Any] = {"mode": "w:zst", "level": 16}


def main() -> dict[str, bytes]:
    _start_a_kernel()
    return {"python_stdlib.zip": _standard_library(), "compiled_modules.tar": _packages()}


def _start_a_kernel() -> None:
    import_module("piplite")
    shell = import_module("pyodide_kernel").ipython_shell
    sys.stderr, sys.excepthook = sys.__stderr__, sys.__excepthook__  # the kernel took them
    shell.send_comm = lambda *_: None  # there is no page to draw on
    shell.run_cell(FIRST_CELL).raise_error()


def _standard_library() -> bytes:
    """Return the standard library's zip, with compiled files beside their sources."""
    library = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))
    result = BytesIO(library.read_bytes())
    with ZipFile(result, "a") as archive:
        for path in _imported_from(library):
            name = str(path.relative_to(library))
            content = _compile(archive.read(name), path, UNCHECKED)
            archive.writestr(ZipInfo(f"{name}c"), content, ZIP_DEFLATED, compresslevel=9)
    return result.getvalue()


def _packages() -> bytes:
    """Return an archive of `__pycache__` folders, to unpack over the installed packages."""
    folder = Path(sysconfig.get_path("purelib")).resolve()
    result = BytesIO()
    with tarfile.open(fileobj=result, **ZSTANDARD) as archive:
        for path in _imported_from(folder):
            content = _compile(path.read_bytes(), path, CHECKED)  # `%pip` can replace a package
            entry = tarfile.TarInfo(cache_from_source(path.relative_to(folder)))
            entry.size = len(content)
            archive.addfile(entry, BytesIO(content))
    return result.getvalue()


def _imported_from(place: Path) -> list[Path]:
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    paths = {Path(spec.origin) for spec in specs if spec and spec.origin}
    return sorted(path for path in paths if path.suffix == ".py" and path.is_relative_to(place))


def _compile(source: bytes, path: Path, flags: int) -> bytes:
    """Return what a .pyc file holds. `py_compile` would do, but it cannot read from a zip."""
    code = compile(source, path, "exec", dont_inherit=True)
    return MAGIC_NUMBER + flags.to_bytes(4, "little") + source_hash(source) + marshal.dumps(code)
