"""A party's one check, foreseen a member at a time, against every way that all its dice can fall."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import partial
from types import SimpleNamespace

import pytest

from footpad.dice.exact import branches
from footpad.errors import FootpadError
from footpad.rules.core.creature import UNARMED, Creature
from footpad.rules.core.effects import Noise, Notice, SetState
from footpad.rules.core.memory import Memory
from footpad.rules.core.party import party_sneak
from footpad.rules.core.resolver import Result
from footpad.rules.core.situation import Situation
from footpad.sim.foresight import hopes
from footpad.sim.foresight.likeness import EXACT

ANYONE = Creature(name="Anyone")
SENTRY = 9


def party(size):
    """Those further back are harder to notice."""
    return [replace(Situation(ANYONE, ANYONE, UNARMED), distance=1 + n % 2) for n in range(size)]


def foreseen(rule, mode):
    return hopes.Hopes(SimpleNamespace(sneak=rule, world=SimpleNamespace(party=mode)))


def busy(situation, dice):
    """It reads and writes a clock, for good or for a round, and leaves notes and noises."""
    face, clock = dice.roll("Sneak", "d6"), situation.recall("clock", 0, on="level")
    effects = {
        1: (SetState(clock + 1, key="clock", on="level"), Noise(9)),
        2: (SetState(2, 1, key="clock", on="level"), SetState(1, on="attacker")),
        3: (SetState(0, key="clock", on="level"), Noise(clock)),
        4: (SetState(face, key="state", on=1),),
        5: (Notice("look"),) * clock,
        6: (SetState(clock, on="pair"),),
    }[face]
    return Result("unnoticed" if face + situation.distance > 2 + clock else "noticed", effects)


def what_is_left(ways):
    left = Counter()
    for result, chance, *_ in ways:
        memory = Memory()
        for place, change in result.remembered:
            memory = memory.after([change], place, SENTRY, 6)
        left[memory, result.effects] += chance
    return left


@pytest.mark.parametrize("mode", ["all", "half", "best", "worst"])
def test_it_leaves_what_all_the_dice_together_would(mode):
    members = party(3)

    def alone(place):
        return sum(
            p for result, p in branches(partial(busy, members[place])) if result.outcome == "unnoticed"
        )

    every = branches(lambda dice: party_sneak(mode, members, lambda _, each: busy(each, dice), alone))
    quiet = [(r, p) for r, p in every if r.outcome == "unnoticed" and Notice("look") not in r.effects]
    known = foreseen(busy, mode)
    assert what_is_left(known.party_branches(members, range(3), EXACT.key)) == what_is_left(quiet)
    assert sum(way.chance for way in known.party_branches(members)) == sum(p for _, p in quiet)


def test_six_who_each_set_a_clock_by_a_d12_are_twelve_branches_and_not_three_million():
    def rule(situation, dice):
        face = dice.roll("Sneak", "d12")
        passed = face != situation.recall("clock", 1, on="level")
        return Result("unnoticed" if passed else "noticed", (SetState(face, key="clock", on="level"),))

    ways = foreseen(rule, "all").party_branches(party(6), range(6), EXACT.key)
    assert (len(ways), sum(way.chance for way in ways)) == (12, Fraction(11, 12) ** 6)


def test_past_the_limit_the_likeliest_are_kept_and_it_says_so(monkeypatch):
    def rule(situation, dice):
        return Result("unnoticed", (SetState(min(dice.roll("Sneak", "d6"), 3), on="attacker"),))

    known = foreseen(rule, "all")
    ways, whole = known.likeliest_party_branches(party(4), range(4), EXACT.key, 9)
    # All roll 3 or more; or else one of the four rolls a 1 or a 2.
    assert not whole and [way.chance for way in ways] == [Fraction(4**4, 6**4), *[Fraction(4**3, 6**4)] * 8]
    monkeypatch.setattr(hopes, "MOST_BRANCHES", 80)
    with pytest.raises(FootpadError, match="too many branches"):
        known.party_branches(party(4), range(4), EXACT.key)
