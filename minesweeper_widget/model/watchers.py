"""Tells other code, such as a widget, when a game changes."""

from collections.abc import Callable

from .squares import Square

Watcher = Callable[[set[Square]], None]


class Watched:
    """The part of a `Game` that keeps its watchers and calls them."""

    def __init__(self) -> None:
        self.problem = ""  # why a move failed, if that is what the watchers were last told
        self._watchers: list[Watcher] = []

    def watch(self, watcher: Watcher) -> None:
        """Call `watcher` with the changed squares whenever the game changes or a move fails."""
        self._watchers.append(watcher)

    def unwatch(self, watcher: Watcher) -> None:
        """Stop calling `watcher`."""
        self._watchers.remove(watcher)

    def _tell_watchers(self, changed: set[Square], problem: str = "") -> None:
        self.problem = problem
        for watcher in list(self._watchers):
            watcher(changed)

    def _tell_of_failure(self, error: BaseException) -> None:
        if isinstance(error, Exception):  # the Interrupt button is not a problem to show
            self._tell_watchers(set(), problem=str(error) or repr(error))

    def __getstate__(self) -> dict[str, object]:
        # A copy, say for a bot to try a move on, must not draw on the original's widget.
        return {**vars(self), "_watchers": []}
