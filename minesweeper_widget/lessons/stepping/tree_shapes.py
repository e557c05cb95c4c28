"""The call tree at one step, as boxes and lines."""

from html import escape
from typing import NamedTuple

MOST_ZOOM = 1.05  # times the size of the pane's text


class TreeNode(NamedTuple):
    """One call's box, which has no text if it has shrunk.

    Its `kind` is "current", "waiting", "done", "idle" or "failed".
    """

    x: float
    y: float
    width: float
    height: float
    kind: str
    text: str

    def svg(self, attributes: str = "", box_attributes: str = "") -> str:
        middle = f'x="{self.width / 2:.0f}" y="{self.height / 2 + 4:.0f}"'
        text = f"<text {middle}>{escape(self.text)}</text>" if self.text else ""
        size = f'width="{self.width:.0f}" height="{self.height:.1f}"' + ' rx="4"' * bool(text)
        return (
            f'<g {attributes}transform="translate({self.x:.0f} {self.y:.1f})">'
            f"<rect {box_attributes}{size}/>{text}</g>"
        )


class TreeShapes(NamedTuple):
    """The tree at one step. `edges`, and the `way` to the current call, are SVG paths."""

    width: float
    height: float
    edges: str
    way: str
    nodes: list[TreeNode]

    def svg(self) -> str:
        """Return the tree for a page whose style sheet colors it, and fits it to its pane."""
        nodes = "".join(
            node.svg(f'class="{node.kind}{"" if node.text else " far"}" ') for node in self.nodes
        )
        return (
            f'<svg aria-hidden="true" viewBox="-2 -2 {self.width + 4:.0f} {self.height + 4:.0f}" '
            f'preserveAspectRatio="xMinYMin" style="width:{MOST_ZOOM * self.width / 12:.1f}em">'
            f'<path d="{self.edges}"/><path class="way" d="{self.way}"/>{nodes}</svg>'
        )
