"""Exact odds beside icepool's on the same questions, and the cold start of `footpad odds` beside numpy's."""

import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from time import perf_counter

from icepool import Die, d, d6, d20, d100

from footpad.dice import chances, expression
from footpad.formats.creature.creatures import load_creature
from footpad.formats.options.settings import parse_settings
from footpad.formats.ruleset.question import pose
from footpad.formats.ruleset.rulesets import load_ruleset, shipped_rulesets
from footpad.rules.core.odds import odds

CACHES = [each for each in (vars(chances) | vars(expression)).values() if hasattr(each, "cache_clear")]
HP, HD, CON, NEEDED, SAVE, BONUS = 28, 4, 13, 11, 14, 1
SETTINGS = [
    f"target.osr.hp={HP}", f"target.osr.hd={HD}", f"target.osr.con={CON}", f"target.osr.save={SAVE}",
    "target.osr.ac=7", f"attacker.osr.thac0={NEEDED + 7}", f"attacker.osr.damage_bonus={BONUS}",
    "weapon.damage=1d8", "weapon.traits=blunt,blade",
]  # fmt: skip


def hits(modifier: int) -> Die:
    return d20.map(lambda roll: roll == 20 or (roll != 1 and roll + modifier >= NEEDED))


def knockout() -> Die:
    def blow(damage: int) -> Die | str:
        if damage >= HP:
            return "dead"
        saved = d20 + 2 * (damage < HD) - 2 * (damage > HD) >= SAVE
        return saved.if_else(
            "hurt", (d100 <= 100 * damage // (HP - damage)).if_else("unconscious", "stunned")
        )

    return hits(2).if_else((d(8) + BONUS).map(blow), "miss")


def choke() -> Die:
    out = (d20 - d6 >= SAVE).if_else("unconscious", "dead")
    return hits(-2).if_else((3 @ (d20 >= SAVE) > 0).if_else("broke-free", out), "miss")


def cut_throat() -> Die:
    weapon = d(8) + BONUS
    bleeding = d(3) @ weapon

    def cut(damage: int) -> Die:
        saved = d20 + 2 * (damage < CON) >= SAVE
        wound = "dead" if 3 * damage >= HP else (bleeding >= HP - 3 * damage).if_else("bleeds-out", "flees")
        return saved.if_else("dead" if damage >= HP else "hurt", wound)

    return hits(-4).if_else(weapon.map(cut), "miss")


def race(runs: list[Callable[[], object]], times: int) -> list[float]:
    """The best time of each, in milliseconds, taking turns."""
    best = [float("inf")] * len(runs)
    for _ in range(times):
        for index, run in enumerate(runs):
            start = perf_counter()
            run()
            best[index] = min(best[index], (perf_counter() - start) * 1000)
    return best


def uncached(run: Callable[[], object]) -> None:
    for cache in CACHES:
        cache.cache_clear()
    run()


def main() -> None:
    rules, commoner = load_ruleset("sentry-removal"), load_creature("commoner")
    for action, peer in (("knockout", knockout), ("choke", choke), ("cut-throat", cut_throat)):
        ours = partial(
            odds, rules, action, pose(rules, action, commoner, commoner, None, parse_settings(SETTINGS))
        )
        die = peer()
        if ours().outcomes != {name: Fraction(ways, die.denominator()) for name, ways in die.items()}:
            raise SystemExit(f"{action}: Footpad and icepool disagree")
        first, warm, theirs = race([partial(uncached, ours), ours, peer], 200)
        print(
            f"{action:<11} footpad {warm:.3f} ms, icepool {theirs:.3f} ms: {theirs / warm:.1f}x"
            f" (with empty dice caches {first:.3f} ms: {theirs / first:.1f}x)"
        )

    thief, guard = load_creature("thief"), load_creature("guard")
    for name in shipped_rulesets():
        rules = load_ruleset(name)
        situation = pose(rules, "sneak", thief, guard, None, parse_settings([]))

        def panel(rules=rules, situation=situation) -> None:
            for action in rules.actions:
                armed = rules.arm(action.name, situation)
                if rules.refusal(action.name, armed) is None:
                    odds(rules, action.name, armed)

        print(f"every action's odds under {name}: {race([partial(uncached, panel)], 50)[0]:.2f} ms")

    ask = ["-m", "footpad", "odds", "knockout", "--rules", "sentry-removal"]
    commands = [[*ask, "--json"], ask, ["-c", "import numpy"]]
    runs = [
        partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True)
        for words in commands
    ]
    as_json, for_people, numpy = race(runs, 10)
    print(
        f"cold start  odds --json {as_json:.0f} ms ({as_json / numpy:.1f}x), as a table {for_people:.0f} ms"
        f" ({for_people / numpy:.1f}x), import numpy {numpy:.0f} ms"
    )


if __name__ == "__main__":
    main()
