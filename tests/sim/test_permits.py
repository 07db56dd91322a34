"""Answers that are kept under only the facts that a rule read are those that the rule would give afresh."""

import random
from dataclasses import fields, replace
from itertools import groupby

import pytest

from footpad.formats.level.levels import load_level
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.resolver import Action
from footpad.rules.core.situation import Situation, with_weapon
from footpad.rules.systems.fifth_edition.silent_takedown import SilentTakedown
from footpad.sim.actions.facts import Meeting
from footpad.sim.actions.permits import permitted
from footpad.sim.actions.situations import ACTION_FACTS, for_action
from footpad.sim.game import Game
from footpad.space.cells import DIRECTIONS
from scenes import game, play, sentry

FIXED = {"weapon", "trigger", "entrance", "others", "choices"}
LEVELS = ["masquerade", "08-stealth-as-combat", "07-sentry-removal", "12-single-file", "long-gallery"]


def meetings(name):
    """The player and each living sentry, through games of rough play."""
    level, pick = load_level(name), random.Random(0)
    scene, blows = Game(level), [action.name for action in level.rules.actions]
    for turn in range(120):
        if scene.result != "playing":
            scene = Game(level, turn)
        play(scene, pick.choice([*DIRECTIONS, *["e", "se"] * 3, *blows]))
        yield from ((scene, each) for each in scene.state.sentries if not (each.dead or each.away))


def test_every_field_of_a_situation_can_be_had_alone():
    assert {each.name for each in fields(Situation)} - FIXED == ACTION_FACTS.keys() - {"bystander"}


@pytest.mark.parametrize("name", LEVELS)
def test_a_fact_alone_is_what_the_whole_situation_has(name):
    names = ACTION_FACTS.keys() - {"bystander"}
    for scene, target in meetings(name):
        meeting = Meeting.as_it_stands(scene, scene.state.player, target)
        whole = for_action(scene, scene.state.player, target)
        assert {n: ACTION_FACTS[n](meeting) for n in names} == {n: getattr(whole, n) for n in names}


@pytest.mark.parametrize("name", LEVELS)
def test_kept_answers_are_the_rules_own(name):
    for scene, target in meetings(name):
        names, player = tuple(action.name for action in scene.rules.actions), scene.state.player
        whole = for_action(scene, player, target)
        armed = [with_weapon(whole, weapon) for weapon in whole.attacker.weapons]
        wanted = [n for n in names if any(scene.rules.refusal(n, each) is None for each in armed)]
        assert permitted(scene, player, target, names) == wanted


def test_a_bystander_in_the_cone_meets_an_unsuspecting_target():
    for facing, awareness in (("w", "unsuspecting"), ("e", "unaware")):
        scene = game("@1.>", facing, disguised=True)
        meeting = Meeting.as_it_stands(scene, scene.state.player, sentry(scene))
        assert ACTION_FACTS["awareness"](meeting) == awareness


def test_a_rule_may_copy_its_situation_and_is_asked_once_for_each_set_of_facts():
    asked = []

    class Fussy(SilentTakedown):
        actions = (Action("bow", "Only from a crouch.", "other", "self"),)

        def refusal(self, action, situation):
            asked.append(situation.stance)
            if situation.stance == "run":
                return "too fast" if replace(situation, spent=1).distance == 1 else None
            return None if situation.stance == "crouch" else "stand lower"

    scene = game("@1.>", "e")
    scene.rules = replace(load_ruleset("silent-takedown"), stealth=Fussy())
    answers = []
    for stance, facing in zip(["walk", "crouch", "run", "walk", "crouch"], "eeenn", strict=True):
        scene.state.player.stance, sentry(scene).facing = stance, facing
        answers.append(permitted(scene, scene.state.player, sentry(scene), ("bow",)))
    assert answers == [[], ["bow"], [], [], ["bow"]]
    assert [stance for stance, _ in groupby(asked)] == ["walk", "crouch", "run"]


@pytest.mark.parametrize(
    ("drawing", "facing", "in_cone"),
    [
        ("@.\n.1", "e", True),
        ("@.\n.1", "n", False),
        ("@.1", "e", True),
        ("@#1", "e", False),
        ("@...........1", "e", True),
        ("@............1", "e", False),
    ],
)
def test_a_sentry_is_in_the_players_cone_within_twelve_cells_ahead(drawing, facing, in_cone):
    scene = game(drawing, "s")
    scene.state.player.facing = facing
    assert for_action(scene, sentry(scene), scene.state.player).in_cone == in_cone
