"""Changes that last only as long as a guarded call."""

from collections.abc import Callable
from functools import partial
from typing import Any


class Swaps:
    """Changes that can be undone. Each is noted first, so an interrupt can come anywhere."""

    def __init__(self) -> None:
        self._ways_back: list[Callable[[], object]] = []

    def setting(self, change: Callable[[Any], object], old: Any, new: Any) -> None:
        """Call `change(new)` now, and `change(old)` to undo it."""
        self._ways_back.append(partial(change, old))
        change(new)

    def attribute(self, owner: object, name: str, new: Any) -> None:
        self.setting(partial(setattr, owner, name), getattr(owner, name), new)

    def name(self, namespace: dict[str, Any], name: str, new: Any) -> None:
        if name in namespace:
            self._ways_back.append(partial(namespace.__setitem__, name, namespace[name]))
        else:
            self._ways_back.append(partial(namespace.pop, name, None))
        namespace[name] = new

    def undo(self) -> None:
        """Put everything back. If this is interrupted, calling it again finishes the job."""
        while self._ways_back:
            self._ways_back[-1]()
            self._ways_back.pop()
