"""Slips: faults that a line shows by itself, whatever the symptom.

Each function in `SLIPS` is called once for every line that the failing run went through.
"""

from . import in_one_line, lost_values

SLIPS = (
    in_one_line.comparison_as_a_statement,
    in_one_line.half_a_comparison,
    in_one_line.fixed_size,
    in_one_line.error_ends_a_whole_try,
    in_one_line.list_changed_in_its_loop,
    in_one_line.shared_rows,
    in_one_line.fixed_seed,
    lost_values.dropped_answer,
    lost_values.value_never_used,
    lost_values.counter_never_reset,
    lost_values.started_again,
    lost_values.mark_taken_back,
)
