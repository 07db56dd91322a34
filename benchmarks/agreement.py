"""The solver bot's ghost rate beside `solve`'s exact chance, under each system that ships as a rule file."""

from math import sqrt
from statistics import NormalDist

import footpad

RUNS = 2000
LEVELS = {
    "hidden-until-found": ("long-gallery", "kennels", "barracks"),
    "hide-action": ("kennels", "customs-shed", "barracks"),
    "degrees-of-stealth": ("night-market", "clockmaker", "barracks"),
    "alert-clock": ("clockmaker", "long-gallery", "customs-shed"),
    "percentile": ("almshouse", "kennels", "barracks"),
    "opposed-pools": ("customs-shed", "long-gallery", "checkpoint"),
}
CASES = [(rules, name) for rules, names in LEVELS.items() for name in names]
# One row in twenty misses its own 95% interval by chance, so the verdict is at 95% for all rows together.
MOST_DEVIATIONS = NormalDist().inv_cdf(1 - 0.025 / len(CASES))


def main():
    faults = []
    for number, (rules, name) in enumerate(CASES):
        level = footpad.load_level(name, rules=rules)
        chance = float(footpad.solve(level).chance)
        # Each row has seeds of its own, or one run of luck would tilt them all.
        (row,) = footpad.playtest(level, bots="solver", runs=RUNS, seed=number * RUNS).rows
        deviations = (row["ghost_rate"] - chance) / sqrt(chance * (1 - chance) / RUNS)
        print(
            f"{rules:<19} {name:<13} solve {chance:.1%}, bot {row['ghost_rate']:.1%}"
            f" ({row['ghost_low']:.1%}–{row['ghost_high']:.1%}), z {deviations:+.2f}",
            flush=True,
        )
        if abs(deviations) > MOST_DEVIATIONS or row["failed"]:
            faults.append(f"{name} under {rules}")
    if faults:
        raise SystemExit(f"the bot and the solver disagree on {', '.join(faults)}")


if __name__ == "__main__":
    main()
