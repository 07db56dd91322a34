"""How time and memory grow with the cells, sentries, segments and ticks, and what searching costs."""

import statistics
import tracemalloc
from time import perf_counter

from arenas import best_seconds, rooms

from footpad.formats.level.levels import level_from_text
from footpad.sim.combat.alerts import tell
from footpad.sim.game import Game
from footpad.sim.minds.percepts import Heard

CASES = {
    "cells (64² to 202²)": ({"side": 64}, {"side": 202}),
    "sentries (10 to 100)": ({"side": 128, "sentries": 10}, {"side": 128, "sentries": 100}),
    "segments (500 to 5,000)": ({"walls": 500}, {"walls": 5000}),
    "ticks (1,000 to 10,000)": ({"ticks": 1000}, {"ticks": 10_000}),
}


def whole_run(side=64, sentries=10, walls=0, ticks=1000):
    """Loading the level and playing it, from nothing."""
    text = rooms(side, sentries, walls=walls)

    def run():
        game = Game(level_from_text(text))
        for _ in range(ticks):
            game.play("wait")
        assert game.ticks == ticks
        return 1

    return run


def quiet_ticks(sentries):
    game = Game(level_from_text(rooms(128, sentries)))
    return lambda: len([game.play("wait") for _ in range(1000)])


def peak_bytes(run):
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def searching(brain):
    """Milliseconds for each tick of a search that the alarm bell calls all 20 sentries to."""
    game, times = Game(level_from_text(rooms(128, 20, brain=brain)), intruder=False), []
    for sentry in game.state.sentries:
        tell(game, sentry, Heard((68, 68), "bell"))
    while all(sentry.mood == "searching" for sentry in game.state.sentries):
        began = perf_counter()
        game.play("wait")
        times.append((perf_counter() - began) * 1e3)
    return times


def main():
    for name, cases in CASES.items():
        runs = [whole_run(**case) for case in cases]
        (few, many), (little, much) = best_seconds(*runs, turns=3), map(peak_bytes, runs)
        print(f"ten times the {name}: {many / few:.1f}× the time, {much / little:.1f}× the memory")
    counts = (10, 30, 100)
    costs = zip(counts, best_seconds(*map(quiet_ticks, counts)), strict=True)
    print("tick on 128×128: " + ", ".join(f"{count} sentries {cost * 1e6:.0f} µs" for count, cost in costs))
    for brain in ("last-known", "occupancy", "team"):
        times = min((searching(brain) for _ in range(3)), key=sum)
        middle, mean = statistics.median(times), statistics.mean(times)
        spread = f"median {middle:.1f} ms, mean {mean:.1f}, worst {max(times):.0f}"
        print(f"tick with 20 {brain} searchers on 128×128: {spread}")


if __name__ == "__main__":
    main()
