"""What scripts mean."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import icepool
import pytest

from footpad.dice.exact import branches
from footpad.dice.expression import parse
from footpad.dice.seeded import SeededDice
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.plugin import Bleed, Damage, Fight, Inflict, Kill, Later, Noise, Notice, SetState
from footpad.rules.core.odds import odds
from scripts.random_scripts import MEMORY, as_python_has_it, random_script
from scripts.scripted import GUARD, SNEAK, TEXTBOOK, outcomes, roll_by_roll, rules


def summed(found):
    endings = Counter()
    for result, chance in found:
        after = TEXTBOOK.after(result.effects)
        damages = tuple(effect.amount for effect in result.effects if isinstance(effect, Damage))
        memory = after.recall("clock", 1, on="level"), after.recall("heat", 0, on="attacker")
        endings[result.outcome, *memory, damages] += chance
    return endings


@pytest.mark.parametrize("seed", range(60))
def test_a_random_script_means_what_it_does_in_python_both_in_play_and_in_the_odds(seed):
    script = random_script(seed)
    ruleset, expected = rules(script, memory=MEMORY, parameters={"size": 2}), as_python_has_it(script)

    def rule(dice):
        return ruleset.sneak(TEXTBOOK, dice)

    assert summed(branches(rule)) == expected, script
    assert summed(branches(roll_by_roll(rule))) == expected, script


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("attacker.srd5.stealth + target.srd5.perception", 5),
        ("[attacker.prowl, target.prowl, target.house.prowl][1]", 2),
        ("attacker.prowl + attacker.house.prowl", 6),
        ("target.eyes", 7),
        ("ATTACKER.Srd5.HP", 9),
        ('"Helmet" in target.traits and "helmet" not in attacker.traits', 1),
        ('light == "DIM" and cover in ["none", "half"] and entrance is None and hidden == true', 1),
        ("distance", 3),
        ("len(party) + 10 * len(sentries) + 100 * others", 12),
        ("party[1].name + party[0].name", "guardsneak"),
        ("party[0] == attacker and sentries[0] == target", 1),
        ("target.size + weapon.damage + doubled(weapon.damage)", "medium1d42d4"),
        ("target.size_number + target.senses.darkvision", 2),
        ("-7 // 2 * 10 + -7 % 2", -39),
        ("max([3, 9, 4]) + min(range(2, 5))", 11),
    ],
)
def test_names_and_operators(expression, value):
    stats = {"prowl": 2, "eyes": "5 + creature.srd5.perception"}
    found = outcomes(rules(f'v = {expression}\nreturn f"{{v}}"', stats=stats), distance=2.2, party=(GUARD,))
    assert found == {str(value): 1}


def test_six_characters_against_a_pool_of_eight_dice():
    script = """
    spot = roll("Spot", "8d6>=5")
    passed = 0
    for member in party:
        passed += roll(f"{member.name}'s Sneak", "12d6>=5") > spot
    return "unnoticed" if 2 * passed >= len(party) else "noticed"
    """
    hit = icepool.d6 >= 5
    expected = (8 @ hit).map(lambda spot: 6 @ (12 @ hit > spot) >= 3).probability(True)
    assert outcomes(rules(script), party=(SNEAK,) * 5)["unnoticed"] == expected


def test_rolls_that_are_all_made_first_still_merge():
    rolls = "".join(f'r{n} = roll("R", "d100")\n' for n in range(8))
    counts = "".join(f"n += r{n} <= 25\n" for n in range(8))
    assert outcomes(rules(f'{rolls}n = 0\n{counts}return f"{{n}}"'))["8"] == Fraction(1, 4**8)


def test_the_log_shows_each_roll_in_the_order_written():
    script = """
    best = roll("Prowl", "3d6kh1", 1)
    other = roll("Other", "d4")
    note(f"other was {other}")
    return "unnoticed" if check("Nerve", "d20", 2, at_least=best, against="doubt", advantage=True) else "no"
    """
    dice = SeededDice(0, forced=[2, 5, 3, 4, 1, 9])
    assert rules(script).sneak(TEXTBOOK, dice).outcome == "unnoticed"
    assert [roll.label for roll in dice.rolls] == ["Prowl", "Other", "other was 4", "Nerve"]
    assert dice.rolls[0].total == 6
    assert dice.rolls[-1].text == "Nerve 9 + 2 = 11 reaches doubt 6 (advantage: dropped 1, forced)"


@pytest.mark.parametrize(
    ("lines", "effects"),
    [
        ("pass", (Notice("alarm"),)),
        ("level.clock = 3", (SetState(3, key="clock", on="level"), Notice("alarm"))),
        ("noise(4, at='attacker')", (Noise(4, "attacker"), Notice("alarm"))),
        ("notice('Look')", (Notice("look"),)),
        ("fight('target'); inflict('stunned', '1d4')", (Fight("target"), Inflict("stunned", parse("1d4")))),
        ("fight(); later(2, kill(), bleed('d4', 1))", (Fight(), Later(2, (Kill(), Bleed(parse("d4"), 1))))),
    ],
)
def test_effects_and_the_usual_notice_of_a_failure(lines, effects):
    ruleset = rules(f"{lines}\nreturn 'Noticed'", memory=MEMORY)
    assert ruleset.sneak(TEXTBOOK, SeededDice(0)).effects == effects


def test_an_action_reads_what_the_check_before_it_wrote():
    action = {"needs_check": True, "reach": "2 + 2", "resolve": "return f'{level.clock + attacker.heat}'"}
    script = "level.clock += roll('R', 'd2')\nattacker.heat = 10\nreturn 'unnoticed'"
    ruleset = rules(script, memory=MEMORY, actions={"poke": action})
    assert outcomes(ruleset, "poke", distance=4) == {"12": Fraction(1, 2), "13": Fraction(1, 2)}
    assert "out of range" in ruleset.refusal("poke", replace(TEXTBOOK, distance=5))


def test_a_parameter_may_have_any_name_and_hides_the_games():
    parameters = {"reach": 2, "state": True, "cover": {"value": "Thin", "options": ["thin", "thick"]}}
    ruleset = rules('return f"{reach} {state} {cover}"', parameters=parameters)
    changed = ruleset.changed(settings={"mine.reach": 5, "mine.cover": "THICK"})
    assert [*outcomes(ruleset), *outcomes(changed)] == ["2 1 thin", "5 1 thick"]
    assert load_ruleset(changed.as_table()) == changed != ruleset


def test_damage_and_a_kill_are_figures():
    stab = "if check('Hit', 'd2', above=1):\n    kill()\n    return 'dead'\ndamage(3)\nreturn 'hurt'"
    mine = {"hit_points": "creature.srd5.hp", "actions": {"stab": {"resolve": stab}}}
    ruleset = load_ruleset({"extends": "silent-takedown", "takedown": "mine", "define": {"mine": mine}})
    found = odds(ruleset, "stab", replace(TEXTBOOK, wounds=4))
    assert found.figures == {"damage": {3: Fraction(1, 2), 7: Fraction(1, 2)}}


@pytest.mark.parametrize(
    ("better", "worse", "twos"), [(True, False, 3), (False, True, 1), (True, True, 2), (False, False, 2)]
)
@pytest.mark.parametrize("throw", ["roll('A', 'd2', {}) == 2", "check('A', 'd2', at_least=2, {})"])
def test_advantage_and_disadvantage_cancel(throw, better, worse, twos):
    passes = throw.format(f"advantage={better}, disadvantage={worse}")
    found = outcomes(rules(f"return 'unnoticed' if {passes} else 'noticed'"))
    assert found["unnoticed"] == Fraction(twos, 4)


def test_damage_below_zero_heals_nobody():
    ruleset = rules("damage(roll('A', 'd4', -3))\nreturn 'unnoticed'")
    assert odds(ruleset, "sneak", TEXTBOOK).figures["damage"] == {0: Fraction(3, 4), 1: Fraction(1, 4)}
