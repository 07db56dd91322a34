"""Each plan's stated chance beside 2,000 plays of it with real dice: every shipped level, and some manors."""

import sys
from math import sqrt
from random import Random
from statistics import NormalDist

from manors import manor

from footpad.formats.level.levels import level_from_text, load_level, shipped_levels
from footpad.planning.solver import solve
from footpad.planning.tactics.getaway import Getaway
from footpad.sim.game import Game
from footpad.sim.goals import GOALS, is_met, still_open

PLAYS = 2000
MOST_DEVIATIONS = NormalDist().inv_cdf(1 - 0.025 / 60)
"""95% for some sixty rows together."""


def before_the_dice(game, route):
    """Up to the first roll every play is the same, so that part is played once."""
    for done, move in enumerate(() if route.plan else route.moves):
        twin = game.copy()
        twin.play(move)
        if twin.state.all_drawn != game.state.all_drawn:
            return game, route.moves[done:]
        game = twin
    return game, route.moves if route.plan else ()


def wins(game, moves, route, goal):
    if route.bolts:
        Getaway(game, moves, route.plan, Random(game.seed)).play(game)
    ahead = [] if route.plan else list(moves)
    while game.result == "playing" and still_open(goal, game.state):
        ahead += route.plan.moves(game) if route.plan and not ahead else ()
        if not ahead:
            break
        game.play(ahead.pop(0))
    return is_met(goal, game.state)


def compare(name, level, solution, first_seed):
    """Whether they agree."""
    route, chance = solution.route, float(solution.chance)
    start, moves = before_the_dice(Game(level), route)
    games = (Game.of(level, first_seed + n, start.state.copy()) for n in range(PLAYS))
    share = sum(wins(game, moves, route, solution.goal) for game in games) / PLAYS
    low, high = solution.interval or (chance, chance)
    middle = (low + high) / 2
    spread = sqrt(middle * (1 - middle) / PLAYS + ((high - low) / 4) ** 2)
    deviations = (share - chance) / spread if spread else 0 if share == chance else float("inf")
    stated = f"{chance:.1%}" + (f" ({low:.0%} to {high:.0%})" if solution.interval else "")
    print(f"{name:<22} {solution.goal:<7} {stated:<21} played {share:.1%}, z {deviations:+.1f}", flush=True)
    return abs(deviations) <= MOST_DEVIATIONS


def main(names):
    levels = {name: load_level(name, playable=False) for name in names or shipped_levels()}
    for seed in () if names else (1, 2, 4):
        levels[f"manor {seed}"] = level_from_text(manor(seed, 60, 40, doors=25, loot=5, sentries=15))
    faults = []
    for number, (name, level) in enumerate(levels.items()):
        known = None
        for goal in GOALS if level.start else ():
            solution = solve(Game(level), goal=goal, known=known)
            is_new = solution.route and solution.route is not (known and known.route)
            # Sentries that patrol by dice make the chance one seed's, as the answer says.
            if is_new and (solution.interval or not solution.estimate):
                agrees = compare(name, level, solution, 10_000 + number * PLAYS)
                faults += [f"{name} ({goal})"] * (not agrees)
            known = solution
    if faults:
        raise SystemExit(f"plays disagree with the plan for {', '.join(faults)}")


if __name__ == "__main__":
    main(sys.argv[1:])
