"""Imports point one way, whether they are written as relative or as absolute."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import minesweeper_widget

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
