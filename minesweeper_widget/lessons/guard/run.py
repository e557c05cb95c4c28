"""One guarded call, and what came of it."""

import linecache
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from traceback import walk_tb
from types import CodeType, FunctionType
from typing import Any, NamedTuple, TextIO

from .reach import own_functions
from .recompile import codes_in, recompile
from .sourceless import tracing
from .watch import CURRENT, MAX_DEPTH, AskedForInput, EndlessRecursion, Watch

# A guarded call changes the student's functions for as long as it lasts.
ONE_AT_A_TIME = threading.RLock()


class Place(NamedTuple):
    """A line of the student's code."""

    function: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"line {self.line} of {self.function}" + (f": {self.text}" if self.text else "")


class Outcome(NamedTuple):
    """What a call returned, or else its error and where that came from."""

    value: Any
    error: BaseException | None
    place: Place | None
    printed: str
    depth: int


def require_function(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return the function, refusing the result of calling it, which is the usual slip."""
    if not callable(function):
        raise TypeError(
            f"Expected a function, not {function!r:.60}. "
            "Give its name alone, with no brackets after it."
        )
    return function


class Guard:
    """Runs a function, and the helpers that it calls, under a watch.

    >>> def forever():
    ...     while True:
    ...         pass
    >>> Guard(forever).run(watch=Watch(steps=1000)).error
    Runaway('It ran for too long: a loop or a recursion may never end.')
    """

    def __init__(self, function: Callable[..., Any], detailed: bool = False) -> None:
        self.function = require_function(function)
        with ONE_AT_A_TIME:
            self.functions = own_functions(function)
            self._codes = {f: (f.__code__, recompile(f, detailed)) for f in self.functions}
        self._files = {old.co_filename for old, _ in self._codes.values()}
        self._sourceless = {
            code for old, new in self._codes.values() if new is None for code in codes_in(old)
        }
        self._namespaces = {id(f.__globals__): f.__globals__ for f in self.functions}.values()

    def run(
        self,
        arguments: Sequence[Any] = (),
        watch: Watch | None = None,
        keywords: Mapping[str, Any] | None = None,
    ) -> Outcome:
        """Call the function. Only the user's own interrupt gets out as an exception."""
        watch = watch or Watch()
        value, error, trail = None, None, []
        with ONE_AT_A_TIME, _watching(watch), _standing_in(self._namespaces):
            try:
                self._swap_code(watched=True)
                with tracing(self._sourceless, watch):
                    value = self.function(*arguments, **(keywords or {}))
            except KeyboardInterrupt:
                raise
            except BaseException as raised:
                trail = [(frame.f_code, line) for frame, line in walk_tb(raised.__traceback__)]
                error = EndlessRecursion() if type(raised) is RecursionError else raised
                error = error.with_traceback(None)
            finally:
                self._swap_code(watched=False)
        if watch.stopped:
            value, error, trail = None, watch.stopped, watch.stopped_in[::-1]
        return Outcome(value, error, self._last_own_line(trail), watch.printed, watch.deepest)

    def _swap_code(self, watched: bool) -> None:
        # Swapping the code, not the function, keeps every name and closure that refers to it.
        for function, (old, new) in self._codes.items():
            function.__code__ = new if watched and new else old

    def _last_own_line(self, trail: list[tuple[CodeType, int]]) -> Place | None:
        own = [(code, line) for code, line in trail if code.co_filename in self._files]
        if not own:
            return None
        if len(own) > 1 and own[-1][1] == own[-1][0].co_firstlineno:
            own.pop()  # stopped on the way into a function: the call says more than the def
        code, line = own[-1]
        names = [code.co_name for code, _ in own if not code.co_name.startswith("<")]
        text = linecache.getline(code.co_filename, line or 0).strip()
        return Place(names[-1] if names else code.co_name, line, text)


class _Output:
    """An output stream that goes to the watch, unless another thread wrote it."""

    def __init__(self, real: TextIO) -> None:
        self._real = real

    def write(self, text: str) -> int:
        (CURRENT.watch if CURRENT.guarded else self._real).write(text)
        return len(text)

    def flush(self) -> None:
        if not CURRENT.guarded:
            self._real.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


@contextmanager
def _watching(watch: Watch) -> Iterator[None]:
    outer, limit = CURRENT.watch, sys.getrecursionlimit()
    # Leave room, so that the watch's limit is met first wherever the call is made from.
    sys.setrecursionlimit(max(limit, 3 * MAX_DEPTH))
    CURRENT.watch = watch
    try:
        with redirect_stdout(_Output(sys.stdout)), redirect_stderr(_Output(sys.stderr)):
            yield
    finally:
        CURRENT.watch = outer
        sys.setrecursionlimit(limit)


def _refuse_input(prompt: object = "") -> str:
    CURRENT.watch.stop(AskedForInput("It called input(), and nobody is there to answer."))


# In a notebook `exit()` would end the kernel, and `display` in a loop would flood the page.
STAND_INS = {"input": _refuse_input, "exit": sys.exit, "quit": sys.exit, "display": print}


@contextmanager
def _standing_in(namespaces: Iterable[dict[str, Any]]) -> Iterator[None]:
    replaced = [
        (namespace, name, namespace.get(name))
        for namespace in namespaces
        for name in STAND_INS
        if name not in namespace or _is_from_ipython(namespace[name])
    ]
    for namespace, name, _ in replaced:
        namespace[name] = STAND_INS[name]
    try:
        yield
    finally:
        for namespace, name, old in replaced:
            if old is None:
                namespace.pop(name, None)
            else:
                namespace[name] = old


def _is_from_ipython(value: object) -> bool:
    owner = value if isinstance(value, FunctionType) else type(value)
    return str(owner.__module__).startswith("IPython")
