"""The odds of every form of dice, with icepool as the oracle."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, product
from math import sqrt
from random import Random

import icepool
import pytest
from icepool import d, d6, d10

import footpad
from dice.random_dice import SIGNS, chances, random_expression
from footpad.dice.exact import branches
from footpad.dice.expression import parse
from footpad.dice.seeded import SeededDice
from footpad.errors import FootpadError


def odds_of(dice):
    return chances(dice.distribution())


def tally(rule):
    return chances(sum((Counter({value: chance}) for value, chance in branches(rule)), Counter()).items())


@pytest.mark.parametrize("seed", range(5))
def test_random_expressions_equal_icepool(seed):
    random = Random(seed)
    for _ in range(30):
        text, die = random_expression(random)
        dice, expected = parse(text), chances(die.items())
        assert list(odds_of(dice).items()) == list(expected.items()), text
        assert (dice.least, dice.most) == (min(expected), max(expected)), text
        assert parse(str(dice)) == dice and hash(parse(str(dice))) == hash(dice), text
        if len(expected) < 40:
            twice = (die - dice.constant) + die + 2
            assert odds_of(parse(str(dice.doubled().plus(2)))) == chances(twice.items()), text


def test_seeded_rolls_fall_as_often_as_icepool_says():
    random, rolls = Random(7), 600
    for seed in range(40):
        text, die = random_expression(random)
        dice, expected = SeededDice(seed), chances(die.items())
        seen = Counter(dice.roll("", text) for _ in range(rolls))
        assert seen.keys() <= expected.keys(), text
        # Kolmogorov and Smirnov's bound, which fair dice pass 9,999 times in 10,000.
        gaps = accumulate(Fraction(seen[total], rolls) - chance for total, chance in expected.items())
        assert max(map(abs, gaps)) < 2.23 / sqrt(rolls), text


@pytest.mark.parametrize(
    ("text", "build"),
    [
        ("12d10kh3", lambda: d10.highest(12, 3)),
        ("14d20kl9", lambda: d(20).lowest(14, 9)),
        (
            "20d6!>=5",
            lambda: (
                20 @ d6.map({1: 0, 2: 0, 3: 0, 4: 0, 5: 1, 6: 1 + icepool.Again}, again_depth=9, again_end=0)
            ),
        ),
        ("6d20!*3", lambda: 3 * (6 @ d(20).explode(depth=9))),
        ("30d20ro1-20d12", lambda: 30 @ d(20).reroll([1], depth=1) - 20 @ d(12)),
        ("9d6+7d10-5d4+2d8+6d1", lambda: 9 @ d6 + 7 @ d10 - 5 @ d(4) + 2 @ d(8) + 6),
        ("d6*100000+d6", lambda: d6 * 100_000 + d6),
    ],
)
def test_large_pools_equal_icepool(text, build):
    assert odds_of(parse(text)) == chances(build().items())


@pytest.mark.parametrize("edge", [-1, 0, 1])
def test_a_check_minds_the_gaps_between_totals(edge):
    die = d(4) * 5 - d(2)
    die = die.highest(2) if edge > 0 else die.lowest(2) if edge else die
    relations = {"above": ">", "at_least": ">=", "at_most": "<=", "below": "<"}
    for (relation, sign), target, naturals in product(relations.items(), range(2, 23), (False, True)):
        fixed = {3: "<" in sign, 19: ">" in sign} if naturals else {}
        passes = {total: fixed.get(total, SIGNS[sign](total + 1, target)) for total in die}
        keys = {relation: target, "naturals": naturals, "advantage": edge > 0, "disadvantage": edge < 0}
        found = tally(lambda dice, keys=keys: bool(dice.check("", "d4*5-d2", [(1, "")], **keys)))
        assert found == chances(die.map(passes).items())


@pytest.mark.parametrize("minimum", [None, 0, 4])
@pytest.mark.parametrize("bonus", [-7, 0])
def test_a_series_minds_the_gaps_between_totals(bonus, minimum):
    rolls = [3 * max(pair) + bonus for pair in product((1, 2, 3), repeat=2)]
    rolls = [roll if minimum is None else max(roll, minimum) for roll in rolls]
    for rounds, total in product((1, 2, 3), range(1, 29)):
        hits = sum(max(accumulate(series)) >= total for series in product(rolls, repeat=rounds))
        keys = {"total": total, "rounds": rounds, "minimum": minimum}
        found = tally(lambda dice, keys=keys: dice.reaches("", f"2d3kh1*3{bonus:+}", **keys).reached)
        assert found.get(True, 0) == Fraction(hits, 9**rounds)


@pytest.mark.parametrize("text", ["1000d6!", "100d100kh50", "50d10000!", "d1000*1000+d1000", "1000d1000"])
def test_dice_past_the_limits_have_no_odds_but_still_roll(text):
    dice = parse(text)
    with pytest.raises(FootpadError, match="too many totals for exact odds"):
        dice.distribution()
    assert not dice.countable
    assert dice.least <= SeededDice(0).roll("", dice) <= dice.most


def test_a_series_past_the_limits_is_refused():
    with pytest.raises(FootpadError, match="over 100 rounds has too many totals"):
        branches(lambda dice: dice.reaches("", "20d6!", total=7000, rounds=100))


def test_a_weapon_takes_the_notation_and_a_doubled_one_is_rolled_twice():
    settings = {"weapon.damage": "2d6kh1", "weapon.traits": "blade", "attacker.osr.damage_bonus": 0}
    settings |= {"target.osr.hp": 30, "target.osr.ac": 9, "target.osr.save": 15, "attacker.osr.thac0": 19}
    settings |= {"rules.sentry-removal.double_dice": True}
    outcomes = footpad.odds("cut-throat", rules="sentry-removal", settings=settings).outcomes
    # d20 − 4 reaches 10, the save of 15 fails, and thrice the roll reaches 30.
    blade = d6.highest(2) + d6.highest(2)
    assert outcomes["dead"] == Fraction(7, 20) * Fraction(14, 20) * blade.probability(">=", 10)
