"""A limit on work. It counts steps, not seconds, so a position is treated alike everywhere."""


class TooTangled(ValueError):
    """The error for a position that has too many possibilities to count."""


class Effort:
    """A budget of work, which raises `TooTangled` when it is used up.

    A unit is roughly a microsecond of work, and at most a hundred bytes kept.
    """

    def __init__(self, units: int = 1_000_000) -> None:
        self._left = units

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise TooTangled("This position is too tangled to count exactly.")
