"""Marks a hand-in of the project: a whole game, with a column for each requirement."""

from typing import Any

from ...lessons.checking.milestones import REQUIREMENTS
from ...model.wording import listed
from ..scheme import Marks, Verdict
from .hand_in import CHECK_SECONDS, Marking
from .kernel import Kernel, KernelDied, TookTooLong
from .run_all import StartAgain
from .verdicts import GameVerdict


class ProjectMarking(Marking):
    """The marking of a whole game, which gets all its verdicts from one check."""

    game = GameVerdict("", {}, [])
    untried: list[str] | None = None

    @property
    def is_done(self) -> bool:
        return self.untried is not None

    def judge(self, kernel: Kernel) -> None:
        try:
            about = self.scheme.lab, list(self.scheme.points)
            self.game = GameVerdict(*kernel.ask("game_verdict", *about, seconds=2 * CHECK_SECONDS))
        except TookTooLong as how:
            self.notes.append(f"the game did not finish ({how})")
        except KernelDied:
            self.notes.append("the game stopped the kernel")
        else:
            self.notes += self.game.notes
            verdicts: Any = {n: v for n, v in self.game.verdicts.items() if n in self.scheme.points}
            self.verdicts = {name: Verdict(*verdicts[name]) for name in verdicts if verdicts[name]}
            self.untried = [name for name in verdicts if name not in self.verdicts]
            return
        self.untried = []
        raise StartAgain

    def marks(self) -> Marks:
        notes, doubt = self.run.notes() + self.notes, ""
        problems = [
            note for note in notes if note.split(":")[0] not in (*REQUIREMENTS, "not started")
        ]
        if (self.untried or not self.verdicts) and not self.game.is_untouched:
            doubt = "not every requirement could be checked"
            notes.append(
                f"not checked, for a person to mark: {listed(self.untried or ['everything'])}"
            )
        rules, html, text = self.game.rules, self.game.html, self.game.text
        return Marks(self.verdicts, notes, problems, doubt, rules, html, text=text)
