"""Random games and plans across rules, brains, levels and parties, checking what must always hold.

usage: python benchmarks/stress.py [CASES [FIRST_SEED]]

A case that fails is printed with its seed, and `stress.py 1 SEED` runs it again. With no arguments, it
also checks the solver against brute force, on larger levels than the test suite has time for.
"""

import gc
import signal
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from planning.comparisons import larger_comparisons
from stress_cases import case
from stress_checks import check_generated, check_plans, check_play

GAMES_PER_CASE, MOST_TICKS = 2, 150
EFFORT = 0.1
PLANNED = {"random": 2, "shipped": 8, "generated": 8}
"""One case in so many is planned too."""
HANG_SECONDS = 60
CASES = 84


@contextmanager
def no_longer_than(seconds):
    """Counted in CPU time, so that a busy machine is no hang. Windows has no such timer."""

    def give_up(*_):
        raise TimeoutError(f"still running after {seconds} CPU-seconds")

    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def run_case(seed, folder, counts):
    kinds, level = case(seed)
    counts.update(kinds)
    counts.update(ladders=bool(level.ladder.rungs), locks=bool(level.locks), optional=bool(level.optional))
    for number in range(GAMES_PER_CASE):
        game = check_play(level, seed + number, MOST_TICKS, folder)
        world = game.state.world
        counts.update({"games": 1, game.result: 1, "ticks": game.ticks, "rungs climbed": world.alarm.rung})
        counts["locks opened"] += len(game.survey.locks) - world.locked.bit_count()
        counts["optional taken"] += len(level.optional) - game.optional_left
    if seed % PLANNED[kinds[0]] == 0:
        for solution in check_plans(level, seed, EFFORT):
            counts.update({"solved": 1, "plans": bool(solution.chance)})


def fails(name, check):
    try:
        with no_longer_than(HANG_SECONDS):
            check()
    except Exception:
        print(f"{name}: {traceback.format_exc(-6)}", flush=True)
        return True
    return False


def main(cases=None, first=0):
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        seeds = range(first, first + (cases or CASES))
        checks = {f"Seed {seed}": partial(run_case, seed, Path(folder), counts) for seed in seeds}
        if cases is None:
            checks |= larger_comparisons()
            checks["A large generated level"] = partial(check_generated, 3, "large", 3)
        failed = [name for name, check in checks.items() if fails(name, check)]
    print(", ".join(f"{name} {count:,}" for name, count in sorted(counts.items())))
    print(f"{len(failed)} of {len(checks):,} cases failed.", *failed, sep="\n")
    return bool(failed)


if __name__ == "__main__":
    gc.set_threshold(50_000)
    sys.exit(main(*map(int, sys.argv[1:])))
