"""Lets a frozen dataclass finish making itself."""


def set_field(new_object: object, name: str, value: object) -> None:
    """Do `new_object.name = value`, which a frozen dataclass refuses. Only for `__post_init__`."""
    object.__setattr__(new_object, name, value)
