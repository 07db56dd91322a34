from dataclasses import replace

import pytest

from footpad.formats.creature.creatures import change_creature, load_creature
from footpad.rules.core.effects import Damage, Fight, OnOther, Spend
from footpad.rules.systems.marvel.sneak_attack import SneakAttack
from rules.rules_bench import Bench

RULES = "sneak-attack"
PLAIN = "attacker.murpg.close=4 attacker.murpg.ranged=4 attacker.murpg.sneak=5"
PLAIN += " weapon.stones=0 target.murpg.defense=1"
QUICK = "attacker.murpg.agility=3 attacker.murpg.speed=3 attacker.murpg.initiative=3 situation.opening=true"
ALL = "improved,enhanced,superior"


@pytest.mark.parametrize(
    ("facts", "stones"),
    [
        ({"light": "bright"}, 1),
        ({}, 2),
        ({"cover": "half"}, 2),
        ({"light": "dark", "cover": "half"}, 3),
        ({"cover": "three-quarters", "floor": "noisy"}, 2),
    ],
)
def test_stealth_stones_must_exceed_notice(facts, stones):
    for notice, outcome in ((stones - 1, "unnoticed"), (stones, "noticed")):
        assert Bench(RULES, "sneak", f"target.murpg.notice={notice}", **facts).play().outcome == outcome


def test_published_example_of_critical_6_and_a_roll_of_5():
    bench = Bench(RULES, "attack", "attacker.murpg.critical=6")
    assert bench.play(5).figures["attack"] == bench.play(7).figures["attack"] + 6


def test_published_example_of_the_snipers_18_stones_raised_to_20():
    shot = "situation.distance=20"
    assert Bench(RULES, "attack", shot, attacker="sniper").play().figures["attack"] == 20
    tame = f"{shot} attacker.murpg.sneak_options=ranged"
    assert Bench(RULES, "attack", tame, attacker="sniper").play().figures["attack"] == 18


@pytest.mark.parametrize(
    ("options", "settings", "stones"),
    [
        ("[]", "", 9),
        ("[]", "situation.awareness=unsuspecting", 4),
        ("improved", "situation.awareness=unsuspecting", 9),
        ("improved", "situation.awareness=hampered", 4),
        ("improved,enhanced", "situation.awareness=hampered", 9),
        (ALL, "situation.awareness=ready", 7),
        (ALL, "situation.awareness=ready choice.feint=0", 4),
        (ALL, "situation.awareness=ready attacker.murpg.sneak=1", 4),
        (ALL, "situation.awareness=ready target.murpg.intelligence=4", 4),
        ("lightning", f"situation.awareness=ready {QUICK} weapon.traits=ranged", 9),
        ("lightning", f"situation.awareness=ready {QUICK} situation.distance=2", 4),
        ("lightning", f"situation.awareness=ready {QUICK} target.murpg.speed=3", 4),
        ("[]", "weapon.traits=ranged", 4),
        ("ranged", "situation.distance=6", 9),
        ("ranged", "situation.distance=7", 3),
        ("ranged-far", "situation.distance=12", 8),
        ("ranged", "weapon.traits=power", 4),
        ("power-far", "weapon.traits=power weapon.range=3 situation.distance=5", 8),
        ("[]", "choice.stones=1", 6),
        ("[]", "situation.spent=4", 7),
    ],
)
def test_when_a_sneak_attack_applies(options, settings, stones):
    bench = Bench(RULES, "attack", f"{PLAIN} attacker.murpg.sneak_options={options} {settings}")
    assert bench.play().figures["attack"] == stones


@pytest.mark.parametrize(
    ("options", "multiplier", "damage"),
    [
        ("vicious", 1, 16),
        ("vicious", 2, 20),
        ("vicious", 3, 24),
        ("lethal", 2, 24),
        ("lethal", 3, 36),
        ("vicious,lethal", 2, 24),
    ],
)
def test_a_multiplier_rises_or_adds_stones_and_never_falls(options, multiplier, damage):
    bench = Bench(
        RULES, "attack", f"{PLAIN} attacker.murpg.sneak_options={options} weapon.multiplier={multiplier}"
    )
    assert bench.play().figures["damage"] == damage


def test_a_blocked_attack_rolls_no_critical_but_is_paid_for():
    result = Bench(RULES, "attack", "attacker.murpg.critical=20 target.murpg.defense=3").play()
    assert (result.outcome, result.effects) == ("blocked", (Spend(2), Fight()))


def test_a_split_attack_rolls_one_die_and_shares_out_every_stone():
    bench = Bench(RULES, "attack", f"{PLAIN} attacker.murpg.critical=4 target.murpg.health=9")
    others = (replace(bench.situation, awareness="ready"),) * 2
    bench.situation = replace(bench.situation, others=others, choices={"split-2": 2})
    # The main target gets 2 + 3 sneak + 2 critical; the ready one 2 + 2 critical. Defense is 1.
    assert bench.play(4).effects == (Spend(4), Damage(2), Fight(), OnOther(1, (Damage(1), Fight())))
    bench.situation = replace(bench.situation, choices={"split-1": 3, "split-2": 2})
    assert "only 4 stones" in bench.refusal


def test_the_attacker_shares_out_the_sneak_and_critical_stones():
    bench = Bench(RULES, "attack", f"{PLAIN} attacker.murpg.critical=4 target.murpg.health=9")
    whole = replace(bench.situation, others=(bench.situation,) * 2)

    def offered(**choices):
        bench.situation = replace(whole, choices={key.replace("_", "-"): n for key, n in choices.items()})
        return {
            each.name: (each.most, each.default) for each in bench.rules.choices("attack", bench.situation)
        }

    assert "critical-1" not in offered()
    assert (offered(split_1=2)["critical-1"], offered(split_1=2)["sneak-1"]) == ((4, 2), (5, 2))
    offered(split_1=2, sneak_1=5, critical_1=4)
    # The main target gets 2 stones, and the other 2 + 5 + 4. Defense is 1, and 3 damage is 1 health.
    assert bench.play(4).effects == (Spend(4), Damage(1), Fight(), OnOther(0, (Damage(4), Fight())))
    assert offered(split_1=1, split_2=1, critical_1=4)["critical-2"] == (4, 0)
    offered(split_1=1, split_2=1, critical_1=4, critical_2=1)
    assert "only 4 critical stones" in bench.refusal


def test_cost_levels():
    assert SneakAttack().costs(load_creature("sniper")) == {"sneak-attack": 5 + 1 + 2}
    changes = {
        "murpg.sneak_options": f"{ALL},lightning,ranged,ranged-far,power,lethal",
        "traits": "no-vitals",
    }
    assert SneakAttack().costs(change_creature(load_creature("assassin"), changes)) == {
        "sneak-attack": 5 + 4 + 2 + 1 + 4,
        "critical-hit": 6 + 2 + 2,
        "critical-immunity": 3,
    }
