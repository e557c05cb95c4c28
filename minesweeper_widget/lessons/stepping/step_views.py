"""What a walk shows at each step. The live walk, a saved page and a picture all ask here."""

from bisect import bisect_right
from typing import Any

from ...view import Theme
from ..tracing import Trace
from .board_at_step import BoardAtStep
from .narration import sentence
from .panes import all_sources_html, legend_html, source_html, stack_html
from .still_picture import StepPicture
from .tree import CallTree, TreeShapes

View = dict[str, Any]


class StepViews:
    """Makes the panes and the picture for a step, given its number in the trace."""

    def __init__(self, trace: Trace, theme: Theme) -> None:
        self.trace, self.theme, self.boards = trace, theme, BoardAtStep(trace)
        self._trees: dict[bool, CallTree] = {}  # folded or not
        self._edits = [n for n, step in enumerate(trace.steps) if step.edits or step.unseen]

    def fixed_parts(self) -> View:
        """Return what is the same at every step."""
        return {
            "rows": self.boards.rows,
            "cols": self.boards.cols,
            "sources": all_sources_html(self.trace),
            "legend": legend_html(self.theme),
        }

    def panes(self, number: int, fold: bool) -> View:
        step, tree = self.trace.steps[number], self._tree(number, fold)
        return {
            "sentence": sentence(self.trace, number, fold),
            "depth": f"Call stack, {step.call.depth:,} deep",
            "source": source_html(step),
            "stack": stack_html(step, self._last_edit(number)),
            "tree": tree.svg() if tree else "",
        }

    def picture(self, number: int, fold: bool, heading: str) -> str:
        step, picture = self.trace.steps[number], StepPicture(self.theme)
        picture.add_sentence(f"{heading} {sentence(self.trace, number, fold)}")
        picture.add_board(self.boards.tiles(number), self.boards.rows, self.boards.cols)
        picture.add_source(step)
        picture.add_stack(step, self._last_edit(number))
        if tree := self._tree(number, fold):
            picture.add_tree(tree)
        return picture.svg(f"A step of {self.trace.steps[0].call}")

    def _last_edit(self, number: int) -> int:
        count = bisect_right(self._edits, number)
        return self._edits[count - 1] if count else -1

    def _tree(self, number: int, fold: bool) -> TreeShapes | None:
        if fold not in self._trees:
            self._trees[fold] = CallTree(self.trace, fold)
        return self._trees[fold].shapes(number, self.trace.steps[number].call)
