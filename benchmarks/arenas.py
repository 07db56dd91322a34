"""The levels that the benchmarks run on, and their stopwatch."""

import random
from time import perf_counter

from footpad.formats.files.toml_text import level_toml

ROOM = 8


def rooms(side, sentries, *, loot=0, brain="route", extra_wait=(0,), walls=0):
    """A dark square of 7×7 rooms joined by archways. Each sentry circles one, and every other has a lamp."""
    pick, count = random.Random(1), side // ROOM
    grid = [
        [
            "#" if (x % ROOM == 0 and y % ROOM != 4) or (y % ROOM == 0 and x % ROOM != 4) else "."
            for x in range(side)
        ]
        for y in range(side)
    ]
    corners = [(x * ROOM, y * ROOM) for y in range(count) for x in range(count)]
    for x, y in corners:
        grid[y + 3][x + 3], grid[y + 7][x + 1] = "c", "*"
    grid[1][1], grid[count * ROOM - 1][count * ROOM - 1] = "@", ">"
    chosen = pick.sample(corners[1:-1], sentries)
    patrols = []
    for number, (x, y) in enumerate(chosen):
        wait = 2 + extra_wait[number % len(extra_wait)]
        route = [{"at": (x + dx, y + dy), "wait": wait} for dx, dy in ((2, 2), (6, 2), (6, 6), (2, 6))]
        if number < loot:  # It stands with its back to the loot, so that no route is free of checks.
            grid[y + 1][x + 1], route = "$", [{"at": (x + 2, y + 2), "face": "se"}]
        patrols.append({"route": route, "brain": brain})
    lamps = [{"at": (x + 5, y + 5), "radius": 1.5} for x, y in corners[1::2]]
    spots = [
        (pick.randrange(1, count) * ROOM + pick.random(), pick.randrange(count) * ROOM + 1.1 + pick.random())
        for _ in range(walls)
    ]
    thin = [{"line": [(x, y), (x, y + 0.5)]} for x, y in spots]
    rows = ["".join(row) for row in grid]
    return level_toml({"light": "dark"}, rows, {"sentry": patrols, "lamp": lamps, "wall": thin})


def best_seconds(*runs, turns=5):
    """Each run's best seconds for a unit of work. They take turns, and return their number of units."""

    def timed(run):
        began = perf_counter()
        return (lambda units: (perf_counter() - began) / units)(run())

    return [min(times) for times in zip(*([timed(run) for run in runs] for _ in range(turns)), strict=True)]
