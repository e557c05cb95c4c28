"""One plain sentence for each step, made from what happened in it."""

from collections.abc import Iterator, Sequence

from ...model.wording import listed, plural
from ..grids.short_text import short
from ..tracing import Access, Call, Edit, Step, Trace


def sentence(trace: Trace, number: int, fold: bool = False) -> str:
    """Return what the step with this number did."""
    step = trace.steps[number]
    call = step.call
    if step.event == "call":
        return f"{call.caller} calls {call}, and waits." if call.caller else f"{call} begins."
    done = list(_things_done(step))
    if step.event == "error":
        if call.last_step is None:
            return f"{call} is stopped at line {step.line}. {step.value}"
        return f"{call} fails at line {step.line} with {step.value}."
    if step.event == "return":
        return f"{call} {_ending(step, done)}."

    following = trace.steps[number + 1]
    if following.event == "call":
        done.append(_calling(following.call, fold and following.call in trace.idle_calls))
    if not done:
        return f"{call} runs line {step.line}."
    return f"At line {step.line}, {call} {listed(done)}."


def _calling(callee: Call, is_folded: bool) -> str:
    if not is_folded:
        return f"is about to call {callee}"
    outcome = "changes nothing" if callee.result == "None" else f"returns {callee.result}"
    return f"calls {callee}, which {outcome}"


def _ending(step: Step, done: list[str]) -> str:
    if step.value != "None":
        return listed([*done, f"returns {step.value} at line {step.line}"])
    if step.assigned or not step.call.changes_nothing:
        return listed([*done, f"returns at line {step.line}"])
    return f"returns at line {step.line} and changes nothing"


def _things_done(step: Step) -> Iterator[str]:
    if step.reads:
        yield f"reads {_reads(step.reads)}"
    for grid in dict.fromkeys(write.grid for write in step.writes):
        yield _writes([write for write in step.writes if write.grid == grid])
    yield from map(_edit, step.edits)
    yield from (f"makes {name}" for name in step.made if name != "the result")
    told = {*step.made, *(edit.name for edit in step.edits)}
    texts = {name: step.frame.locals[name] for name in step.assigned if name not in told}
    if settings := [f"{name} to {texts[name]}" for name in texts if name not in step.indirect]:
        yield f"sets {listed(settings)}"
    for name in step.indirect:
        if name in texts and texts[name] != "<function>" and not step.edits:
            yield f"now has {texts[name]} in {name}"
    if step.printed:
        yield f"prints {short(step.printed.strip())}"
    if step.test is not None:
        yield f"finds the test {'true' if step.test else 'false'}"
    if step.event == "line" and step.value:
        yield f"meets {step.value}, which is caught"
    if step.loop_ended:
        yield "ends the loop"


def _edit(edit: Edit) -> str:
    words = {
        "adds": f"adds {edit.text} to {edit.name}",
        "takes": f"takes {edit.text} from {edit.name}",
        "sets": f"sets {edit.name} to {edit.text}",
        "changes": f"changes {edit.name}",
    }
    return words[edit.action]


def _reads(reads: Sequence[Access]) -> str:
    if len(reads) > 2:
        return plural(len({read.square for read in reads}), "square")
    return listed(f"{short(read.value)} from {_where(read)}" for read in reads)


def _writes(writes: Sequence[Access]) -> str:
    first, others = writes[0], len(writes) - 1
    if first.effect == "added":
        return f"adds {plural(len(writes), 'square')} to {first.name}"
    if len({short(write.value) for write in writes}) > 1:
        return f"changes {plural(len(writes), 'square')} of {first.name}"
    also = f" (and with it {plural(others, 'more square')})" if others else ""
    if first.effect == "none":
        also += ", as it already was"
    return f"sets {_where(first)} to {short(first.value)}{also}"


def _where(access: Access) -> str:
    name = access.form.format(access.name, *access.asked)
    return name if access.asked == access.square else f"{name} (which is square {access.square})"
