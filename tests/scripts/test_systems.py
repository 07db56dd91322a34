"""The six systems that ship as rule files, against icepool and sums done by hand."""

from dataclasses import replace
from fractions import Fraction as F

import icepool
import pytest

from footpad.bots.styles import Cautious
from footpad.formats.creature.creatures import creature_from_table, load_creature, shipped_creatures
from footpad.formats.level.levels import load_level
from footpad.formats.options.overrides import Overrides
from footpad.formats.ruleset.rulesets import load_ruleset, shipped_rulesets
from footpad.planning.solver import solve
from footpad.rules.core.creature import UNARMED
from footpad.rules.core.memory import Recollection
from footpad.rules.core.odds import odds
from footpad.rules.core.situation import Situation
from footpad.rules.systems import RULE_FILES
from footpad.sim.game import Game

THIEF, GUARD = load_creature("thief"), load_creature("guard")  # Stealth +6 and Perception +2.


def housed(**house):
    return creature_from_table({"name": "Someone", "srd5": {"hp": 5}, "house": house})


def chances(rules, action="sneak", attacker=THIEF, target=GUARD, **facts):
    situation = replace(Situation(attacker, target, UNARMED, light="bright", trigger="approach"), **facts)
    return odds(load_ruleset(rules), action, situation).outcomes


def as_fractions(die):
    return {outcome: F(ways, die.denominator()) for outcome, ways in die.items()}


def test_hidden_until_found():
    def unnoticed(**facts):
        return chances("hidden-until-found", **facts).get("unnoticed", 0)

    def standing(total):
        return Recollection(attacker=(("rolled", True), ("stealth", total)))

    assert unnoticed() == F(14, 20)
    assert unnoticed(trigger="glimpse", light="dim") == F(19, 20)
    assert (unnoticed(memory=standing(12)), unnoticed(memory=standing(13))) == (0, 1)
    assert unnoticed(memory=standing(13), mood="searching") == F(10, 20)


def test_hide_action():
    hiding = Recollection(attacker=(("hiding", 15),))
    assert chances("hide-action") == {"noticed": 1}
    assert chances("hide-action", "hide") == {"hidden": F(12, 20), "exposed": F(8, 20)}
    assert chances("hide-action", "hide", in_cone=True, light="dark")["hidden"] == F(12, 20)
    assert chances("hide-action", memory=hiding) == {"unnoticed": 1}
    assert chances("hide-action", memory=hiding, target=load_creature("hound")) == {"noticed": 1}
    assert chances("hide-action", memory=hiding, mood="searching")["noticed"] == F(8, 20)


@pytest.mark.parametrize(
    ("perception", "facts", "faces"),
    [
        (2, {}, {"seen": 2, "located": 9, "unnoticed": 9}),
        (2, {"cover": "half"}, {"seen": 1, "located": 8, "unnoticed": 11}),
        (2, {"cover": "three-quarters"}, {"seen": 1, "located": 6, "unnoticed": 13}),
        (2, {"light": "dark"}, {"located": 11, "unnoticed": 9}),
        (15, {}, {"seen": 15, "located": 4, "unnoticed": 1}),
        (-15, {}, {"located": 1, "unnoticed": 19}),
    ],
)
def test_degrees_of_stealth(perception, facts, faces):
    found = chances("degrees-of-stealth", "sneak", housed(), housed(perception_modifier=perception), **facts)
    assert found == {outcome: F(count, 20) for outcome, count in faces.items()}


@pytest.mark.parametrize("prowl", [0, 1, 2, 4])
@pytest.mark.parametrize("clock", range(5))
def test_alert_clock(prowl, clock):
    best = icepool.d6.highest(prowl) if prowl else icepool.d6.lowest(2)
    after = clock + best.map({1: 2, 2: 2, 3: 2, 4: 1, 5: 1, 6: 0})
    found = chances("alert-clock", "sneak", housed(prowl=prowl), memory=Recollection((("clock", clock),)))
    assert found == as_fractions((after >= 4).if_else("noticed", "unnoticed"))


