"""Gathers the Python that runs in the browser: Pyodide, with only the packages that are needed.

A distribution of Pyodide is a folder, in which a lock file lists some hundreds of packages. The
site gets a small distribution of its own, so a student's browser asks no other server for it.
"""

import json
import re
from hashlib import sha256
from http.client import HTTPException
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ..package_wheel import pure_wheel, students_wheel, without_files
from .compiling import compiled_files
from .extensions import KERNEL_EXTENSION, find_extension

LOCK = "pyodide-lock.json"
INTERPRETER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
OURS = "minesweeper-widget"
FOR_THE_KERNEL = ["comm", "ipython", "jedi", "micropip"]
# These come with JupyterLite. Unless the lock has them, each kernel installs them one by one.
THE_KERNEL = ["ipykernel", "piplite", "pyodide-kernel"]
FRONT_ENDS = ["jupyterlab-widgets", "widgetsnbextension"]  # these hold nothing for a kernel
# Most of the files that a kernel would unpack are jedi's stubs for Python 2, and for libraries such
# as Django. Tab completion reads a library's own source if it has no stubs.
UNUSED_STUBS = re.compile(r"jedi/third_party/(django-stubs|typeshed/(stdlib/2|third_party/.+/.+))/")
IN_THE_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}


def official_pyodide() -> str:
    """Return the address of the distribution that JupyterLite's kernel was made for."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL  # only in the extra

    return str(PYODIDE_CDN_URL)


class Runtime:
    """The files of Pyodide that a site needs, fetched from `place`: an address or a folder."""

    def __init__(self, place: str) -> None:
        self._place = place
        try:
            lock = json.loads(self._fetch(LOCK))
            self._info, self._offered = lock["info"], lock["packages"]
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError):
            raise ValueError(f"The {LOCK} at {place} is not one of Pyodide's.") from None
        self._files = {name: self._fetch(name) for name in INTERPRETER}
        self.packages: dict[str, Any] = {}  # the entries of the new lock file
        for name in [*FOR_THE_KERNEL, OURS]:
            self.add(name)
        for name in THE_KERNEL:
            self._add_from_jupyterlite(name)

    def files(self) -> dict[str, bytes]:
        lock = {"info": self._info, "packages": self.packages}
        return self._files | {LOCK: json.dumps(lock, indent=1).encode()}

    def offers(self, name: str) -> bool:
        return canonicalize_name(name) in {*self._offered, *self.packages}

    def add(self, name: str) -> None:
        """Add a package, and those that it depends on."""
        name = canonicalize_name(name)
        if name in self.packages:
            return
        entry = self._add_offered(name) if name in self._offered else self._add_installed(name)
        self.packages[name] = entry
        for other in entry["depends"]:
            self.add(other)

    def compile(self) -> None:
        """Add compiled modules to the files, or raise CannotCompile and change nothing."""
        self._files |= compiled_files(self.files())
        archive = "compiled_modules.tar"
        self.packages["compiled-modules"] = self._entry("compiled-modules", "1", archive)

    def _add_offered(self, name: str) -> Any:
        entry = self._offered[name]
        content = self._fetch(entry["file_name"])
        if sha256(content).hexdigest() != entry["sha256"]:
            raise ValueError(f"{entry['file_name']} from {self._place} is damaged. Try again.")
        if name == "jedi":
            content = without_files(content, UNUSED_STUBS)
        self._files[entry["file_name"]] = content
        return entry | {"sha256": sha256(content).hexdigest()}

    def _add_installed(self, name: str) -> Any:
        """Add a package as it is installed here, so that it matches the site's front end."""
        installed = distribution(name)
        file_name, content = students_wheel() if name == OURS else pure_wheel(installed)
        self._files[file_name] = content
        depends = []
        for needed in map(Requirement, installed.requires or []):
            applies = needed.marker is None or needed.marker.evaluate(IN_THE_BROWSER)
            if applies and canonicalize_name(needed.name) not in FRONT_ENDS:
                depends.append(canonicalize_name(needed.name))
        return self._entry(name, installed.version, file_name) | {
            "depends": depends,
            "imports": [name.replace("-", "_")],
        }

    def _add_from_jupyterlite(self, name: str) -> None:
        wheels = find_extension(KERNEL_EXTENSION) / "static" / "pypi"
        [wheel] = wheels.glob(f"{name.replace('-', '_')}-*.whl")
        self._files[wheel.name] = wheel.read_bytes()
        self.packages[name] = self._entry(name, wheel.name.split("-")[1], wheel.name)

    def _entry(self, name: str, version: str, file_name: str) -> dict[str, Any]:
        """Return what the lock file says about one of our files."""
        return {
            "name": name,
            "version": version,
            "file_name": file_name,
            "sha256": sha256(self._files[file_name]).hexdigest(),
            "depends": [],
            "imports": [],
            "install_dir": "site",
            "package_type": "package",
        }

    def _fetch(self, name: str) -> bytes:
        try:
            if not self._place.startswith(("http://", "https://")):
                return Path(self._place, name).read_bytes()
            with urlopen(f"{self._place.rstrip('/')}/{name}", timeout=60) as response:
                return bytes(response.read())
        except (OSError, HTTPException) as error:
            raise ValueError(
                f"Could not get {name} from {self._place} ({error}). No site was built. "
                "Try again, or give --pyodide the address or folder of a full Pyodide distribution."
            ) from None
