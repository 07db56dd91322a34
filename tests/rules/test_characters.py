"""Fifth-edition traits, against icepool and by hand."""

from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d6, d8, d20

from footpad.dice.seeded import SeededDice
from footpad.errors import FootpadError
from footpad.formats.creature.creatures import change_creature, creature_from_table, load_creature
from rules.rules_bench import Bench

RULES = "silent-takedown"
ROGUE = "attacker.srd5.sneak_attack=2d6 weapon.damage=1d8 attacker.srd5.damage_bonus=3 attacker.srd5.attack=5"
TOUGH = f"{ROGUE} target.srd5.hp=500 target.srd5.ac=15"


def natural(edge=0, lucky=False):
    """The d20 that counts. The third die is the reroll."""

    def kept(first, second, spare):
        dice = [first, second] if edge else [first]
        if lucky and 1 in dice:
            dice[dice.index(1)] = spare
        return max(dice) if edge > 0 else min(dice)

    return icepool.map(kept, d20, d20, d20)


def chances(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


def traits(who, *names):
    return f"{who}.traits=[{','.join(filter(None, names))}]"


@pytest.mark.parametrize(("clanking", "muffled", "lucky", "reliable"), list(product((0, 1), repeat=4)))
def test_every_mix_of_a_sneaks_traits_agrees_with_icepool(clanking, muffled, lucky, reliable):
    mix = traits(
        "attacker", "clanking" * clanking, "muffled" * muffled, "lucky" * lucky, "reliable" * reliable
    )
    die = natural(muffled - clanking, lucky).map(lambda face: max(face, 10 * reliable))
    for perception in (-7, 1, 2, 9):
        bench = Bench(RULES, "sneak", f"{mix} attacker.srd5.stealth=2 target.srd5.perception={perception}")
        assert bench.odds.chance(["unnoticed"]) == chances(die + 2 > 10 + perception).get(True, 0)


@pytest.mark.parametrize(
    ("mix", "faces", "start"),
    [
        ("lucky", (1, 14), "Stealth 14 [kept 14; rerolled 1] beats"),
        ("lucky", (1, 1), "Stealth 1 [kept 1; rerolled 1] does not"),
        ("reliable", (3,), "Stealth 10 [3 raised to 10] does not"),
        ("lucky,reliable", (1, 4), "Stealth 10 [kept 4 raised to 10; rerolled 1]"),
        ("lucky,clanking", (1, 15, 1), "Stealth 1 [kept 1; dropped 15; rerolled 1]"),
        ("lucky,muffled", (6, 1, 12), "Stealth 12 [kept 12; dropped 6; rerolled 1]"),
        ("clanking", (17, 4), "Stealth 4 does not beat passive Perception 10 (disadvantage: dropped 17"),
    ],
)
def test_the_log_has_every_die(mix, faces, start):
    bench = Bench(RULES, "sneak", f"attacker.traits={mix}")
    bench.play(*faces)
    assert bench.dice.rolls[0].text.startswith(start)


@pytest.mark.parametrize(
    ("sense", "facts", "chance"),
    [
        ("keen-hearing", {}, "1/4"),  # 16 to 20 beat 15
        ("keen-hearing", {"trigger": "action"}, "1/4"),
        ("keen-hearing", {"trigger": "glimpse", "light": "bright"}, "1/2"),
        ("keen-sight", {}, "1/2"),
        ("keen-sight", {"trigger": "glimpse", "light": "bright"}, "1/4"),
        ("keen-sight", {"trigger": "glimpse"}, "1/2"),  # dim light takes back the 5
        ("keen-sight", {"trigger": "glimpse", "mood": "searching"}, "19/40"),  # and the advantage
    ],
)
def test_each_keen_sense_has_its_own_check(sense, facts, chance):
    assert Bench(RULES, "sneak", f"target.traits={sense}", **facts).chance() == chance


@pytest.mark.parametrize(("keen", "lucky"), [(1, 0), (0, 1), (1, 1)])
def test_a_searcher_rolls_with_its_keen_sense_and_its_luck(keen, lucky):
    bench = Bench(RULES, "sneak", traits("target", "keen-hearing" * keen, "lucky" * lucky), mood="searching")
    assert bench.odds.chance(["unnoticed"]) == chances(d20 > natural(keen, lucky))[True]


def test_the_party_bonus_is_only_for_the_players_side():
    spell = "rules.passive-perception.party_bonus=4"
    assert [Bench(RULES, "sneak", spell, side=side).chance() for side in ("player", "sentry")] == [
        "7/10",
        "1/2",
    ]


@pytest.mark.parametrize(("cover", "needed"), [("none", 10), ("half", 12), ("three-quarters", 15)])
@pytest.mark.parametrize("lucky", [0, 1])
def test_a_takedown_minds_cover_and_luck(cover, needed, lucky):
    bench = Bench(RULES, "takedown", f"{TOUGH} {traits('attacker', 'lucky' * lucky)}", cover=cover)
    assert bench.odds.chance(["silent-kill"]) == chances(natural(1, lucky) >= needed)[True]


def test_luck_rerolls_initiative():
    rules, dice = Bench(RULES, "strike").rules, SeededDice(0, forced=(1, 12))
    assert rules.takedown.initiative(load_creature("rogue"), dice) == 12


HELPLESS = {"target_helpless": True}


@pytest.mark.parametrize(
    ("facts", "edge", "sneaky", "critical_from"),
    [
        ({}, 0, False, 20),
        ({"ally_beside_target": True}, 0, True, 20),
        (HELPLESS | {"awareness": "hampered"}, 1, True, 20),  # stunned or held
        (HELPLESS, 1, True, 10),  # unconscious
        (HELPLESS | {"distance": 2}, 1, True, 20),
    ],
)
def test_a_strikes_damage_agrees_with_icepool(facts, edge, sneaky, critical_from):
    dice = d8 + 2 @ d6 if sneaky else d8
    damage = natural(edge).map(
        lambda face: 0 if face < 10 else (2 if face >= critical_from else 1) @ dice + 3
    )
    assert Bench(RULES, "strike", f"{TOUGH} weapon.range=2", **facts).odds.figures["damage"] == chances(
        damage
    )


@pytest.mark.parametrize(
    ("setting", "edge", "on_a_hit", "falling_short"),
    [
        ("", 1, d8 + 2 @ d6, d8 + 2 @ d6),
        ("rules.silent-takedown.sneak_attack_falls_short=false", 1, d8 + 2 @ d6, d8),
        ("rules.silent-takedown.advantage=false", 0, d8, d8),
    ],
)
def test_a_takedowns_advantage_brings_sneak_attack(setting, edge, on_a_hit, falling_short):
    damage = natural(edge).map(lambda face: (2 @ on_a_hit if face >= 10 else falling_short) + 3)
    bench = Bench(RULES, "takedown", f"{TOUGH} target.traits=elite {setting}")
    assert bench.odds.figures["damage"] == chances(damage)


def test_a_takedown_succeeds_only_where_it_kills_silently():
    frail = "attacker.srd5.attack=5 target.srd5.ac=15 target.srd5.hp=1"
    for settings, successes in ((frail, ("silent-kill",)), (f"{frail} target.traits=elite", ("dead",))):
        bench = Bench(RULES, "takedown", settings)
        action = bench.rules.action("takedown")
        assert bench.odds.chance(action.good) == 1
        assert bench.odds.success(action) == 1 - Fraction(9, 20) ** 2
        assert bench.odds.successes(action) == successes
    strike = Bench(RULES, "strike", TOUGH)
    assert strike.odds.success(strike.rules.action("strike")) == Fraction(11, 20)


def test_sneak_attack_is_dice_and_leaves_the_estimates_alone():
    plain = creature_from_table({"name": "Cutpurse", "srd5": {"hp": 9}})
    assert change_creature(plain, {"srd5.sneak_attack": "3d6"}).osr == plain.osr
    with pytest.raises(FootpadError, match=r"srd5\.sneak_attack: 'lots' is not dice"):
        change_creature(plain, {"srd5.sneak_attack": "lots"})


@pytest.mark.parametrize(
    ("name", "chance"),
    [("rogue", "189/200"), ("ranger", "15/16"), ("wizard", "1/2"), ("paladin", "4/25")],
)
def test_the_shipped_party_past_a_guard(name, chance):
    # Against 12, they need 3 with a reroll, 6 on either die, 11, and 13 on both dice.
    assert Bench(RULES, "sneak", attacker=name, target="guard").chance() == chance
