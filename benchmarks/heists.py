"""The heists' shape: how blind, watchful and perfect sneaks fare, and the chance of each star.

It fails if blind sneaks mostly succeed, watchful ones seldom do, or a star is a gamble; or if a generated
level is not harder for the watchful sneak than one of the difficulty below.

usage: python benchmarks/heists.py [shipped] [generated]
"""

import sys
from fractions import Fraction
from itertools import pairwise
from statistics import fmean, stdev

from footpad.formats.level.levels import load_level
from footpad.generate.generator import HARDEST, generate
from footpad.planning.movement.search import Search
from footpad.planning.plan import Route
from footpad.planning.solver import solve
from footpad.sim.game import Game
from footpad.sim.goals import GOALS
from footpad.sim.stars import stars_earned, stars_set
from footpad.studies.assessments.assessment import Assessment
from footpad.studies.assessments.blind.path import blind_path
from footpad.studies.batches.batch import Runner

HEISTS = ("gatehouse", "counting-house", "giants-larder", "10-the-mint", "11-the-citadel")
SNEAKS = ("blind", "watchful", "perfect")
RUNS = 200
LEVELS, RUNS_ON_A_LEVEL = 80, 2
FIRST_SEED = 200
"""The difficulties were chosen on lower ones."""
OFTEN, FAIR = Fraction(2, 5), Fraction(9, 10)


def assess(level, sneaks, runs, seed=0):
    with Runner(1, resumes=False) as runner:
        return Assessment(runner, level, blind_path(level), runs=runs, seed=seed).finish(sneaks).table


def safest_in_par(level):
    search = Search(Game(level))
    while search.layers and search.ticks < level.par.ticks:
        search.advance()
    return search.win and Route.of(Game(level), search.winning_moves())


def star_chances(level):
    """For each star, the chance of the safest of three ghost routes that earns it."""
    routes = solve(Game(level)).route, solve(Game(level.needing_all_loot())).route, safest_in_par(level)
    earned = [(stars_earned(route.ahead.game), route.chance) for route in routes if route]
    return {
        star: max((chance for stars, chance in earned if star in stars), default=0)
        for star in stars_set(level.par)
    }


def shipped():
    for name in HEISTS:
        level = load_level(name)
        table, stars = assess(level, SNEAKS, RUNS), star_chances(level)
        print(name)
        for sneak in SNEAKS:
            figures = (table[sneak, goal] for goal in GOALS)
            print(f"  {sneak:9}", " | ".join(f"{each.headline} ({each.detail})" for each in figures))
        print(
            "  stars    ", ", ".join(f"{star} {float(odds):.0%}" for star, odds in stars.items()), flush=True
        )
        if table["blind", "escape"].high >= 1 / 2:
            yield f"blind sneaks do not mostly fail on {name}"
        if table["watchful", "escape"].low < max(OFTEN, table["blind", "escape"].high):
            yield f"watchful sneaks do not escape often from {name}, and more often than blind ones"
        yield from (f"the {star} star on {name} is a gamble" for star, odds in stars.items() if odds < FAIR)


def generated():
    rows = []
    for difficulty in range(1, HARDEST + 1):
        levels = (
            generate(seed, difficulty=difficulty).level for seed in range(FIRST_SEED, FIRST_SEED + LEVELS)
        )
        tables = [
            assess(level, ["watchful"], RUNS_ON_A_LEVEL, number * RUNS_ON_A_LEVEL)
            for number, level in enumerate(levels)
        ]
        # Runs on one level are alike, so the error is taken over levels.
        rates = [[table["watchful", goal].rate for table in tables] for goal in GOALS]
        rows.append([fmean(each) for each in rates])
        cells = (f"{fmean(each):.0%} ± {200 * stdev(each) / LEVELS**0.5:.0f}" for each in rates)
        print(f"difficulty {difficulty}:", " | ".join(cells), flush=True)
    for goal, column in zip(GOALS, zip(*rows, strict=True), strict=True):
        if any(easier <= harder for easier, harder in pairwise(column)):
            yield f"difficulty does not order the {goal} rate"


if __name__ == "__main__":
    parts = [part for part in (shipped, generated) if part.__name__ in sys.argv[1:] or not sys.argv[1:]]
    sys.exit("; ".join(fault for part in parts for fault in part()) or None)
