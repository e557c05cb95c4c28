"""One step of a walk as plain SVG. It has no style sheet, since slide programs ignore those."""

from html import escape
from textwrap import wrap

from ...view import Theme
from ...view.geometry import UNIT
from ...view.shapes import AMBER, BLUE, RED, marks_to_draw
from ...view.svg import MARGIN, document, numbered_svg
from ...view.tiles import Tiles
from ..tracing import Step, Trace
from .panes import LEGEND, mark_svg, stack_cards
from .tree_shapes import TreeShapes

# Board and stack are in the left column, and code and tree in the right one.
LEFT, RIGHT, WIDTH, GAP = 14, 344, 980, 14
LEFT_WIDTH, RIGHT_WIDTH = RIGHT - LEFT - GAP, WIDTH - RIGHT - GAP
LINE, LETTER = 19, 7.9  # pixels, for code at a size of 13
CODE = "Consolas, 'DejaVu Sans Mono', monospace"
INK, FAINT = "#222222", "#666666"
MOST_CARDS, MOST_BOARD_HEIGHT = 6, 280
# The fill and the border of each kind of call, as in walk.css.
NODE_COLORS = {
    "current": (AMBER, "#000000"),
    "waiting": ("#cfe4ff", BLUE),
    "done": ("#d5efc4", "#2b6e3f"),
    "idle": ("#ffffff", "#bbbbbb"),
    "failed": ("#f8c7c6", RED),
}


def telling_stop(trace: Trace, stops: list[int]) -> int:
    """Return the index of a stop with much to see: the failure, or the deepest and busiest."""
    if trace.error:
        return len(stops) - 1

    def interest(index: int) -> tuple[bool, int, bool, int]:
        step = trace.steps[stops[index]]
        return bool(step.writes), step.call.depth, bool(step.reads), index

    return max(range(len(stops)), key=interest)


class StepPicture:
    """Builds the picture of a step in two columns. Each part goes below the last one."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._parts: list[str] = []
        self._bottom: dict[int, float] = {LEFT: GAP, RIGHT: GAP}

    def svg(self, title: str) -> str:
        height = round(max(self._bottom.values()) + GAP)
        paper = f'<rect width="{WIDTH}" height="{height}" rx="6" fill="#ffffff"/>'
        return document(paper + "".join(self._parts), WIDTH, height, 1, title)

    def add_sentence(self, sentence: str) -> None:
        for line in wrap(sentence, 100):
            self._add(LEFT, f'<text y="16" font-size="16" fill="{INK}">{_safe(line)}</text>', 22)
        self._bottom[LEFT] = self._bottom[RIGHT] = self._bottom[LEFT] + GAP

    def add_board(self, tiles: Tiles, rows: int, cols: int, overlay: str) -> None:
        if not rows:
            return
        width, height = cols * UNIT + MARGIN, rows * UNIT + MARGIN
        scale = min(1.2, LEFT_WIDTH / width, MOST_BOARD_HEIGHT / height)
        board = numbered_svg(tiles, rows, cols, self._theme) + overlay
        self._add(LEFT, f'<g transform="scale({scale:.3f})">{board}</g>', height * scale + 8)
        marks = set()
        for tile in tiles.values():
            marks.update(marks_to_draw(tile))
        for mark, name in LEGEND.items():
            if mark in marks:
                sample = f'<g transform="scale(0.4)">{mark_svg(mark, self._theme)}</g>'
                self._add(LEFT, sample + _label(name, x=22), LINE)
        self._bottom[LEFT] += 8

    def add_source(self, step: Step) -> None:
        source = step.call.source
        for number, line in enumerate(source.text.splitlines(), start=source.first_line):
            paper = "#f7f7f7"
            if number == step.line:
                paper = "#f8c7c6" if step.event == "error" else "#ffe2a3"
            margin = f"{number:3} "
            for part in _wrapped(line.expandtabs(4), RIGHT_WIDTH - 5 * LETTER):
                self._add(RIGHT, _strip(RIGHT_WIDTH, paper) + _code(margin + part), LINE)
                margin = " " * len(margin)
        self._bottom[RIGHT] += 8

    def add_stack(self, step: Step, last_edit: int) -> None:
        self._add(LEFT, _label(f"Call stack, {step.call.depth:,} deep"), LINE)
        cards = stack_cards(step, MOST_CARDS, last_edit)
        paper, edge = "#fff3d9", RED if step.event == "error" else AMBER
        for card in cards:
            variables = " ".join(f"{name}={text}" for name, text in card.variables.items())
            for text in f"{card.call} {card.note}", variables:
                for line in _wrapped(text, LEFT_WIDTH - 2 * LETTER) if text else []:
                    strips = _strip(LEFT_WIDTH, paper) + _strip(4, edge)
                    self._add(LEFT, strips + _code(f" {line}"), LINE)
            self._bottom[LEFT] += 4
            paper, edge = "#f0f6ff", BLUE
        if step.call.depth > len(cards):
            self._add(LEFT, _label(f"and {step.call.depth - len(cards):,} more"), LINE)

    def add_tree(self, tree: TreeShapes) -> None:
        scale = min(1, RIGHT_WIDTH / tree.width)
        self._add(RIGHT, _label("Call tree"), LINE + 2)
        self._add(
            RIGHT,
            f'<g transform="scale({scale:.3f})" font-family="{CODE}" font-size="12" '
            f'text-anchor="middle">{_colored_tree(tree)}</g>',
            tree.height * scale,
        )

    def _add(self, column: int, elements: str, height: float) -> None:
        top = self._bottom[column]
        self._parts.append(f'<g transform="translate({column} {top:.0f})">{elements}</g>')
        self._bottom[column] += height


def _colored_tree(tree: TreeShapes) -> str:
    svg = f'<path d="{tree.edges}" fill="none" stroke="{FAINT}"/>'
    svg += f'<path d="{tree.way}" fill="none" stroke="{BLUE}" stroke-width="2.5"/>'
    for node in tree.nodes:
        fill, border = NODE_COLORS[node.kind.split()[0]]
        svg += node.svg(box_attributes=f'fill="{fill}" stroke="{border}" ')
    return _printable(svg)


def _wrapped(line: str, width: float) -> list[str]:
    indent = " " * min(24, len(line) - len(line.lstrip()) + 2)
    return wrap(line, int(width / LETTER), subsequent_indent=indent) or [""]


def _strip(width: float, color: str) -> str:
    return f'<rect width="{width}" height="{LINE + 0.5}" fill="{color}"/>'


def _label(text: str, x: int = 0) -> str:
    return f'<text x="{x}" y="13" font-size="13" fill="{FAINT}">{text}</text>'


def _code(text: str) -> str:
    unbroken = _safe(text).replace(" ", "\N{NO-BREAK SPACE}")  # SVG drops an indent of plain spaces
    return f'<text y="14" font-size="13" font-family="{CODE}" fill="{INK}">{unbroken}</text>'


def _safe(text: str) -> str:
    return escape(_printable(text))


def _printable(text: str) -> str:
    """Return text without the control characters that an SVG file may not hold."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
