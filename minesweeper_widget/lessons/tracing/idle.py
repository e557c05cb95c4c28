"""Which calls **Fold idle calls** hides."""

from __future__ import annotations

import ast
from contextlib import suppress
from functools import lru_cache
from textwrap import dedent
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .steps import Call, Source, Trace

NEW_COLLECTIONS = {"[]", "{}", "list()", "set()", "dict()", "deque()"}


def find_idle_calls(trace: Trace) -> set[Call]:
    """Return the calls that change nothing, apart from a new list that they fill.

    A call that fails stays, and so do a recursion that hands back a value and the way to them.
    """
    staying, filling = _what_they_change(trace)
    for call in reversed(trace.all_calls):
        if call in filling:
            filling.add(call.caller)
        gives_value = call.source in trace.recursive_sources and call.result != "None"
        may_change = call.unseen or (call.changed and call not in filling)
        if call in staying or gives_value or may_change or call.result is None:
            staying.update([call, call.caller])
    return {call for call in trace.all_calls if call.caller and call not in staying}


def _what_they_change(trace: Trace) -> tuple[set[Call | None], set[Call | None]]:
    """Return the calls that change what others can see, and those that fill a list of their own."""
    changing: set[Call | None] = set()
    filling: set[Call | None] = set()
    for step in trace.steps:
        if step.writes or step.printed:
            changing.add(step.call)
        for edit in step.edits:
            (filling if edit.name in _own_lists(step.call.source) else changing).add(step.call)
    return changing, filling


@lru_cache(maxsize=64)
def _own_lists(source: Source) -> set[str]:
    """Return a function's local variables that only ever hold a collection that it made empty."""
    made: dict[ast.AST, str] = {}
    others = set(source.parameters)
    with suppress(SyntaxError):  # a method with a long string cannot be dedented
        for node in ast.walk(ast.parse(dedent(source.text))):
            match node:
                case ast.Assign([ast.Name(name) as target], value):
                    if ast.unparse(value) in NEW_COLLECTIONS:
                        made[target] = name
                case ast.AugAssign(ast.Name(name) as target) if name in made.values():
                    made[target] = name
                case ast.Name(name, ast.Store()) if node not in made:
                    others.add(name)
                case ast.Global(names) | ast.Nonlocal(names):
                    others.update(names)
    return set(made.values()) - others
