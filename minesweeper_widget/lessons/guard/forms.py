"""The forms that remembered data takes, each with the way to copy it and to put it back.

A copy is shallow, and goes back into the very same object. The methods used are those of Python's
own classes, because a student's subclass may have changed them.
"""

from array import array
from collections import OrderedDict, deque
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from operator import is_
from types import CellType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from .own_code import is_own

MISSING = object()  # the value of a variable that does not exist


def _same_items(one: Collection[Any], other: Collection[Any]) -> bool:
    # By identity, since == on a student's objects may be slow or may raise.
    return len(one) == len(other) and all(map(is_, one, other))


class Form(NamedTuple):
    """One way in which an object holds data: how to copy it, put it back and compare two copies."""

    copy: Callable[[Any], Any]
    put_back: Callable[[Any, Any], object]  # takes the object and a copy
    are_same: Callable[[Any, Any], bool] = _same_items  # takes two copies


def forms_of(thing: Any) -> tuple[Form, ...]:
    """Return the forms in which an object holds data. Its `__dict__` is another object."""
    kind: type = type(thing)
    if isinstance(thing, (type, ModuleType)):
        return (ATTRIBUTES,) if is_own(thing) else ()
    return _forms_of_instances(kind)


def global_variables(names: Collection[str]) -> Form:
    """Return the form of some names in a namespace. Other cells may be using the rest."""

    def put_back(namespace: dict[str, Any], values: list[Any]) -> None:
        for name, value in zip(names, values, strict=True):
            if value is MISSING:
                namespace.pop(name, None)
            else:
                namespace[name] = value

    return Form(lambda namespace: [namespace.get(name, MISSING) for name in names], put_back)


@lru_cache(maxsize=1024)
def _forms_of_instances(kind: type) -> tuple[Form, ...]:
    forms = [FORMS[base] for base in kind.__mro__ if base in FORMS][:1]
    members = [m for base in kind.__mro__ if is_own(base) for m in vars(base).values()]
    if slots := [member for member in members if isinstance(member, MemberDescriptorType)]:
        forms.append(_slots(slots))
    return tuple(forms)


def _slots(slots: list[Any]) -> Form:
    """Return the form of values that an object holds in fixed places, any of which may be empty."""

    def value_of(slot: Any, owner: object) -> object:
        try:
            return slot.__get__(owner)
        except (AttributeError, ValueError):
            return MISSING

    def put_back(owner: object, values: list[Any]) -> None:
        for slot, value in zip(slots, values, strict=True):
            if value is not MISSING:
                slot.__set__(owner, value)
            elif value_of(slot, owner) is not MISSING:
                slot.__delete__(owner)

    return Form(lambda owner: [value_of(slot, owner) for slot in slots], put_back)


def _refill(clear: Callable[[Any], None], fill: Callable[..., None], holder: Any, old: Any) -> None:
    clear(holder)
    fill(holder, old)


def _same_pairs(one: Mapping[Any, Any], other: Mapping[Any, Any]) -> bool:
    return _same_items(one, other) and all(map(is_, one.values(), other.values()))


def _same_members(one: set[Any], other: set[Any]) -> bool:
    return _same_items(one, other) or set(map(id, one)) == set(map(id, other))


def _attributes_of(owner: object) -> dict[str, Any]:
    # Python adds names such as `__slotnames__` by itself.
    return {name: value for name, value in vars(owner).items() if not name.startswith("__")}


def _put_attributes_back(owner: object, old: dict[str, Any]) -> None:
    now = _attributes_of(owner)
    for name in now.keys() - old.keys():
        delattr(owner, name)
    for name, value in old.items():
        if now.get(name, MISSING) is not value:
            setattr(owner, name, value)


def _same_attributes(one: dict[str, Any], other: dict[str, Any]) -> bool:
    return one.keys() == other.keys() and all(one[name] is other[name] for name in one)


def _put_bytes_back(thing: Any, old: bytes) -> None:
    thing[:] = array(thing.typecode, old) if isinstance(thing, array) else old


def _copy_array(thing: Any) -> Any:
    old = np.array(thing)
    old.flags.writeable = thing.flags.writeable
    return old


def _put_array_back(thing: Any, old: Any) -> None:
    if not old.flags.writeable:  # it changed through the array of which it is a view
        return
    with suppress(ValueError):  # NumPy refuses to resize an array whose memory is shared
        thing.flags.writeable = True
        if thing.shape != old.shape:
            thing.resize(old.shape, refcheck=False)
        np.copyto(thing, old)


def _same_arrays(one: Any, other: Any) -> bool:
    is_alike = one.shape == other.shape and one.flags.writeable == other.flags.writeable
    return bool(is_alike and one.tobytes() == other.tobytes())  # unlike ==, this is true of NaN


ATTRIBUTES = Form(_attributes_of, _put_attributes_back, _same_attributes)
FORMS: dict[type, Form] = {
    list: Form(list.copy, partial(_refill, list.clear, list.extend)),
    deque: Form(lambda d: [*deque.__iter__(d)], partial(_refill, deque.clear, deque.extend)),
    set: Form(set.copy, partial(_refill, set.clear, set.update), _same_members),
    dict: Form(dict.copy, partial(_refill, dict.clear, dict.update), _same_pairs),
    OrderedDict: Form(
        lambda ordered: dict(OrderedDict.items(ordered)),
        partial(_refill, OrderedDict.clear, OrderedDict.update),
        _same_pairs,
    ),
    bytearray: Form(bytes, _put_bytes_back, bytes.__eq__),
    array: Form(bytes, _put_bytes_back, bytes.__eq__),
    np.ndarray: Form(_copy_array, _put_array_back, _same_arrays),
    CellType: _slots([vars(CellType)["cell_contents"]]),
    FunctionType: _slots([vars(FunctionType)[name] for name in ("__defaults__", "__kwdefaults__")]),
}
