"""`predict`: a walk that stops and asks."""

from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from functools import cache
from random import Random
from typing import Any

from ...model import validate
from ...model.wording import plural
from ...view import Theme
from ..tracing import Trace, trace
from .asking import KINDS, Question, choose_questions, like_question
from .asking.question import plain_form
from .saved_page import Table
from .shorten import shortened
from .step_views import StepViews, View
from .widget import Walk, take_arrows

LikeQuestion = Callable[[int], tuple[Trace, Question] | None]  # by the number of the first one


def predict(
    function: Callable[..., Any],
    /,
    *arguments: Any,
    questions: int = 5,
    kinds: Collection[str] = KINDS,
    seed: int | None = None,
    by: str = "line",
    fold: bool = False,
    large: bool = False,
    theme: str | Theme = "green",
    **keywords: Any,
) -> "Prediction":
    """Step through `function(*arguments)` as `walk` does, and stop to ask what happens next.

    It asks up to `questions` questions of the given `kinds`. With a `seed`, it asks the same again.
    """
    if validate.integer("questions", questions) < 1:
        raise ValueError(f"questions must be 1 or more, not {questions}.")
    kinds = [validate.choice("kind", k, KINDS) for k in ([kinds] if type(kinds) is str else kinds)]
    arrows = take_arrows(function, keywords)

    def run_on(arguments: Sequence[Any]) -> Trace:
        return shortened(trace(function, *arguments, **keywords))

    run, rng = run_on(arguments), Random(seed)
    chosen = choose_questions(run, questions, rng, kinds)
    # The notebook may change its grids before anyone asks for a new board.
    kept = [deepcopy(value) if type(value) is list else value for value in arguments]
    seeds = [rng.random() for _ in chosen]

    @cache
    def like(number: int) -> tuple[Trace, Question] | None:
        return like_question(chosen[number], run, kept, run_on, Random(seeds[number]))

    return Prediction(run, chosen, like, by=by, fold=fold, large=large, arrows=arrows, theme=theme)


class Prediction(Walk):
    """A walk that shows no step beyond its open question.

    `score` is how many of the `questions` were right at the first try, and how many were answered.
    saved_questions.js does for a saved page what this class does.
    """

    def __init__(
        self, run: Trace, questions: list[Question], like: LikeQuestion, **options: Any
    ) -> None:
        self.questions, self.score = questions, (0, 0)
        self._like, self._first_run = like, run
        self._number = 0  # of the question that is open, or was answered last
        self._extra: Question | None = None  # one like it, on a new board
        self._verdict = self._given = ""
        super().__init__(run, **options)

    def answer(self, given: object) -> bool:
        """Answer the open question, and return whether that was right."""
        if self._verdict:
            self._go_on()
        if self._question is None:
            raise ValueError("There is no question left to answer.")
        self._judge(given)
        self.go("last")
        return self._verdict == "right"

    def go(self, move: str) -> None:
        if move == "next" and self._verdict and self.index == len(self.stops) - 1:
            self._go_on()
        super().go(move)

    def __repr__(self) -> str:
        call = self._first_run.steps[0].call
        return f"<{plural(len(self.questions), 'question')} about {call}>"

    @property
    def _question(self) -> Question | None:
        return self._extra or next(iter(self.questions[self._number :]), None)

    def _judge(self, given: object) -> None:
        """Give the verdict on an answer. With None, the answer is only shown."""
        assert self._question
        is_right = self._question.is_answered_by(given)
        self._verdict = "shown" if given is None else "right" if is_right else "wrong"
        self._given = plain_form(given)
        if given is not None and not self._extra:
            self.score = self.score[0] + is_right, self.score[1] + 1
        self.set()

    def _go_on(self) -> None:
        settled_at = self.questions[self._number].settled_at
        was_extra, self._extra, self._verdict = self._extra, None, ""
        self._number += 1
        if was_extra:
            self._show_run(self._first_run)
        self.set()
        self.go_to_step(settled_at)

    def _ask_on_a_new_board(self) -> None:
        if like := self._like(self._number):
            run, self._extra, self._verdict = *like, ""
            self._show_run(run)

    def _pictured_index(self) -> int:
        return self.index

    def _heading(self, index: int) -> str:
        question, heading = self._question, f"Step {index + 1}."
        if question and not self._verdict and self.stops[index] == question.asked_at:
            return f"Question: {question.text.replace('`', '')} {heading}"
        return heading

    def _new_views(self, run: Trace) -> StepViews:
        return StepViews(run, self._theme, [self._extra] if self._extra else self.questions)

    def _open_stops(self, stops: list[int]) -> list[int]:
        if (question := self._question) is None:
            return stops
        last = question.settled_at if self._verdict else question.asked_at
        return [number for number in stops if number <= last]

    def _view(self) -> View:
        asking: View = {"number": self._number, "count": len(self.questions), "score": self.score}
        if question := self._question:
            asking |= _as_asked(question) | {"is_extra": bool(self._extra)}
        if question and self._verdict:
            asking |= {"verdict": self._verdict, "why": question.why}
            asking["remark"] = question.remarks.get(self._given, "")
            is_first_miss = self._verdict == "wrong" and not self._extra
            asking["has_extra"] = is_first_miss and bool(self._like(self._number))
        return super()._view() | {"asking": asking}

    def _act_on(self, message: dict[str, Any]) -> None:
        # A second view of this widget may send what fitted a moment ago.
        if "answer" in message:
            if self._question and not self._verdict:
                self._judge(message["answer"])
        elif "then" not in message:
            super()._act_on(message)
        elif self._verdict and message["then"] == "go on":
            self._go_on()
        elif self._verdict:
            self._ask_on_a_new_board()

    def _fill(self, table: Table) -> None:
        table.add_run(StepViews(self._first_run, self._theme, self.questions))
        table.questions = [_in_full(question) | {"run": 0} for question in self.questions]
        for number, saved in enumerate(table.questions):
            if like := self._like(number):
                run = table.add_run(StepViews(like[0], self._theme, [like[1]]))
                saved["extra"] = _in_full(like[1]) | {"run": run}


def _as_asked(question: Question) -> View:
    return {"kind": question.kind, "text": question.text, "choices": question.choices}


def _in_full(question: Question) -> View:
    return question._asdict() | {"answer": plain_form(question.answer)}
