"""Imports point one way, whether they are written as relative or as absolute."""

import ast
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import minesweeper_widget
from tests.hosts.colab_versions import VERSIONS

PACKAGE = Path(minesweeper_widget.__file__).parent
MAY_IMPORT = {
    "model": set(),
    "cell_limits": set(),
    "view": {"model"},
    "solver": {"model"},
    "widget": {"model", "view", "solver"},
    "lessons": {"model", "view", "solver", "widget"},
    "marking": {"model", "lessons", "output_folder"},
    "publishing": {"model", "lessons", "marking", "output_folder"},
}
# A model object draws itself, and `lessons.marking` is a released name.
EXCEPTIONS = {("picture.py", "view"), ("marking.py", "marking")}
# Each part of these folders may import only those before it.
ORDERS = {
    "cell_limits": "stack stopping timer output hooks",
    "lessons": "guard grids playing tracing stepping checking exercises practice "
    "project game_checker marking",
    "lessons/project": "drawings checker narrator window",
    "marking": "platforms hand_ins scheme unseen quiz_boards quiz_sheet running results staff "
    "final_mark table regrade class_list feedback outputs messages gradescope command quiz_command",
}
PURE = ["model", "solver", "cell_limits"]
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


@cache
def imported_in(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    return imported_by(path.read_text(encoding="utf-8"), package)


def imports(part):
    """Yield (file name, dotted name) for each import in a folder or a file of the package."""
    for path in [*(PACKAGE / part).rglob("*.py"), *PACKAGE.glob(f"{part}.py")]:
        for name in imported_in(path):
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
    used = {name for _, name in found - EXCEPTIONS}
    assert used - {None, layer} <= MAY_IMPORT[layer]


@pytest.mark.parametrize("folder", ORDERS)
def test_a_part_imports_only_those_before_it(folder):
    order, package = ORDERS[folder].split(), f"minesweeper_widget.{folder.replace('/', '.')}"
    assert {path.stem for path in (PACKAGE / folder).glob("[a-z]*")} == set(order)
    for place, part in enumerate(order):
        used = {next_name(name, package) for _, name in imports(f"{folder}/{part}")}
        assert used - {None, part} <= set(order[:place]), part


def test_no_class_name_has_two_meanings():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name in names if names[name] > 1] == []


def test_a_students_notebook_loads_no_marking_and_gets_the_function_grids():
    code = (
        "import sys; from minesweeper_widget.lessons import *;"
        "print('minesweeper_widget.marking' in sys.modules);"
        "import minesweeper_widget.lessons.marking; from minesweeper_widget.lessons import grids;"
        "print(grids('*')[0])"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["False", "[[True]]"]


@pytest.mark.slow
def test_a_hand_ins_kernel_loads_none_of_the_slow_libraries():
    code = (
        "import sys, minesweeper_widget.marking.running.kernel_side;"
        "print({'nbformat', 'bs4', 'openpyxl', 'loky'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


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
    other_names = {"PIL": "pillow", "bs4": "beautifulsoup4"}
    return {other_names.get(name, name.lower().replace("_", "-")) for name in modules}


def test_every_package_that_we_import_is_declared():
    only_for_sites = packages_imported_by("publishing/site") & set(declared("site"))
    assert packages_imported_by("") - set(declared()) == only_for_sites


def test_a_browser_gets_the_packages_that_a_student_imports():
    parts = "view", "widget", "lessons"
    needed = set().union(*map(packages_imported_by, parts)) - {"psutil"}  # see guard/meters.py
    assert needed == {name for name, wanted in declared().items() if not wanted.marker}


def test_the_versions_that_colab_ships_are_allowed():
    allowed = [
        wanted.specifier.contains(VERSIONS[name])
        for name, wanted in declared().items()
        if name in VERSIONS
    ]
    assert allowed and all(allowed)
