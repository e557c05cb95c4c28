"""Any value as text that is short enough for a sentence."""

from collections import deque
from itertools import islice
from typing import Any

from ...model import FLAGGED, HIDDEN, SHOWN

MAX_ITEMS = 6
STATE_NAMES = {HIDDEN: "HIDDEN", SHOWN: "SHOWN", FLAGGED: "FLAGGED"}
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}", deque: "[]"}


def short(value: Any, levels: int = 2) -> str:
    """Return a value as brief text. Unlike `reprlib`, it never sorts or walks a long collection.

    >>> short(list(range(100)))
    '[0, 1, 2, 3, 4, 5, … 100 in all]'
    """
    kind = type(value)
    if (kind is int and value.bit_length() < 64) or kind is bool or value is None:
        return f"{value}"
    if kind is str:
        return STATE_NAMES.get(value) or repr(value if len(value) < 40 else value[:37] + "…")
    if kind in BRACKETS and (value or kind is deque):
        return BRACKETS[kind][0] + _items(value, levels) + BRACKETS[kind][1]
    if kind in BRACKETS or kind in (float, range):
        return repr(value)
    if kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return str(value)
    return f"<{kind.__name__}>"  # its own repr might be slow, or be the code under watch


def _items(collection: Any, levels: int) -> str:
    if levels == 0:
        return "…"
    items = [short(item, levels - 1) for item in islice(collection, MAX_ITEMS)]
    if type(collection) is dict:
        pairs = zip(items, collection.values(), strict=False)
        items = [f"{key}: {short(value, levels - 1)}" for key, value in pairs]
    if len(collection) > MAX_ITEMS:
        items.append(f"… {len(collection)} in all")
    return ", ".join(items)
