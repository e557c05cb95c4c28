"""The reasons for which the guard stops a run."""

MAX_DEPTH = 1000  # Python's own usual limit


class Stopped(RuntimeError):
    """The error for code that the guard stopped. Each kind has its own sentence."""

    says = ""

    def __init__(self, says: str = "") -> None:
        super().__init__(says or self.says)


class AskedForInput(Stopped):
    """The error for code that called `input`."""

    says = "It called input(), and nobody is there to answer."


class Runaway(Stopped):
    """The error for code that used up its steps, and the base of those for every other limit."""

    says = "It ran for too long: a loop or a recursion may never end."


class EndlessRecursion(Runaway, RecursionError):
    """The error for calls that went too deep."""

    says = f"The calls went {MAX_DEPTH:,} deep, which is Python's usual limit."


class TooDeep(EndlessRecursion):
    """The error for calls that met Python's own limit first, as is usual in a browser."""

    says = "The calls went deeper than Python allows."


class CutShort(Runaway):
    """The error for code that used up its allowance. It might have ended, and be right."""


class TooSlow(CutShort):
    """The error for code that used up its CPU time."""

    says = "It computed for too long: it is very slow, or may never end."


class Waits(CutShort):
    """The error for code that used up its time for waiting."""

    says = "It spends its time waiting, as sleep() does, and waited for too long."


class TooBig(CutShort):
    """The error for code that used up its memory."""

    says = "It used too much memory: a list or a text may be growing without end."


class Stop(BaseException):
    """Unwinds the guarded code. `except Exception` does not catch it."""
