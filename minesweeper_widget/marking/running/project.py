"""Marks a hand-in of the project: a whole game, with a column for each requirement."""

from ...model.wording import listed
from ..scheme import Marks, Verdict
from .hand_in import CHECK_SECONDS, Marking
from .kernel import Kernel, KernelDied, TookTooLong
from .run_all import StartAgain


class ProjectMarking(Marking):
    """The marking of a whole game, which gets all its verdicts from one check."""

    rules = html = ""
    untried: list[str] | None = None

    @property
    def is_done(self) -> bool:
        return self.untried is not None

    def judge(self, kernel: Kernel) -> None:
        try:
            self.rules, verdicts, notes, self.html = kernel.ask(
                "game_verdict", seconds=2 * CHECK_SECONDS
            )
        except TookTooLong as how:
            self.notes.append(f"the game did not finish ({how})")
        except KernelDied:
            self.notes.append("the game stopped the kernel")
        else:
            self.notes += notes
            self.verdicts = {name: Verdict(*verdicts[name]) for name in verdicts if verdicts[name]}
            self.untried = [name for name in verdicts if name not in self.verdicts]
            return
        self.untried = []
        raise StartAgain

    def marks(self) -> Marks:
        notes, doubt = self.run.notes() + self.notes, ""
        problems = [note for note in notes if note.split(":")[0] not in self.scheme.points]
        if self.untried or not self.verdicts:
            doubt = "not every requirement could be checked"
            notes.append(
                f"not checked, for a person to mark: {listed(self.untried or ['everything'])}"
            )
        return Marks(self.verdicts, notes, problems, doubt, self.rules, self.html)
