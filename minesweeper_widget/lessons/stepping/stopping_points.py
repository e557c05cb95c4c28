"""Which of a trace's steps a walk stops at."""

from bisect import bisect_right

from ..tracing import Call, Step, Trace


def stopping_points(trace: Trace, by: str, fold: bool) -> list[int]:
    """Return the numbers of the steps to show. The first and the last are always among them."""
    writing = {step.call for step in trace.steps if step.writes}
    callers = {call.caller for call in trace.all_calls}

    def acts(step: Step) -> bool:
        # Where a call writes to the board, what it does to its queue on the way is detail.
        edits = step.edits and step.call not in writing
        return bool(step.writes or edits or step.printed or step.event == "error")

    acting = {step.call for step in trace.steps if acts(step)}

    def is_stop(step: Step) -> bool:
        call = step.call
        if fold and call in trace.idle_calls:
            return False
        if by == "line" or acts(step):
            return True
        if fold:  # where a call acts, or else where it begins, and where it hands back a value
            return (step.event == "call" and call not in acting) or _gives_value(step)
        if step.event == "call":  # a call that does nothing at all is told by its return
            return not call.changes_nothing or call in callers
        return step.event != "line"

    last = len(trace.steps) - 1
    return [n for n, step in enumerate(trace.steps) if n in (0, last) or is_stop(step)]


def stop_after(trace: Trace, stops: list[int], index: int, move: str) -> int:
    """Return the index of the stop that "over" or "out" leads to."""
    call, last = trace.steps[stops[index]].call, len(stops) - 1
    if move == "out":
        return min(_way_out(trace, stops, index, call), last)
    out, later = _first_after(stops, call), index + 1
    while later < min(out, last) and trace.steps[stops[later]].call is not call:
        later = max(later + 1, _first_after(stops, trace.steps[stops[later]].call))
    return min(later, last)


def _way_out(trace: Trace, stops: list[int], index: int, call: Call) -> int:
    """Return the first stop after a call. If that is inside a new call, return this one's end."""
    while True:
        out = max(index + 1, _first_after(stops, call))
        is_back = out >= len(stops) or trace.steps[stops[out]].call.first_step < call.first_step
        if is_back or stops[out - 1] != call.last_step:  # with Fold on, its end may have no stop
            return out
        if out - 1 > index or call.caller is None:
            return out - 1
        call = call.caller  # this call has ended already


def _first_after(stops: list[int], ended: Call) -> int:
    return len(stops) - 1 if ended.last_step is None else bisect_right(stops, ended.last_step)


def _gives_value(step: Step) -> bool:
    return step.event == "return" and step.value != "None"
