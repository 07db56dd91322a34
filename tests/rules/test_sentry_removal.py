from fractions import Fraction

import pytest
from icepool import d, d6, d20, d100

from footpad.dice.expression import parse
from footpad.dice.seeded import Undecided
from footpad.rules.core.effects import Bleed, Damage, Fight, Hold, Inflict, Kill, Later, Noise, Notice
from footpad.rules.core.odds import odds
from rules.rules_bench import Bench

RULES = "sentry-removal"
RIDE = "rules.sentry-removal.let_it_ride=true rules.sentry-removal.double_dice=true"


def test_published_example_of_sneaking_is_d12_minus_1_against_5():
    bench = Bench(RULES, "sneak", "attacker.osr.ac=4 attacker.osr.dex_ac=-1")
    assert bench.play(6).outcome == "unnoticed"
    assert bench.play(7).outcome == "noticed"
    assert bench.dice.rolls[0].text.startswith(
        "Sneak (d12) 7 − 1 Dexterity = 6 is too high for armour class 5"
    )


@pytest.mark.parametrize(
    ("settings", "sides"),
    [
        ("target.traits=fatigued", 12),
        ("situation.light=bright", 20),
        ("situation.light=bright target.traits=fatigued", 12),
        ("situation.mood=suspicious target.traits=on-watch", 20),
        ("situation.in_cone=true situation.floor=noisy", 30),
        ("situation.in_cone=true situation.floor=noisy situation.light=bright target.traits=on-watch", 100),
        ("situation.light=bright rules.ac-check.die=10", 10),
    ],
)
def test_the_die_climbs_the_ladder(settings, sides):
    assert Bench(RULES, "sneak", settings).chance() == str(Fraction(9, sides))


@pytest.mark.parametrize(
    ("faces", "outcome", "effects"),
    [
        ((2, 3), "unnoticed", ()),
        ((2, 2), "stumble", (Notice("look"),)),
        ((3, 2), "spotted", (Notice("alarm"), Fight("attacker"))),
        ((3, 3), "standoff", (Notice("alarm"), Fight())),
    ],
)
def test_surprise_has_four_outcomes(faces, outcome, effects):
    result = Bench(RULES, "sneak", stealth="surprise-check").play(*faces)
    assert (result.outcome, result.effects) == (outcome, effects)


def test_a_camouflaged_attacker_stumbles_in_place_of_being_spotted():
    assert (
        Bench(RULES, "sneak", "attacker.traits=camouflaged", stealth="surprise-check").play(3, 2).outcome
        == "stumble"
    )


def test_published_example_of_a_blackjack_against_a_helmet():
    bench = Bench(
        RULES,
        "knockout",
        "target.osr.hp=28 target.osr.hd=8 target.traits=helmet weapon.traits=blunt,blackjack",
    )
    assert bench.play(15, 3, 5, 43).outcome == "stunned"
    save, chance = bench.dice.rolls[-2:]
    assert (save.total - 5, chance.target) == (4, 12)
    assert Inflict("unconscious", parse("2d10")) in bench.play(15, 3, 5, 12).effects


def test_a_choke_shows_one_save_a_round():
    bench = Bench(RULES, "choke")
    assert bench.play(15, 1, 1, 1, 4, 19).effects == (Hold(3), Later(3, (Inflict("unconscious", 4, 60),)))
    assert [roll.round for roll in bench.dice.rolls] == [0, 1, 2, 3, 3, 3]
    assert bench.play(15, 1, 1, 1, 4, 18).effects == (Hold(3), Later(3, (Kill(),)))
    assert bench.play(15, 1, 15).effects == (Hold(2), Later(2, (Fight(),)))
    bench.dice.roll("Afterwards", "d6")
    assert bench.dice.rolls[-1].round == 0


def test_a_cut_throat_thrashes_and_bleeds_round_by_round():
    bench, noise = Bench(RULES, "cut-throat", "target.osr.hp=11"), Noise(4)
    result = bench.play(18, 2, 1, 3, 1, 4)
    assert result.outcome == "bleeds-out"
    assert result.effects == (
        Inflict("stunned", 3),
        Damage(6),
        noise,
        Later(1, (noise, Damage(1))),
        Later(2, (noise, Damage(4))),
    )
    assert [roll.round for roll in bench.dice.rolls[-2:]] == [1, 2]
    assert bench.play(18, 2, 1, 1, 4).effects[-1] == Later(1, (Inflict("fleeing"), Bleed(parse("1d4"), 1)))


