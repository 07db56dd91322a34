import pytest

from footpad.rules.core.effects import Damage, Fight, Kill, Notice
from rules.rules_bench import Bench

RULES = "silent-takedown"


@pytest.mark.parametrize(
    ("facts", "chance"),
    [
        ({}, "1/2"),  # 11 to 20 beat 10
        ({"trigger": "glimpse"}, "3/4"),
        ({"trigger": "glimpse", "light": "bright"}, "1/2"),
        ({"mood": "searching"}, "19/40"),  # half of the 380 pairs in 400 that are no tie
        ({"mood": "searching", "trigger": "glimpse"}, "513/800"),  # 1 − (1² + … + 20²) / 20³
    ],
)
def test_sneaking_minds_light_and_searching(facts, chance):
    assert Bench(RULES, "sneak", **facts).chance() == chance


def test_a_failed_glimpse_draws_the_sentry_and_a_failed_approach_alarms_it():
    assert Bench(RULES, "sneak", trigger="glimpse").play(1).effects == (Notice("investigate"),)
    assert Bench(RULES, "sneak").play(10).effects == (Notice("alarm"),)


def test_a_takedown_kills_whatever_the_hit_points():
    result = Bench(RULES, "takedown", "target.srd5.hp=500").play(2, 8)
    assert (result.outcome, result.effects) == ("silent-kill", (Kill(),))


def test_falling_short_deals_normal_damage_and_starts_a_fight():
    assert Bench(RULES, "takedown").play(2, 7, 3).effects == (Damage(3), Fight())


@pytest.mark.parametrize("immunity", ["traits=elite", "traits=no-vitals", "size=huge"])
def test_an_immune_target_takes_twice_the_dice_and_the_modifier_once(immunity):
    bench = Bench(RULES, "takedown", f"target.{immunity} target.srd5.hp=50 weapon.damage=1d4+1")
    assert bench.play(15, 15, 3, 4).figures["damage"] == 8


@pytest.mark.parametrize(
    ("facts", "word"),
    [
        ({"hidden": False}, "darkness"),
        ({"sneaked": False}, "sneak check"),
        ({"in_cone": True}, "cone"),
        ({"awareness": "ready"}, "aware"),
        ({"detected": True}, "detected"),
        ({"distance": 2}, "adjacent"),
        ({"cover": "total"}, "total cover"),
    ],
)
def test_a_takedown_says_which_need_is_missing(facts, word):
    assert word in Bench(RULES, "takedown", **facts).refusal


def test_a_sentry_never_kills_outright():
    assert Bench(RULES, "takedown", side="sentry").play(20, 20, 1, 1).outcome == "hurt"
    assert Bench(RULES, "takedown", side="sentry").play(1, 1).outcome == "miss"
    lenient = Bench(RULES, "takedown", "rules.silent-takedown.monster_miss=Damage", side="sentry")
    assert lenient.play(1, 1, 2).outcome == "hurt"


@pytest.mark.parametrize(("cover", "misses"), [("none", "7/20"), ("half", "9/20"), ("three-quarters", "3/5")])
def test_cover_protects_against_a_strike(cover, misses):
    assert Bench(RULES, "strike", cover=cover).chance("miss") == misses


def test_earlier_wounds_count():
    assert Bench(RULES, "strike", wounds=3).play(15, 1).outcome == "dead"
