"""Describes a call that has just begun."""

import inspect
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from textwrap import dedent
from types import CodeType
from typing import Any

from ..grids.short_text import short
from .edits import UNCHANGING
from .grid_follower import GridFollower
from .named_squares import square_in_arguments
from .steps import Call, Source


def new_call(
    code: CodeType,
    variables: Mapping[str, Any],
    caller: Call | None,
    step: int,
    grids: GridFollower,
) -> Call:
    """Return the call that has these variables, and start to follow the grids that it is given."""
    source = _source_of(code, code.co_filename)
    given, texts = {}, []
    for name in source.parameters:
        value = given[name] = variables[name]
        if id(value) in grids.by_id:
            continue
        if type(value) in UNCHANGING:
            texts.append(short(value, 1))
        elif not grids.follow_if_grid(name, value, is_given=caller is None) and name != "self":
            texts.append("…")
    square = square_in_arguments(given)
    depth = caller.depth + 1 if caller else 1
    return Call(code.co_name, ", ".join(texts), square, source, caller, depth, step)


@lru_cache(maxsize=256)
def _source_of(code: CodeType, filename: str) -> Source:
    # The file name is part of the key because equal code may come from different cells.
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    with suppress(OSError):
        lines, first = inspect.getsourcelines(code)
        return Source(first, dedent("".join(lines)), parameters)
    return Source(code.co_firstlineno, "", parameters)
