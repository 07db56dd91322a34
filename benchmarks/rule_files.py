"""Rule files beside peers: a pool's odds and icepool's, the cost of memory, and the solver and Storm's."""

import gc
from fractions import Fraction
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import storm_hall
import stormpy
from icepool import Die

from footpad.formats.creature.creatures import load_creature
from footpad.formats.level.levels import level_from_text, load_level
from footpad.formats.options.overrides import Overrides
from footpad.formats.options.settings import parse_settings
from footpad.formats.ruleset.question import pose
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.planning.solver import solve
from footpad.rules.core.odds import odds
from footpad.sim.game import Game

CACHES = [
    each
    for each in gc.get_objects()
    if type(each) is type(cache(print)) and each.__module__.startswith(("footpad.dice", "icepool"))
]


def race(runs, times):
    """Each run's best time in milliseconds, and its answer. They take turns, each with empty dice caches."""
    best, answers = [float("inf")] * len(runs), [None] * len(runs)
    for _ in range(times):
        for index, run in enumerate(runs):
            for each in CACHES:
                each.cache_clear()
            start = perf_counter()
            answers[index] = run()
            best[index] = min(best[index], (perf_counter() - start) * 1000)
    return best, answers


def pools():
    rules, settings = (
        load_ruleset("opposed-pools"),
        ["attacker.house.sneak_dice=12", "target.house.spot_dice=8"],
    )
    situation = pose(
        rules, "sneak", load_creature("thief"), load_creature("guard"), None, parse_settings(settings)
    )

    def ours():
        return odds(rules, "sneak", situation).outcomes["unnoticed"]

    def peer():
        hit = Die([0, 0, 0, 0, 1, 1])  # A new die each time, since a die keeps its sums.
        return (12 @ hit - 8 @ hit >= -1).probability(True)

    (mine, theirs), (chance, expected) = race([ours, peer], 200)
    if chance != expected:
        raise SystemExit(f"12 dice against 8: Footpad has {chance}, and icepool {expected}")
    print(f"12 dice against 8: footpad {mine:.2f} ms, icepool {theirs:.2f} ms: {theirs / mine:.1f}x")


def memory():
    def under(rules):
        return lambda: solve(Game(load_level("10-the-mint", Overrides(rules))))

    (clock, plain), solutions = race([under("alert-clock"), under("silent-takedown")], 3)
    found = [f"{each.chance}, {'proved best' if each.exact else 'best found'}" for each in solutions]
    print(
        f"The Royal Mint: alert-clock {clock:.0f} ms ({found[0]}),"
        f" silent-takedown {plain:.0f} ms ({found[1]}): {clock / plain:.1f}x as long"
    )


def storm(folder):
    text, file = storm_hall.level_text(), folder / "hall.prism"
    file.write_text(storm_hall.prism_text())

    def ours():
        return solve(Game(level_from_text(text)))

    def build():
        program = stormpy.parse_prism_program(str(file))
        question = stormpy.parse_properties('Pmax=? [F "out"]', program)
        return stormpy.build_model[stormpy.Rational](program, question), question[0]

    model, question = build()

    def check():
        result = stormpy.model_checking(model, question, only_initial_states=True)
        return Fraction(str(result.get_value(model.initial_states[0])))

    (mine, building, checking), (solution, _, chance) = race([ours, build, check], 3)
    if solution.chance != chance or not solution.exact:
        raise SystemExit(
            f"the hall: Footpad has {solution.chance} (exact: {solution.exact}), and Storm {chance}"
        )
    print(
        f"a hall with 3 patrols, {chance} by both: footpad {mine:.0f} ms, Storm {building + checking:.0f} ms"
        f" ({building:.0f} to build {model.nr_states:,} states, {checking:.0f} to check):"
        f" {(building + checking) / mine:.1f}x"
    )


def main():
    pools()
    memory()
    with TemporaryDirectory() as folder:
        storm(Path(folder))


if __name__ == "__main__":
    main()
