"""The files that let Binder start a published course, and the README that says how to open it."""

from collections.abc import Mapping

from .notebook_files import START_PAGE

PYTHON = "python-3.12"
README = """\
## Open the course

If this repository has GitHub Pages switched on, the course is a web site that runs in your own
browser, and keeps your work there. Put in this repository's owner and name.

```
https://OWNER.github.io/REPOSITORY/
```

On Binder, the link has this form. Put in a git tag too.

```
https://mybinder.org/v2/gh/OWNER/REPOSITORY/TAG?urlpath={address}
```

Binder saves nothing, so download your work often.

On your own computer, with Python 3.10 or later, run these commands in this folder:

```sh
python -m pip install -r .binder/requirements.txt
jupyter lab
```
"""


def binder_files(published: Mapping[str, bytes], wheel_name: str, wheel: bytes) -> dict[str, bytes]:
    """Return the files to add. A lecturer's own README and requirements are kept and used."""
    requirements = f"./.binder/{wheel_name}\n"
    if "requirements.txt" in published:  # Binder ignores it once there is a .binder folder
        requirements += "-r ../requirements.txt\n"
    address = f"lab/tree/{START_PAGE}" if START_PAGE in published else "lab"
    opening = published.get("README.md", b"# Minesweeper").rstrip()
    return {
        "README.md": opening + b"\n\n" + README.format(address=address).encode(),
        ".binder/runtime.txt": f"{PYTHON}\n".encode(),
        ".binder/requirements.txt": requirements.encode(),
        f".binder/{wheel_name}": wheel,
    }
