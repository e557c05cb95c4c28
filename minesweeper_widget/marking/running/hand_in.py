"""Marks one hand-in: runs its cells, and asks its kernel for a verdict on each exercise."""

import re
from contextlib import suppress

from ...lessons.checking import report_html as html
from ...lessons.practice import PRACTICE
from ...model.wording import listed
from ..hand_ins.found import HandIn
from ..scheme import Marks, Scheme, Verdict
from .kernel import Kernel, KernelDied, Kernels, TookTooLong
from .own_lab import is_given_to_a_lab, why_it_does_not_belong
from .run_all import Limits, RunAll, StartAgain

START_SECONDS, CHECK_SECONDS = 120, 30
NOT_FOUND = ("ModuleNotFoundError", "FileNotFoundError")


def mark(marking: "Marking", kernels: Kernels) -> Marks:
    """Return what a hand-in earns. Whatever goes wrong becomes a note."""
    if problem := marking.hand_in.problem:
        return Marks({}, [problem], [problem], problem)
    try:
        while not marking.is_done:
            with kernels.fresh() as kernel, suppress(StartAgain):
                marking.attempt(kernel)
    except Exception as error:  # one hand-in must never stop the others
        if kernels.cancelled.is_set():
            raise
        marking.notes.append(f"not fully marked: the kernel failed ({type(error).__name__})")
    return marking.marks()


class Marking:
    """What is known about a hand-in's marks so far, from one kernel to the next."""

    def __init__(self, hand_in: HandIn, scheme: Scheme, limits: Limits) -> None:
        self.hand_in, self.scheme, self.limits = hand_in, scheme, limits
        self.run = RunAll(hand_in.cells, limits, scheme.is_project)
        self.notes: list[str] = []
        self.written: set[str] = set()
        self.verdicts: dict[str, Verdict] = {}

    @property
    def is_done(self) -> bool:
        return len(self.verdicts) == len(self.scheme.points)

    def attempt(self, kernel: Kernel) -> None:
        """Run the cells and get the missing verdicts, as far as this kernel lasts."""
        kernel.ask("limit_memory", self.limits.megabytes, seconds=START_SECONDS)
        kernel.ask("use_course", self.scheme.course_file, seconds=START_SECONDS)
        if self.scheme.course is PRACTICE:
            kernel.ask("use_practice", seconds=START_SECONDS)
        kernel.add_files(self.hand_in.own_files)  # only now, so that none hides a module of ours
        self.run.run_in(kernel)
        self.judge(kernel)

    def judge(self, kernel: Kernel) -> None:
        self.written = set(kernel.ask("written", seconds=CHECK_SECONDS))
        for name in self.scheme.points:
            if name not in self.verdicts:
                self._judge_exercise(kernel, name)

    def marks(self) -> Marks:
        misfit = why_it_does_not_belong(self.hand_in, self.written, self.scheme)
        problems, notes = [*filter(None, [misfit]), *self.run.notes(), *self.notes], []
        for name, verdict in self.verdicts.items():
            is_expected = verdict.note == "imported" and self._may_import(name)
            if verdict.note and not is_expected:
                notes.append(f"{name}: {verdict.note}")
            notes += [f"{name}: passes, but {shortfall}" for shortfall in verdict.shortfalls]
            notes += [f"{twice} is defined twice" for twice in verdict.defined_twice]
            if verdict.right_in:
                notes.append(f"the {name} in {verdict.right_in} would pass, but does not count")
        if self.is_done and self.written.isdisjoint(self.verdicts) and not misfit and not notes:
            problems.append("no exercise is defined")
        notes, doubt = list(dict.fromkeys(problems + notes)), misfit or self._why_not_final()
        return Marks(self.verdicts, notes, problems, doubt, is_misplaced=bool(misfit))

    def _judge_exercise(self, kernel: Kernel, name: str) -> None:
        try:
            verdict = Verdict(*kernel.ask("verdict", name, seconds=CHECK_SECONDS))
            self.verdicts[name] = verdict
            if not verdict.passed:
                cell = kernel.ask("cell_that_would_pass", name, seconds=CHECK_SECONDS)
                self.verdicts[name] = verdict._replace(right_in=cell)
            return
        except TookTooLong as how:
            self.verdicts.setdefault(name, _without_a_report(name, f"did not finish ({how})"))
        except KernelDied:
            self.verdicts.setdefault(name, _without_a_report(name, "stopped the kernel"))
        raise StartAgain

    def _may_import(self, name: str) -> bool:
        return is_given_to_a_lab(name, self.written, self.scheme.course)

    def _why_not_final(self) -> str:
        notes = [verdict.note for verdict in self.verdicts.values()]
        if not self.is_done or "not checked" in notes:
            return "an exercise could not be checked"
        if any(self.run.may_have_gone_on(each.right_in) for each in self.verdicts.values()):
            return "a right answer is in a cell that may run for the student, but did not here"
        if any(note in NOT_FOUND for note in notes):
            return "an answer needs a module or a file that is not here"
        code = "\n".join(self.hand_in.cells[cell] for cell in self.run.missing.values())
        imported = set(re.findall(r"\w+", code)).intersection(self.verdicts) - self.written
        if self.run.missing and (imported or not self.written or "NameError" in notes):
            return f"it needs {listed(self.run.missing)}, which it did not find"
        return ""


def _without_a_report(name: str, note: str) -> Verdict:
    says = f"{name} {note}."
    return Verdict(False, note, html=html.card("failed", html.heading("failed", says)), text=says)