@pytest.mark.parametrize(
    ("facts", "watch"),
    [
        ({}, (2, 8, 40)),
        ({"trigger": "glimpse"}, (4, 17, 85)),
        ({"trigger": "glimpse", "light": "dim"}, (2, 9, 43)),
    ],
)
def test_percentile(facts, watch):
    """Each triple is the highest roll that is critical, special and a success."""

    def winner(mine, theirs):
        ours, sentrys = sum(mine <= top for top in (4, 14, 70)), sum(theirs <= top for top in watch)
        return "noticed" if sentrys and (sentrys, theirs) >= (ours, mine) else "unnoticed"

    found = chances("percentile", "sneak", housed(stealth=70), housed(spot=85, listen=40), **facts)
    assert found == as_fractions(icepool.map(winner, icepool.d100, icepool.d100))


@pytest.mark.parametrize(("mine", "theirs"), [(12, 8), (1, 1), (3, 9)])
@pytest.mark.parametrize(("suspicion", "least_lead"), [(0, -1), (1, 1)])
def test_opposed_pools(mine, theirs, suspicion, least_lead):
    hit = icepool.Die([0, 0, 0, 0, 1, 1])
    passes = mine @ hit - (theirs + suspicion) @ hit >= least_lead
    cast, memory = (housed(sneak_dice=mine), housed(spot_dice=theirs)), (("suspicion", suspicion),)
    found = chances("opposed-pools", "sneak", *cast, memory=Recollection(target=memory))
    assert found == as_fractions(passes.if_else("unnoticed", "noticed"))


def test_no_two_systems_read_one_stat():
    """A Spot of 95% must not become 95 dice."""
    keys = [key for name in RULE_FILES for key in load_ruleset(name).stats(GUARD)]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("name", shipped_rulesets())
def test_any_creature_sneaks_and_watches_under_every_ruleset(name):
    rules = load_ruleset(name)
    sections = {"srd5": {"hp": 7}, "osr": {"hp": 7}, "murpg": {"health": 2}}
    plain = [creature_from_table({"name": key, key: table}) for key, table in sections.items()]
    for creature in (*map(load_creature, shipped_creatures()), *plain):
        rules.require(creature)
        for attacker, target in ((creature, GUARD), (THIEF, creature)):
            situation = Situation(attacker, target, (*attacker.weapons, UNARMED)[0])
            assert sum(odds(rules, "sneak", situation).outcomes.values()) == 1
            for action in rules.actions:
                if rules.refusal(action.name, armed := rules.arm(action.name, situation)) is None:
                    assert sum(odds(rules, action.name, armed).outcomes.values()) == 1


def pool_pass(theirs):
    hit = icepool.Die([0, 0, 0, 0, 1, 1])
    return (10 @ hit - theirs @ hit >= -1).probability(True)


@pytest.mark.parametrize(
    ("name", "chance", "usual"),
    [
        ("long-gallery", F(7, 10), F(7, 10) ** 5),
        ("kennels", F(11, 20), F(7, 10) ** 2 * F(11, 20)),
        ("night-market", F(17, 20) * F(15, 20), F(19, 20) * F(17, 20)),
        (
            "clockmaker",
            (3 @ icepool.Die({0: 11, 1: 16, 2: 9}) < 4).probability(True),
            F(3, 5) ** 2 * F(4, 5) ** 2,
        ),
        ("almshouse", F(4301, 5000) * F(1143, 1250), F(19, 20) ** 2),
        (
            "customs-shed",
            (pool_pass(6) * pool_pass(8)) ** 3,
            (F(19, 20) * F(17, 20)) ** 2 * F(7, 10) * F(3, 5),
        ),
    ],
)
def test_each_systems_level_has_the_chances_that_its_page_gives(name, chance, usual):
    assert solve(Game(load_level(name))).chance == chance
    assert solve(Game(load_level(name, Overrides("silent-takedown")))).chance == usual


def first_check_or_action(level):
    game, bot = Game(load_level(level, Overrides("hide-action"))), Cautious(0)
    bot.begin(game)
    while game.result == "playing":
        for event in game.step(bot.move(game)):
            if type(event).__name__ in ("Acted", "Checked"):
                return type(event).__name__
    return None


def test_the_cautious_bot_hides_before_a_check_and_not_for_nothing():
    assert first_check_or_action("kennels") == "Acted"
    assert first_check_or_action("01-cones") is None
