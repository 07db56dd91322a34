"""Solving a 64×64 level with 8 sentries and 2 loot from nothing, and previewing routes on it."""

import random
import statistics
from time import perf_counter

from arenas import rooms

from footpad.formats.level.levels import level_from_text
from footpad.planning.routes import Planner
from footpad.planning.solver import solve
from footpad.sim.game import Game


def solving(label, text):
    def once():
        began = perf_counter()
        solution = solve(Game(level_from_text(text)))
        return perf_counter() - began, solution

    seconds, solution = min((once() for _ in range(3)), key=lambda result: result[0])
    proof = "proved best" if solution.exact else "best found"
    print(f"solve 64×64, 8 sentries, 2 loot, {label}: {seconds:.2f} s ({solution.chance}, {proof})")
    return solution.route


def previewing(text, route):
    """At each move of the solver's route, point at a cell within 12, with a fresh planner."""
    game, pick, times = Game(level_from_text(text)), random.Random(0), []
    for move in route.moves:
        game.play(f"{move}/force=20,20")
        x, y = game.state.player.at
        cells = [(x + pick.randint(-12, 12), y + pick.randint(-12, 12)) for _ in range(50)]
        began = perf_counter()
        Planner(game).route_to(next(cell for cell in cells if game.space.can_stand(cell)))
        times.append((perf_counter() - began) * 1e3)
    slow = statistics.quantiles(times, n=10)[-1]
    print(f"route preview: median {statistics.median(times):.0f} ms, nine in ten under {slow:.0f} ms")


def main():
    text = rooms(64, 8, loot=2)
    route = solving("patrols in step", text)
    solving("patrols out of step", rooms(64, 8, loot=2, extra_wait=(0, 1, 3, 5, 7, 9, 13)))
    previewing(text, route)


if __name__ == "__main__":
    main()
