"""Watches code that has no source to recompile, as from `exec` or a terminal, with a tracer."""

import dis
import inspect
import sys
from collections.abc import Set
from functools import lru_cache, partial
from types import CodeType, FrameType
from typing import Any

from .stops import Stop
from .swaps import Swaps
from .watch import Watch


def start_tracer(swaps: Swaps, codes: Set[CodeType], watch: Watch) -> None:
    """Report the running of these codes to the watch, until the swaps are undone."""
    tracer = _Tracer(codes, watch)
    swaps.setting(sys.settrace, sys.gettrace(), tracer.on_call)
    swaps.attribute(tracer, "active", True)


class _Tracer:
    """Passes the events of `sys.settrace` on to a watch."""

    def __init__(self, codes: Set[CodeType], watch: Watch) -> None:
        self.codes, self.watch, self.active = codes, watch, False
        self.error: BaseException | None = None

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        if frame.f_code not in self.codes:
            return None
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        self.on_event(frame, event, value)
        return self.on_event

    def on_event(self, frame: FrameType, event: str, value: Any) -> None:
        code, watch = frame.f_code, self.watch
        try:
            if code.co_name.startswith("<") or code.co_flags & inspect.CO_GENERATOR:
                watch.tick()
            elif event == "line":
                self.error = None
                watch.line(frame.f_lineno)
            elif event == "call":
                watch.enter(frame)
            elif event == "exception":
                self.error = value[1]
            elif event == "return":
                watch.returning(value)
                watch.leave(self.error)
            else:
                watch.tick()
        except Stop:
            frame.f_trace = _SelfRestoringTracer(self.on_event).set(self, frame)
            raise

    def resume(self, frame: FrameType) -> None:
        if self.active:
            sys.settrace(self.on_call)
            frame.f_trace = self.on_event


class _SelfRestoringTracer(partial[None]):
    """A tracer that puts tracing back at the moment that Python drops it.

    Python drops a tracer that raises, and a bare `except:` would then run on unwatched.
    """

    def set(self, tracer: _Tracer, frame: FrameType) -> "_SelfRestoringTracer":
        self.resume = partial(tracer.resume, frame)
        return self

    def __del__(self) -> None:
        self.resume()


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """Return whether a loop gives a tracer no line to see, as `while True: pass` can."""
    return sys.version_info < (3, 12) and any(
        "JUMP" in step.opname and step.argval == step.offset for step in dis.get_instructions(code)
    )
