"""Packs a course as an autograder for Gradescope."""

import json
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo, is_zipfile

from ..lessons import load_course
from ..marking.gradescope import SETTINGS
from ..marking.scheme import scheme_for
from ..model.formats.files import write_whole
from ..model.wording import listed
from ..output_folder import check_can_write, checksum, record_of
from .course_starter import COURSE_FILE
from .package_wheel import students_wheel

REQUIREMENTS = "requirements.txt"
SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"

if ! python3 -c "import ensurepip"; then
  apt-get update
  apt-get install -y python3 python3-venv
fi
python3 -m venv venv
venv/bin/python -m pip install --quiet --no-cache-dir ./{wheel} --requirement requirements.txt
"""
RUN = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"

# Gradescope runs a copy of this file, one folder above the others.
[ -d source ] || cd ..
exec source/venv/bin/python -m minesweeper_widget.marking.gradescope "$PWD"
"""


def gradescope(
    folder: Path,
    output: Path,
    lab: str | None,
    out_of: float | None = None,
    include: Sequence[Path] = (),
) -> Iterator[str]:
    """Write the zip, yielding lines to print. `include` has more files that course.py needs."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Name the one that holds your course.")
    _check_output(output)
    course = COURSE_FILE if (folder / COURSE_FILE).is_file() else ""
    scheme = scheme_for(folder / course if course else None, lab)
    own = [name for name in (COURSE_FILE, REQUIREMENTS) if (folder / name).is_file()]
    own += [name for path in include for name in _names_in(folder, path)]
    files = {REQUIREMENTS: b""} | {name: (folder / name).read_bytes() for name in own}
    if course:
        _check_works_alone(files)

    wheel, files[wheel] = students_wheel()
    files[SETTINGS] = json.dumps({"course": course, "lab": scheme.lab, "out_of": out_of}).encode()
    files |= {"setup.sh": SETUP.format(wheel=wheel).encode(), "run_autograder": RUN.encode()}
    data = _zipped(files)
    write_whole(output, data)
    write_whole(record_of(output), checksum(data).encode())  # so that `release` leaves it out

    most = {sum(scheme.points[n] for n in scheme.on_offer(rules)) for rules in ("classic", "path")}
    yield f"Wrote {output}, which marks {listed(scheme.points)}."
    if out_of or len(most) == 1:
        yield f"Set the autograder's points to {out_of or most.pop():g}."
    else:
        yield f"Perfect work earns {min(most):g} or {max(most):g}. For one scale, give --out-of."
    if course:
        yield f"It holds your {COURSE_FILE}, with the references, so do not publish it."


def _check_output(output: Path) -> None:
    if output.suffix.lower() != ".zip" or not output.resolve().parent.is_dir():
        raise ValueError(f"Cannot write {output}. Name a file such as autograder.zip.")
    check_can_write(output)
    if output.exists() and not (is_zipfile(output) and record_of(output).exists()):
        raise ValueError(f"{output} is there already, and this command did not write it.")


def _names_in(folder: Path, path: Path) -> list[str]:
    top = folder.resolve()
    for place in (top / path).resolve(), path.resolve():
        if place.exists() and place.is_relative_to(top):
            files = [file for file in [place, *sorted(place.rglob("*"))] if file.is_file()]
            return [file.relative_to(top).as_posix() for file in files]
    raise ValueError(f"--include {path}: there is no such file or folder in {folder}.")


def _check_works_alone(files: Mapping[str, bytes]) -> None:
    with TemporaryDirectory() as scratch:
        for name in files:
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(files[name])
        try:
            load_course(Path(scratch, COURSE_FILE))
        except ValueError as error:
            says = str(error).replace(scratch, "")
            raise ValueError(
                f"Name each file that the course needs with --include. {says}"
            ) from None


def _zipped(files: Mapping[str, bytes]) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name in files:
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, or else the mode is ignored
            entry.external_attr = (0o100755 if files[name].startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return data.getvalue()
