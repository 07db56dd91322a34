"""Route previews on The Citadel, for one sneak and for a column of four."""

import random
import statistics
import sys
from pathlib import Path
from time import perf_counter

from footpad.formats.level.levels import load_level
from footpad.planning.routes import Planner
from footpad.sim.game import Game

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from invariants import with_party

QUESTIONS = 200


def previews(level):
    """Point at a cell within 12, with a fresh planner, and walk there. Where no route is found, go back."""
    games, pick, times, found = [Game(level)], random.Random(0), [], []
    for _ in range(QUESTIONS):
        game = games[-1]
        x, y = game.state.player.at
        cells = ((x + pick.randint(-12, 12), y + pick.randint(-12, 12)) for _ in range(1000))
        cell = next(cell for cell in cells if game.space.can_stand(cell) and cell != (x, y))
        began = perf_counter()
        route = Planner(game).route_to(cell)
        times.append((perf_counter() - began) * 1e3)
        found += times[-1:] * bool(route)
        if route and route.ahead.game.result == "playing":
            games.append(route.ahead.game)
        elif len(games) > 1:
            games.pop()
    slow = statistics.quantiles(times, n=10)[-1]
    return (
        f"median {statistics.median(times):.0f} ms, nine in ten under {slow:.0f} ms; "
        f"{len(found)} of {QUESTIONS} had a route, with a median of {statistics.median(found):.0f} ms"
    )


def main():
    print(f"alone: {previews(load_level('11-the-citadel'))}")
    for mode in ("each", "half"):
        print(f"four, {mode}: {previews(with_party(load_level('11-the-citadel'), 4, mode))}")


if __name__ == "__main__":
    main()
