"""The solver beside ms_toollib, a Rust library, on the same positions in the same run."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from random import Random
from statistics import median, quantiles
from time import perf_counter

import ms_toollib

from minesweeper_widget import Game, solver
from minesweeper_widget.model import Position

POSITIONS, BOARDS, REPEATS = 400, 200, 3


def mid_game_positions() -> Iterator[Position]:
    """Yield two positions of each self-played Expert game: one with a safe move, one without."""
    for seed in count():
        game, seen, stuck = Game("clear", level="expert", seed=seed), [], []
        game.reveal(3, 3)
        while game.status == "playing":
            risks = solver.probabilities(position := game.position())
            safe = [square for square, risk in risks.items() if risk == 0]
            if 100 <= len(game.field.shown) <= 300:
                (seen if safe else stuck).append(position)
            for square in safe or [min(risks, key=risks.__getitem__)]:
                game.reveal(*square)
        if seen and stuck:
            yield from (Random(seed).choice(positions) for positions in (seen, stuck))


def milliseconds(work: Callable[[], object], repeats: int = 1) -> float:
    laps = []
    for _ in range(repeats):
        started = perf_counter()
        work()
        laps.append(1000 * (perf_counter() - started))
    return min(laps)


def report(name: str, pairs: list[tuple[float, float]]) -> None:
    for label, measure in ("median", median), ("p99", lambda laps: quantiles(laps, n=100)[98]):
        ours, theirs = map(measure, zip(*pairs, strict=True))
        print(
            f"{name}, {label:6}: {ours:6.2f} ms, ms_toollib {theirs:6.2f} ms: {ours / theirs:.2f}×"
        )


def time_probabilities(position: Position) -> tuple[float, float]:
    view = [
        [10 if mark == "#" else int(mark.replace(".", "0")) for mark in line]
        for line in position.lines
    ]
    return (
        milliseconds(partial(solver.probabilities, position), REPEATS),
        milliseconds(partial(ms_toollib.cal_probability_onboard, view, 99), REPEATS),
    )


def time_no_guess(seed: int) -> tuple[float, float]:
    return (
        milliseconds(partial(solver.no_guess_board, 16, 30, 99, (8, 15), seed=seed)),
        milliseconds(partial(ms_toollib.laymine_solvable, 16, 30, 99, 8, 15)),
    )


def main() -> None:
    report("probabilities", list(map(time_probabilities, islice(mid_game_positions(), POSITIONS))))
    report("no-guess Expert", list(map(time_no_guess, range(BOARDS))))
    dense = [milliseconds(partial(solver.no_guess_board, 16, 30, 170, seed=s)) for s in range(50)]
    print(f"no-guess 16×30 with 170 mines: median {median(dense):.0f} ms, most {max(dense):.0f} ms")


if __name__ == "__main__":
    main()
