"""The call tree. It grows to the right with depth, and down with each further call.

A first call is beside its caller, so the room below a box is empty. That lets the calls on the way
from the root to the current one keep their full size while their rows shrink.
"""

from bisect import bisect_right
from html import escape
from itertools import accumulate

from ..tracing import Call, Trace
from .tree_labels import labels_of
from .tree_room import MOST_WIDTH, NEAR_ROWS, SLIVER, column_widths, row_heights
from .tree_shapes import TreeNode, TreeShapes

BOX, GAP, LETTER, PADDING = 19, 9, 7.3, 7  # pixels at a font size of 12
MOST_DRAWN = 400  # with more calls than this, several are on one pixel, and one is drawn for them
MOST_LISTED = 200


class CallTree:
    """A trace's calls, as a drawing and as a list, at any step."""

    def __init__(self, trace: Trace, fold: bool) -> None:
        self._calls = [c for c in trace.all_calls if not (fold and c in trace.idle_calls)]
        self.is_worth_drawing = trace.max_depth > 1 or any(c.depth > 2 for c in trace.all_calls)
        self._starts = [call.first_step for call in self._calls]
        self._depths = list(accumulate((call.depth for call in self._calls), max))
        self._labels = labels_of(trace, self._calls)
        self._rows: dict[Call, int] = {}
        row, previous = -1, None
        for call in self._calls:
            is_beside_its_caller = previous is not None and call.caller is previous
            row += not is_beside_its_caller
            self._rows[call], previous = row, call

    def count(self, number: int) -> int:
        """Return how many calls have begun by the step with this number."""
        return bisect_right(self._starts, number)

    def shapes(self, number: int, current: Call) -> TreeShapes:
        """Return the whole tree of the calls that have begun by a step."""
        count, way = self.count(number), self._way_to(current)
        rows = self._rows[self._calls[count - 1]] + 1
        far, near = row_heights(rows)
        first_near = max(0, rows - NEAR_ROWS) if far < near else 0
        calls = self._calls[: count : count // MOST_DRAWN + 1]
        calls += self._calls[max(0, count - MOST_DRAWN // 10) : count]
        calls = sorted({*calls, *way}, key=lambda call: call.first_step)
        with_text = {call for call in calls if self._rows[call] >= first_near}.union(way)

        widths = column_widths(self._wanted(with_text, count, number), len(way) - 1)
        lefts, callers = [0, *accumulate(widths)], {call.caller for call in calls}
        nodes, on_the_way = {}, set(way)
        for call in calls:
            row, column = self._rows[call], call.depth - 1
            top = min(row, first_near) * far + max(0, row - first_near) * near
            kind, text = self._state(call, number, current)
            # The last call in a row has the rest of that row to itself.
            is_last = call not in callers and call not in on_the_way and count <= MOST_DRAWN
            room = widths[column] - min(GAP, widths[column] / 3)
            room = max(room, MOST_WIDTH - lefts[column] - GAP) if is_last else room
            if call in with_text and _width_of(text) <= room + 0.01:
                height = min(BOX, near - 2)
                nodes[call] = TreeNode(lefts[column], top, _width_of(text), height, kind, text)
            else:
                width = max(1, min(widths[column] * 2 / 3, _width_of(text)))
                height = max(1, min(BOX, 0.7 * (near if row >= first_near else far)))
                nodes[call] = TreeNode(lefts[column], top, width, height, kind, "")
        return _joined(nodes, on_the_way)

    def list_html(self, number: int, current: Call) -> str:
        """Return the same calls in words, for a screen reader."""
        count = self.count(number)
        first = max(0, count - MOST_LISTED)
        items = [f"<li>{first:,} earlier calls are left out</li>"] if first else []
        for call in self._calls[first:count]:
            caller = f", called by {call.caller}" if call.caller else ""
            words = f"{call}, {call.depth:,} deep{caller}, {_in_words(call, number, current)}"
            items.append(f"<li>{escape(words)}</li>")
        return f'<ol class="minesweeper-speech" aria-label="Call tree">{"".join(items)}</ol>'

    def _way_to(self, current: Call) -> list[Call]:
        """Return the calls under way, outermost first. The current one may be folded away."""
        way = [current]
        while way[-1].caller:
            way.append(way[-1].caller)
        return [call for call in reversed(way) if call in self._rows]

    def _wanted(self, with_text: set[Call], count: int, number: int) -> list[float]:
        """Return the width that each column needs."""
        wanted: list[float] = [3 * SLIVER] * self._depths[count - 1]
        callers = {call.caller for call in with_text}
        for call in with_text:
            is_running = call.last_step is None or call.last_step >= number
            if call in callers or is_running or call.depth == len(wanted):
                label = self._labels[call]
                text = label.ended if _has_ended(call, number) else label.running
                wanted[call.depth - 1] = max(wanted[call.depth - 1], _width_of(text) + GAP)
        return wanted

    def _state(self, call: Call, number: int, current: Call) -> tuple[str, str]:
        """Return a call's kind and its text."""
        label = self._labels[call]
        if not _has_ended(call, number):
            return "current" if call is current else "waiting", label.running
        if call.result is None:
            return "failed current" if call is current else "failed", label.ended
        kind = "idle" if call.changes_nothing and call.result == "None" else "done"
        return "current" if call is current else kind, label.ended


def _has_ended(call: Call, number: int) -> bool:
    return call.last_step is not None and call.last_step <= number


def _in_words(call: Call, number: int, current: Call) -> str:
    if not _has_ended(call, number):
        return "is running" if call is current else "waits"
    if call.result is None:
        return "failed"
    if call.result != "None":
        return f"returned {call.result}"
    return "returned and changed nothing" if call.changes_nothing else "returned"


def _width_of(text: str) -> float:
    return PADDING + LETTER * len(text)


def _joined(nodes: dict[Call, TreeNode], way: set[Call]) -> TreeShapes:
    """Join each box to its caller's. Of the small boxes on one spot, the last is kept."""
    edges: list[str] = []
    bold: list[str] = []
    kept = {}
    for call, node in nodes.items():
        kept[call if node.text else (node.x // 2, round(node.y))] = node
        start = nodes.get(call.caller) if call.caller else None
        if start and node.x - start.x >= SLIVER:
            bend = node.x - min(GAP, (node.x - start.x) / 3) / 2
            (bold if call in way else edges).append(
                f"M{start.x + start.width:.0f} {start.y + start.height / 2:.0f}"
                f"H{bend:.0f}V{node.y + node.height / 2:.0f}H{node.x:.0f}"
            )
    width = max(node.x + node.width for node in nodes.values())
    height = max(node.y + node.height for node in nodes.values())
    return TreeShapes(width, height, "".join(edges), "".join(bold), list(kept.values()))
