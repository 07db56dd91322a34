from fractions import Fraction
from itertools import accumulate, product

import icepool
import pytest

import footpad
from footpad.dice.exact import branches


@pytest.mark.parametrize("minimum", [None, -1, 0, 1, 3])
@pytest.mark.parametrize("bonus", [-4, -2, 0, 1])
def test_a_series_reaches_its_total_as_often_as_counting_every_roll_says(bonus, minimum):
    rolls = [a + b + bonus for a, b in product(range(1, 4), repeat=2)]
    rolls = [roll if minimum is None else max(roll, minimum) for roll in rolls]
    for rounds, total in product((1, 2, 3), range(1, 23)):
        hits = sum(max(accumulate(series)) >= total for series in product(rolls, repeat=rounds))

        def rule(dice, total=total, rounds=rounds):
            return dice.reaches("", f"2d3{bonus:+}", total=total, rounds=rounds, minimum=minimum).reached

        assert dict(branches(rule)).get(True, 0) == Fraction(hits, 9**rounds)


def test_a_cut_throat_with_sixty_dice_has_exact_odds():
    numbers = {"target.osr.hp": 1000, "target.osr.ac": 9, "target.osr.save": 15, "attacker.osr.thac0": 19}
    settings = numbers | {"weapon.damage": "60d6", "weapon.traits": "blade", "attacker.osr.damage_bonus": 0}
    outcomes = footpad.odds("cut-throat", rules="sentry-removal", settings=settings).outcomes
    # d20 − 4 reaches 10, the save of 15 fails, and then thrice the roll with 1d3 more rolls must reach 1,000.
    cut, blade = Fraction(7, 20) * Fraction(14, 20), 60 @ icepool.d6
    flees = sum((3 * blade + rounds @ blade).probability("<", 1000) for rounds in (1, 2, 3)) / 3
    assert outcomes["flees"] == cut * flees
    assert outcomes["dead"] == cut * blade.probability(">=", 334)
    assert sum(outcomes.values()) == 1
