"""What 200 walks keep in a kernel when their cell is run again and again, and whose it is."""

import gc
import tracemalloc
from collections.abc import Callable
from functools import partial

from minesweeper_widget.lessons import Walk, grids, trace
from tests.cells import REVEAL, define

WALKS = 200
record = partial(trace, define(REVEAL), *grids(".....*/....../....../*...*."), 1, 2)


def kept_by(make: Callable[[], object]) -> float:
    """Return the megabytes that stay after making something many times, and dropping each."""
    make()  # fills the caches
    gc.collect()
    tracemalloc.start()
    for _ in range(WALKS):
        make()
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept / 1e6


def main() -> None:
    one_record = record()
    kept = {
        "walks": kept_by(lambda: Walk(record())),
        "walks that share one record": kept_by(lambda: Walk(one_record)),
        "walks that are closed": kept_by(lambda: Walk(record()).close()),
    }
    for name, megabytes in kept.items():
        print(f"{WALKS} {name:30} {megabytes:6.1f} MB  {megabytes / kept['walks']:5.2f}×")


if __name__ == "__main__":
    main()
