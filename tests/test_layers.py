"""Imports point one way, whether they are written as relative or as absolute."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import minesweeper_widget

from .hosts.colab_versions import VERSIONS

PACKAGE = Path(minesweeper_widget.__file__).parent
MAY_IMPORT = {
    "model": set(),
    "view": {"model"},
    "solver": {"model"},
    "widget": {"model", "view", "solver"},
    "lessons": {"model", "view", "solver", "widget", "output_folder"},
    "publishing": {"model", "lessons", "output_folder"},
}
# Each part of the lessons may import only those before it.
LESSONS = [
    "plain_grids",
    "short_text",
    "answer_types",
    "grid_tiles",
    "cell_log",
    "printing",
    "guard",
    "student_calls",
    "tracing",
    "pictures",
    "held_back",
    "playing",
    "designer",
    "stepping",
    "checking",
    "exercises",
    "drawings",
    "game_window",
    "game_checker",
    "marking",
]
PURE = ["model", "solver"]
# ipycanvas's inner modules, and the names that its manual does not offer.
PRIVATE = re.compile(
    r"ipycanvas\.(canvas|utils|_)|_CANVAS_MANAGER|_canvas_manager|\bCOMMANDS\b|ATTRS\b"
    r"|_caching|_commands_cache|_buffers_cache|_current_canvas|send_(draw_)?command"
)


def imported_by(source, package):
    """Return the full dotted name of everything that some source imports."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names.update(f"{module}.{alias.name}" for alias in node.names)
    return names


def imports(part):
    """Yield (file name, dotted name) for each import in a folder or a file of the package."""
    for path in [*(PACKAGE / part).rglob("*.py"), *PACKAGE.glob(f"{part}.py")]:
        package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
        for name in imported_by(path.read_text(encoding="utf-8"), package):
            yield path.name, name


def next_name(name, prefix):
    return name.removeprefix(f"{prefix}.").split(".")[0] if name.startswith(prefix) else None


def test_both_ways_to_write_an_import_are_seen():
    source = "from ..view import Theme\nimport minesweeper_widget.widget\nfrom .. import solver"
    found = imported_by(source, "minesweeper_widget.model")
    assert {next_name(name, "minesweeper_widget") for name in found} == {"view", "widget", "solver"}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    found = {(file, next_name(name, "minesweeper_widget")) for file, name in imports(layer)}
    used = {name for _, name in found - {("picture.py", "view")}}
    assert used - {None, layer} <= MAY_IMPORT[layer]


def test_every_part_of_the_lessons_has_a_place_in_the_order():
    parts = {path.stem for path in (PACKAGE / "lessons").iterdir() if path.name[0].isalpha()}
    assert parts == set(LESSONS)


@pytest.mark.parametrize("part", LESSONS)
def test_a_part_of_the_lessons_imports_only_those_before_it(part):
    used = {next_name(name, "minesweeper_widget.lessons") for _, name in imports(f"lessons/{part}")}
    assert used - {None, part} <= set(LESSONS[: LESSONS.index(part)])


@pytest.mark.parametrize("layer", PURE)
def test_the_core_uses_only_the_standard_library(layer):
    outside = {name.split(".")[0] for _, name in imports(layer)} - {"minesweeper_widget"}
    assert outside
    assert outside <= sys.stdlib_module_names


def test_playing_and_picturing_a_game_loads_no_widget_library():
    code = (
        "import sys; from minesweeper_widget import Game; Game()._repr_svg_();"
        "print({'ipywidgets', 'ipycanvas', 'anywidget'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_one_file_uses_the_private_names_of_ipycanvas():
    users = {p.name for p in PACKAGE.rglob("*.py") if PRIVATE.search(p.read_text(encoding="utf-8"))}
    assert users == {"canvas_internals.py"}
    names = {name for file, name in imports("") if file not in users and "ipycanvas" in name}
    assert names <= {"ipycanvas.Canvas", "ipycanvas.hold_canvas"}


def declared(extra=None):
    """Return the requirements in pyproject.toml, by name."""
    text = Path(__file__).parents[1].joinpath("pyproject.toml").read_text(encoding="utf-8")
    project = pytest.importorskip("tomllib").loads(text)["project"]
    lines = project["optional-dependencies"][extra] if extra else project["dependencies"]
    return {requirement.name: requirement for requirement in map(Requirement, lines)}


def packages_imported_by(part):
    modules = {name.split(".")[0] for _, name in imports(part)}
    modules -= {*sys.stdlib_module_names, "minesweeper_widget"}
    return {"pillow" if name == "PIL" else name.lower().replace("_", "-") for name in modules}


def test_every_package_that_we_import_is_declared():
    only_for_sites = packages_imported_by("publishing/site") & set(declared("site"))
    assert packages_imported_by("") - set(declared()) == only_for_sites


def test_a_browser_gets_the_packages_that_a_student_imports():
    parts = ["view", "widget", *(f"lessons/{part}" for part in LESSONS if part != "marking")]
    needed = set().union(*map(packages_imported_by, parts)) - {"psutil"}  # see guard/meters.py
    assert needed == {name for name, wanted in declared().items() if not wanted.marker}


def test_the_versions_that_colab_ships_are_allowed():
    allowed = [
        wanted.specifier.contains(VERSIONS[name])
        for name, wanted in declared().items()
        if name in VERSIONS
    ]
    assert allowed and all(allowed)