@pytest.mark.parametrize(
    ("action", "settings", "word"),
    [
        ("knockout", "weapon.traits=blade", "blunt"),
        ("cut-throat", "weapon.traits=blunt", "blade"),
        ("cut-throat", "situation.distance=3", "adjacent"),
        ("choke", "situation.distance=3", "adjacent"),
        ("choke", "target.traits=no-breath", "breathe"),
        ("choke", "situation.awareness=ready", "surprised"),
        ("choke", "situation.mood=searching", "post"),
        ("choke", "situation.target_moving=true rules.sentry-removal.needs_still_target=true", "still"),
    ],
)
def test_a_refusal_is_about_the_most_suitable_weapon(action, settings, word):
    assert word in Bench(RULES, action, settings).refusal


def test_a_takedown_without_a_passed_approach_rolls_one_first():
    assert Bench(RULES, "choke", sneaked=False).play(12).outcome == "noticed"


@pytest.mark.parametrize(("bonus", "top"), [(0, 32), (3, 44)])
def test_published_example_of_a_dagger_ridden_twice(bonus, top):
    bench = Bench(RULES, "strike", f"{RIDE} attacker.osr.damage_bonus={bonus} choice.ride=2")
    assert bench.play(15, 15, 15, 4, 4).figures["damage"] == max(bench.odds.figures["damage"]) == top
    assert bench.play(15, 15, 2).outcome == "miss"


def test_the_player_is_asked_to_ride_with_the_odds_of_both_answers():
    bench = Bench(RULES, "strike", RIDE)
    with pytest.raises(Undecided, match="×4") as raised:
        bench.play(15, 15, answers=[True])
    stop, ride = (
        odds(bench.rules, "strike", bench.situation, given=(*raised.value.history, yes))
        for yes in (False, True)
    )
    assert (stop.chance(["miss"]), max(stop.figures["damage"])) == (0, 16)
    assert (ride.chance(["miss"]), max(ride.figures["damage"])) == (Fraction(9, 20), 32)


def test_sentries_ride_unasked_and_ranged_weapons_keep_their_dice():
    bench = Bench(RULES, "strike", f"{RIDE} situation.distance=3 situation.side=sentry")
    assert bench.play(15, 15, 3, answers=[]).figures["damage"] == 6


@pytest.mark.parametrize(("hp", "hd", "save", "sides"), [(5, 1, 15, 8), (17, 3, 9, 6), (30, 5, 19, 10)])
def test_the_three_takedowns_agree_with_icepool(hp, hd, save, sides):
    def knock(damage):
        if damage >= hp:
            return "dead"
        saved = d20 + 2 * (damage < hd) - 2 * (damage > hd) >= save
        return saved.if_else("hurt", (d100 * (hp - damage) <= 100 * damage).if_else("unconscious", "stunned"))

    def cut(damage):
        bleeds = (d(3) @ d(sides) + 3 * damage >= hp).if_else("bleeds-out", "flees")
        saved = d20 + 2 * (damage < hd) >= save
        return saved.if_else("dead" if damage >= hp else "hurt", "dead" if 3 * damage >= hp else bleeds)

    choke = (d20.highest(3) >= save).if_else("broke-free", (d20 - d6 >= save).if_else("unconscious", "dead"))
    settings = f"target.osr.hp={hp} target.osr.hd={hd} target.osr.con=0 target.osr.save={save}"
    settings += f" weapon.damage=d{sides}"
    for action, to_hit, then in [
        ("knockout", 2, d(sides).map(knock)),
        ("choke", -2, choke),
        ("cut-throat", -4, d(sides).map(cut)),
    ]:
        die = (d20 + to_hit >= 10).if_else(then, "miss")
        expected = {name: Fraction(ways, die.denominator()) for name, ways in die.items()}
        assert Bench(RULES, action, settings).odds.outcomes == expected
