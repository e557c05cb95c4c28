"""What a walk shows at each step. The live walk, a saved page and a picture all ask here."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from ...model.wording import plural
from ...view import Theme
from ...view.tiles import Tiles
from ...view.words import board_table, words_of
from ..tracing import Trace
from .arrows import Arrows
from .asking import Question
from .board_at_step import BoardAtStep
from .narration import sentence
from .panes import all_sources_html, legend_html, source_html, stack_html
from .still_picture import StepPicture
from .stopping_points import stopping_points
from .tree import CallTree

View = dict[str, Any]

BOARD_TITLE = "The board at this step"
HIDDEN_PANE = '<div class="heading">Hidden at this step.</div>'


class StepViews:
    """Makes the panes and the picture for a step, given its number in the trace.

    Where one of the `questions` asks which call goes on, the waiting calls are not shown.
    """

    def __init__(self, trace: Trace, theme: Theme, questions: Sequence[Question] = ()) -> None:
        self._extra_stops = {step for q in questions for step in _steps_to_show(trace, q)}
        self._without_stack = {q.asked_at for q in questions if q.kind == "goes-on"}
        self.trace, self.theme, self.boards = trace, theme, BoardAtStep(trace)
        self._arrows = Arrows(trace, self.boards.square_of) if self.boards.rows else None
        self._trees: dict[bool, CallTree] = {}  # folded or not
        self._edits = [n for n, step in enumerate(trace.steps) if step.edits or step.unseen]

    def fixed_parts(self) -> View:
        """Return what is the same at every step."""
        return {
            "rows": self.boards.rows,
            "cols": self.boards.cols,
            "sources": all_sources_html(self.trace),
            "legend": legend_html(self.theme),
            "has_arrows": bool(self._arrows),
        }

    def stops(self, by: str, fold: bool) -> list[int]:
        return sorted({*stopping_points(self.trace, by, fold), *self._extra_stops})

    def tiles(self, number: int) -> Tiles:
        return self.boards.tiles(number, marks_waiting=number not in self._without_stack)

    def table(self, number: int) -> str:
        """Return the board as a table for a screen reader."""
        return board_table(BOARD_TITLE, words_of(self.tiles(number)))

    def panes(self, number: int, fold: bool, arrows: bool) -> View:
        step, tree = self.trace.steps[number], self._tree(fold)
        panes = {
            "sentence": sentence(self.trace, number, fold),
            "depth": f"Call stack, {step.call.depth:,} deep",
            "source": source_html(step),
            "stack": HIDDEN_PANE,
            "count": "Call tree",
            "tree": HIDDEN_PANE if tree else "",
            "arrows_svg": self._arrows_svg(number, fold) if arrows else "",
        }
        if number not in self._without_stack:
            panes["stack"] = stack_html(step, self._last_edit(number))
            if tree:
                panes["count"] = f"Call tree, {plural(tree.count(number), 'call')}"
                drawing = tree.shapes(number, step.call).svg()
                panes["tree"] = drawing + tree.list_html(number, step.call)
        return panes

    def picture(self, number: int, fold: bool, arrows: bool, heading: str) -> str:
        step, picture = self.trace.steps[number], StepPicture(self.theme)
        picture.add_sentence(f"{heading} {sentence(self.trace, number, fold)}")
        overlay = self._arrows_svg(number, fold) if arrows else ""
        picture.add_board(self.tiles(number), self.boards.rows, self.boards.cols, overlay)
        picture.add_source(step)
        if number not in self._without_stack:
            picture.add_stack(step, self._last_edit(number))
            if tree := self._tree(fold):
                picture.add_tree(tree.shapes(number, step.call))
        return picture.svg(f"A step of {self.trace.steps[0].call}")

    def _arrows_svg(self, number: int, fold: bool) -> str:
        if not self._arrows or number in self._without_stack:
            return ""
        stack = [frame.call for frame in self.trace.steps[number].stack]
        return self._arrows.svg(number, stack, fold, self.boards.plain_tiles(number))

    def _last_edit(self, number: int) -> int:
        count = bisect_right(self._edits, number)
        return self._edits[count - 1] if count else -1

    def _tree(self, fold: bool) -> CallTree | None:
        if fold not in self._trees:
            self._trees[fold] = CallTree(self.trace, fold)
        return self._trees[fold] if self._trees[fold].is_worth_drawing else None


def _steps_to_show(trace: Trace, question: Question) -> Iterator[int]:
    """Yield a question's first and last step, and the returns that explain it, folded or not."""
    yield from (question.asked_at, question.settled_at)
    for number in range(question.asked_at, question.settled_at):
        step = trace.steps[number]
        if step.event == "return" and step.call.source in trace.recursive_sources:
            yield number
