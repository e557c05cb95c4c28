"""How often `check_game` is right about the sample games, and the CPU time that it takes.

With `--bugs` it also tries every planted bug of the games in many styles, which takes a long time.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from time import process_time

from tests.whole_games import Sample, learners_games, right_games, with_bugs


def main() -> None:
    measure("many styles", list(in_many_styles(has_bugs="--bugs" in sys.argv)))
    for file in "learners.txt", "learners_held_out.txt":
        measure(file, list(learners_games(file)))


def in_many_styles(has_bugs: bool) -> Iterator[Sample]:
    for (name, rules), source in right_games().items():
        source = f"import random\nRULES = {rules!r}\n{source}"
        yield Sample(name, source, rules, 400)
        for requirement, wrong in with_bugs(source, rules) if has_bugs else ():
            pairs = zip(source.splitlines(), wrong.splitlines(), strict=True)
            line = next(number for number, (old, new) in enumerate(pairs, 1) if old != new)
            yield Sample(name, wrong, rules, 400, requirement, line)


def measure(title: str, games: list[Sample]) -> None:
    results, seconds = defaultdict(list), defaultdict(list)
    for game in games:
        started = process_time()
        report = game.check()
        seconds[game.rules].append(process_time() - started)
        if game.breaks:
            results["wrong games that fail"].append(bool(report.failures))
            results["that fail what they break"].append(game.breaks in report.failures)
            results["with the faulty line as a place"].append(
                any(place.line == game.line for place in report.places)
            )
        else:
            results["right games with every tick"].append(all(report.checks.values()))
    print(title)
    for what, outcomes in results.items():
        print(f"  {what}: {sum(outcomes)} of {len(outcomes)}")
    for rules, times in seconds.items():
        print(f"  CPU time, {rules}: median {median(times):.1f} s, most {max(times):.1f} s")


if __name__ == "__main__":
    main()
