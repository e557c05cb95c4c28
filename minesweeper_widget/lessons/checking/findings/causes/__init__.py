"""For each kind of symptom, the way back from it to the lines that may have caused it.

`CAUSES` names the file for each kind. `listed_neighbors` is a part of `missing_events`.
"""

from collections.abc import Callable

from ..failing_run import FailingRun
from ..suspects import Suspects
from ..symptom import Symptom
from . import crashes, endless_runs, made_grids, missing_events, wrong_values, wrong_writes

CAUSES: dict[str, Callable[[FailingRun, Symptom], Suspects]] = {
    "crash": crashes.of_a_crash,
    "past-the-end": crashes.of_a_bad_index,
    "below-zero": crashes.of_a_bad_index,
    "wraps": crashes.of_a_bad_index,
    "endless-recursion": endless_runs.of_endless_recursion,
    "too-many-steps": endless_runs.of_too_many_steps,
    "wrong-write": wrong_writes.of_a_wrong_write,
    "changes-grid": wrong_writes.of_a_changed_grid,
    "remembers": wrong_writes.of_remembering,
    "never-read": missing_events.of_a_missing_event,
    "never-written": missing_events.of_a_missing_event,
    "ignored": wrong_values.of_an_ignored_square,
    "miscounted": wrong_values.of_a_miscounted_square,
    "wrong-value": wrong_values.of_a_wrong_value,
    "not-accepted": lambda run, symptom: iter(()),  # only a slip or a small edit can tell
    "no-return": wrong_values.of_no_return,
    "wrong-grid": made_grids.of_a_wrong_grid,
    "unfair": made_grids.of_unfairness,
}
