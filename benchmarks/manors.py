"""Solving generated manors from nothing: rooms, doors, lamps, and patrols of unrelated lengths."""

import random
import resource
import statistics
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from math import dist
from time import process_time
from typing import NamedTuple

from footpad.formats.level.levels import level_from_text
from footpad.planning.solver import solve
from footpad.sim.game import Game

ROOM_WIDTH, ROOM_HEIGHT = 10, 8


class Result(NamedTuple):
    first: float | None
    answer: float
    megabytes: float
    chance: float
    gap: float
    exact: bool


def manor(seed, width, height, *, doors, loot, sentries, fair=False):
    """Every room joins its neighbours. Patrols fall anywhere, so some cross.

    Most such manors have loot that a sentry misses too soon for any ghost. A `fair` one keeps it further off.
    """
    pick = random.Random(seed)
    grid = [["#"] * (width + 1) for _ in range(height + 1)]
    rooms, gaps = [], []
    for top in range(0, height, ROOM_HEIGHT):
        for left in range(0, width, ROOM_WIDTH):
            for y in range(top + 1, top + ROOM_HEIGHT):
                grid[y][left + 1 : left + ROOM_WIDTH] = pick.choices(
                    ".c*~", (90, 5, 2.5, 2.5), k=ROOM_WIDTH - 1
                )
            inside = product(range(left + 2, left + ROOM_WIDTH - 1), range(top + 2, top + ROOM_HEIGHT - 1))
            rooms.append([[x, y] for x, y in inside if grid[y][x] == "."])
            gaps += [(left, top + pick.randrange(2, ROOM_HEIGHT - 1))] * (left > 0)
            gaps += [(left + pick.randrange(2, ROOM_WIDTH - 1), top)] * (top > 0)
    pick.shuffle(gaps)
    for number, (x, y) in enumerate(gaps):
        for dx, dy in ((-1, 0), (1, 0)) if x % ROOM_WIDTH == 0 else ((0, -1), (0, 1)):
            grid[y + dy][x + dx] = "."
        grid[y][x] = "+" if number < doors else "."
    grid[1][1], grid[height - 1][width - 1] = "@", ">"
    tables, inner, beats = [], rooms[1:], []
    floor = [cell for room in inner for cell in room]
    for _ in range(sentries):
        x, y = first = pick.choice(floor)
        near = [cell for cell in floor if abs(cell[0] - x) <= 5 and abs(cell[1] - y) <= 3 and cell != first]
        stops = [first, *pick.sample(near, pick.choice((1, 1, 2)))]
        floor.remove(first)
        beats += stops
        route = ", ".join(f"{{at = {stop}, wait = {pick.randrange(8)}}}" for stop in stops)
        tables.append(f"[[sentry]]\nroute = [{route}]")
    tables += [f"[[lamp]]\nat = {pick.choice(room)}\nradius = 2" for room in inner if pick.random() < 0.45]
    if fair:
        floor = sorted(floor, key=lambda cell: -min(dist(cell, stop) for stop in beats))[: len(floor) // 5]
    hoard = pick.sample(floor, loot)
    for x, y in hoard:
        grid[y][x] = "$"
    drawing = "\n".join(map("".join, grid))
    return "\n".join(
        [f"light = '{'dim' if seed % 5 == 4 else 'dark'}'", f"map = '''\n{drawing}\n'''", *tables]
    )


def manors(seeds, width, height, **counts):
    return [manor(seed, width, height, **counts, fair=seed % 2 == 0) for seed in seeds]


def measure(text):
    began, firsts = process_time(), []
    solution = solve(Game(level_from_text(text)), found=lambda _: firsts.append(process_time() - began))
    seconds, megabytes = process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    gap = float(solution.at_most - solution.chance)
    return Result(min(firsts, default=None), seconds, megabytes, float(solution.chance), gap, solution.exact)


def measure_apart(texts):
    """Each in a process of its own, so that its memory and caches are its own."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        return list(pool.map(measure, texts))


def spread(values):
    return f"median {statistics.median(values):.1f} s, worst {max(values):.1f} s"


def report(label, results):
    firsts = [each.first for each in results if each.first is not None]
    print(f"{label}: {len(firsts)} of {len(results)} have a plan, the first in {spread(firsts)}")
    print(f"  answer in {spread([each.answer for each in results])}")
    print(f"  peak memory {max(each.megabytes for each in results):.0f} MB")
    print(
        f"  proved {sum(each.exact for each in results)}, widest gap {max(each.gap for each in results):.2f}"
    )
    print("  chances", *(f"{each.chance:.2f}{'' if each.exact else '+'}" for each in results), flush=True)


def growth(what, few):
    counts = {"doors": 20, "loot": 5, "sentries": 20}
    seconds = []
    for count in (few, 10 * few):
        texts = [manor(seed, 120, 80, **counts | {what: count}, fair=True) for seed in (0, 1, 3)]
        seconds.append(sum(each.answer for each in measure_apart(texts)))
    print(f"{what}, {few} to {10 * few}: {seconds[1] / seconds[0]:.1f}× the time", flush=True)


def main():
    report("60×40", measure_apart(manors(range(10), 60, 40, doors=25, loot=5, sentries=15)))
    report("120×80", measure_apart(manors(range(10, 20), 120, 80, doors=60, loot=5, sentries=40)))
    for what, few in (("doors", 20), ("loot", 4), ("sentries", 8)):
        growth(what, few)


if __name__ == "__main__":
    main()
