"""The solver beside brute force. The suite compares them on small levels, and the stress run on larger."""

from dataclasses import replace
from functools import partial

import pytest

import planning.remembering  # noqa: F401 - it registers the plug-ins
from footpad.planning.solver import solve
from footpad.rules.core.registry import SHIPPED, stealth_names
from footpad.sim.game import Game
from planning.oracle import best_ghost_chance
from planning.random_levels import random_game, wander
from scripts.house_rules import ruleset_named

SHIPPED_STEALTH = [name for name in stealth_names() if name in SHIPPED]
# Random levels on which the answer is neither 0 nor 1: (rule, seed, from mid-game).
PLUG_INS = [
    ("one-slip-each", 4, False),
    ("one-slip-each", 4, True),
    ("briefly-wary", 2, True),
    ("shared-slips", 6, False),
    ("shared-slips", 4, True),
    ("cooling-clock", 2, True),
    ("rising-tension", 3, False),
    ("rising-tension", 5, True),
    ("standing-roll", 0, False),
    ("familiar", 2, False),
    ("familiar", 5, True),
    ("hiding", 2, False),
    ("hiding", 4, True),
]
SCRIPTS = [
    ("hidden-until-found", 1, False),
    ("hide-action", 1, False),
    ("degrees-of-stealth", 1, False),
    ("alert-clock", 2, False),
    ("alert-clock", 1, True),
    ("opposed-pools", 2, False),
    ("opposed-pools", 1, True),
    ("word spreads", 1, False),
    ("they talk each round", 1, True),
    ("each may calm", 2, False),
]


def agrees_with_brute_force(g):
    solution = solve(g)
    chance, ticks = best_ghost_chance(g)
    if g.rules.offers("disengage"):  # It is a move of three cells, and is only tried here and there.
        assert solution.chance - 1e-9 <= chance <= solution.at_most + 1e-9
        return solution.chance
    assert solution.exact or any(door.starts_open for door in g.space.doors)
    assert (float(solution.chance), solution.route.ticks if solution.route else 0) == (
        pytest.approx(chance),
        ticks,
    )
    return solution.chance


def is_exactly_best(g):
    solution, best = solve(g), best_ghost_chance(g)[0]
    assert (float(solution.chance), solution.exact) == (pytest.approx(best, abs=1e-10), True), best
    return best


def larger_comparisons():
    """By name, each as a function that asserts."""
    for name in SHIPPED_STEALTH:
        for seed, risky in ((3, False), (4, False), (5, False), (3, True), (4, True)):
            yield f"{name} {seed} {risky}", partial(_shipped, name, seed, risky)
    for compare, cases in ((_plug_in, PLUG_INS), (_script, SCRIPTS)):
        for case in cases:
            yield " ".join(map(str, case)), partial(compare, *case)


def _shipped(name, seed, risky):
    g = random_game(seed, name, risky=risky)
    agrees_with_brute_force(wander(g, seed) if risky else g)


def _plug_in(name, seed, mid_game):
    g = random_game(seed, name, risky=True)
    is_exactly_best(wander(g, seed) if mid_game else g)


def _script(name, seed, mid_game):
    level = random_game(seed, "passive-perception", risky=True).level
    g = Game(replace(level, rules=replace(ruleset_named(name), world=level.rules.world)))
    is_exactly_best(wander(g, seed) if mid_game else g)
