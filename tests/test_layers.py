"""Imports point one way."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import minesweeper_widget

PACKAGE = Path(minesweeper_widget.__file__).parent
MAY_IMPORT = {
    "model": set(),
    "view": {"model"},
    "solver": {"model"},
    "widget": {"model", "view", "solver"},
    "lessons": {"model", "view", "solver", "widget"},
}
PURE = ["model", "solver"]


def imports(layer):
    """Yield (file name, level, top name) for each import in a layer."""
    for path in (PACKAGE / layer).rglob("*.py"):
        depth = len(path.relative_to(PACKAGE / layer).parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, "outside", a.name.split(".")[0]) for a in node.names)
            elif isinstance(node, ast.ImportFrom) and not 0 < node.level <= depth:
                names = [node.module] if node.module else [alias.name for alias in node.names]
                level = "sibling" if node.level else "outside"
                yield from ((path.name, level, name.split(".")[0]) for name in names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    found = {(file, name) for file, level, name in imports(layer) if level == "sibling"}
    assert {name for file, name in found - {("picture.py", "view")}} <= MAY_IMPORT[layer]


@pytest.mark.parametrize("layer", PURE)
def test_the_core_uses_only_the_standard_library(layer):
    outside = {name for _, level, name in imports(layer) if level == "outside"}
    assert outside
    assert outside <= sys.stdlib_module_names


def test_playing_and_picturing_a_game_loads_no_widget_library():
    code = (
        "import sys; from minesweeper_widget import Game; Game()._repr_svg_();"
        "print({'ipywidgets', 'ipycanvas', 'anywidget'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
