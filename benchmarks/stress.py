"""Random play across resolver pairings, brains, levels and parties, checking the engine's invariants.

usage: python benchmarks/stress.py [TICKS [FIRST_SEED]]
"""

import random
import sys
from collections import Counter
from pathlib import Path
from typing import get_args

from footpad.brains.registry import brain_kinds
from footpad.formats.level.levels import level_from_text, level_text, shipped_levels
from footpad.formats.options.overrides import Overrides
from footpad.generate.generator import generate
from footpad.rules.core.registry import stealth_names, takedown_names
from footpad.rules.core.world import PartyMode

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from invariants import play_at_random, with_party

GAMES_PER_LEVEL = 6
TOUGH = ("attacker.srd5.hp=200", "attacker.osr.hp=200", "attacker.murpg.health=60", "rules.world.seized_by=0")


def main(ticks=1_000_000, seed=0):
    played, endings, pairings = 0, Counter(), set()
    texts = [text for name in shipped_levels() if "@" in (text := level_text(name)[0])]
    texts += [generate(number, difficulty=1 + number % 5).level.source for number in range(len(texts))]
    while played < ticks:
        pick = random.Random(seed)
        pairing = pick.choice(stealth_names()), pick.choice(takedown_names())
        brain = pick.choice([None, None, None, "staleness+team", *brain_kinds()])
        overrides = Overrides(None, *pairing, TOUGH * pick.randrange(2), brain)
        level = level_from_text(pick.choice(texts), overrides)
        if pick.random() < 0.5:
            level = with_party(level, pick.randint(2, 6), pick.choice(get_args(PartyMode)))
        pairings.add(pairing)
        for seed in range(seed + 1, seed + 1 + GAMES_PER_LEVEL):  # noqa: B020
            game = play_at_random(level, seed, 600)
            played += game.ticks
            endings[game.result] += 1
    print(f"{played:,} ticks in {endings.total():,} games over {len(pairings)} pairings: {dict(endings)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
