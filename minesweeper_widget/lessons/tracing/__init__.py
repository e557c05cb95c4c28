"""Records a real run of a plain function over grids.

steps                          the record, as data
run, recorder                  run the function, and write down each step
new_call, running_call         describe a call as it begins, and while it runs
grid_follower, followed_grid   find the grids, and their changes
spies                          note each read and write of a square
edits, square_lists, callees   find the changes to everything else
named_squares                  finds a square among variables
idle                           tells from a record which calls change nothing
current_squares                tells from a record which square each call works on
"""

from .run import trace
from .steps import Access, Call, Change, Edit, Frame, Step, Trace

__all__ = ["Access", "Call", "Change", "Edit", "Frame", "Step", "Trace", "trace"]
