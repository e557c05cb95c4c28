"""The call tree. It grows to the right with depth, and down with each further call."""

from bisect import bisect_right
from html import escape
from typing import NamedTuple

from ..tracing import Call, Trace
from .tree_labels import labels_of

MAX_NODES = 120  # the latest calls are drawn, and earlier ones drop off the top
ROW, BOX, GAP, LETTER = 24, 19, 14, 7.3  # pixels at a font size of 12


class TreeNode(NamedTuple):
    """One call's box. Its `kind` is "current", "waiting", "done" or "idle"."""

    x: float
    y: int
    kind: str
    text: str


class TreeShapes(NamedTuple):
    """The tree at one step, in pixels. `edges` is the outline of an SVG path."""

    width: float
    height: int
    node_width: float
    edges: str
    nodes: list[TreeNode]

    def svg(self) -> str:
        """Return the tree for a page whose style sheet colors it."""
        nodes = "".join(self.node_svg(node, f'class="{node.kind}" ') for node in self.nodes)
        size = f'viewBox="0 0 {self.width:.0f} {self.height}" style="width:{self.width / 12:.1f}em"'
        return f'<svg {size}><path d="{self.edges}"/>{nodes}</svg>'

    def node_svg(self, node: TreeNode, attributes: str = "", box_attributes: str = "") -> str:
        return (
            f'<g {attributes}transform="translate({node.x:.0f} {node.y})">'
            f'<rect {box_attributes}width="{self.node_width:.0f}" height="{BOX}" rx="4"/>'
            f'<text x="{self.node_width / 2:.0f}" y="14">{escape(node.text)}</text></g>'
        )


class CallTree:
    """Lays out a trace's calls. Each gets its place once, so nothing moves as the tree grows."""

    def __init__(self, trace: Trace, fold: bool) -> None:
        self._calls = [c for c in trace.all_calls if not (fold and c in trace.idle_calls)]
        self._is_worth_drawing = trace.max_depth > 1 or any(c.depth > 2 for c in trace.all_calls)
        self._starts = [call.first_step for call in self._calls]
        self._rows: dict[Call, int] = {}
        row, previous = -1, None
        for call in self._calls:
            is_beside_its_caller = previous is not None and call.caller is previous
            row += not is_beside_its_caller
            self._rows[call], previous = row, call
        self._labels = labels_of(trace, self._calls)
        self._width = 8 + LETTER * max(len(label.ended) for label in self._labels.values())

    def shapes(self, number: int, current: Call) -> TreeShapes | None:
        """Return the tree of the calls begun by this step, or None if nothing recurses."""
        if not self._is_worth_drawing:
            return None
        begun = bisect_right(self._starts, number)
        calls = set(self._calls[max(0, begun - MAX_NODES) : begun])
        ancestor: Call | None = current
        while ancestor and len(calls) < 2 * MAX_NODES:
            calls.add(ancestor)
            ancestor = ancestor.caller
        ordered = sorted(calls & self._rows.keys(), key=lambda call: call.first_step)
        rows = {row: n for n, row in enumerate(sorted({self._rows[call] for call in ordered}))}
        left = min(call.depth for call in ordered)
        places = {
            call: (1 + (call.depth - left) * (self._width + GAP), 2 + rows[self._rows[call]] * ROW)
            for call in ordered
        }
        width, height = max(x for x, _ in places.values()) + self._width + 2, len(rows) * ROW
        edges = [self._edge(places[c.caller], places[c]) for c in ordered if c.caller in places]
        nodes = [self._node(call, places[call], number, current) for call in ordered]
        return TreeShapes(width, height, self._width, "".join(edges), nodes)

    def _edge(self, start: tuple[float, int], end: tuple[float, int]) -> str:
        x, middle = start[0] + self._width, BOX // 2
        return f"M{x:.0f} {start[1] + middle}h{GAP // 2}V{end[1] + middle}H{end[0]:.0f}"

    def _node(self, call: Call, place: tuple[float, int], number: int, current: Call) -> TreeNode:
        if call.last_step is None or call.last_step > number:
            kind, text = "waiting", self._labels[call].running
        else:
            kind = "idle" if call.changes_nothing and call.result == "None" else "done"
            text = self._labels[call].ended
        return TreeNode(*place, "current" if call is current else kind, text)
