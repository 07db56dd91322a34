"""What every resolver must do, the example plug-in included."""

import pickle
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import get_args, get_type_hints

import pytest

from footpad.dice.exact import branches
from footpad.dice.seeded import SeededDice
from footpad.extensions.loader import load_plugin
from footpad.formats.creature.creatures import load_creature, shipped_creatures
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.creature import UNARMED
from footpad.rules.core.effects import Damage, Effect, Kill, Later
from footpad.rules.core.odds import odds
from footpad.rules.core.registry import SHIPPED, resolver_class
from footpad.rules.core.situation import Situation
from rules.rules_bench import EXAMPLE

STEALTH = ["passive-perception", "ac-check", "surprise-check", "stealth-as-combat", "stones", "two-dice"]
TAKEDOWN = ["silent-takedown", "sentry-removal", "stealth-as-combat", "sneak-attack", "two-dice"]
WORDS = {
    name: (False, True) if kind is bool else get_args(kind)
    for name, kind in get_type_hints(Situation).items()
    if kind is bool or name in ("side", "trigger", "light", "cover", "floor", "awareness", "mood")
}


@pytest.fixture(autouse=True)
def example():
    load_plugin(EXAMPLE)


def pairing(stealth, takedown):
    return load_ruleset({"stealth": stealth, "takedown": takedown})


def situations(seed, count):
    chance = random.Random(seed)
    for _ in range(count):
        attacker, target = (load_creature(chance.choice(shipped_creatures())) for _ in "at")
        facts = {name: chance.choice(WORDS[name]) for name in chance.sample(sorted(WORDS), 4)}
        yield Situation(attacker, target, UNARMED, distance=chance.choice([1, 1, 1, 5]), **facts)


def flatten(effects):
    for effect in effects:
        yield from flatten(effect.effects) if isinstance(effect, Later) else [effect]


@pytest.mark.parametrize(("stealth", "takedown"), list(product(STEALTH, TAKEDOWN)))
def test_every_pairing_gives_whole_odds_that_cover_what_is_played(stealth, takedown):
    rules = pairing(stealth, takedown)
    assert any(action.kind == "attack" for action in rules.actions)
    for seed, bare in enumerate(situations(stealth + takedown, 10)):
        check = rules.sneak(bare, SeededDice(seed))
        assert check.outcome in odds(rules, "sneak", bare).outcomes
        assert (check.outcome == "unnoticed") == (not check.effects)
        for action in rules.actions:
            situation = rules.arm(action.name, bare)
            if rules.refusal(action.name, situation):
                continue
            exact = odds(rules, action.name, situation)
            for chances in (exact.outcomes, *exact.figures.values()):
                assert sum(chances.values()) == 1
                assert all(type(chance) is Fraction and chance > 0 for chance in chances.values())
            result = rules.resolve(action.name, situation, SeededDice(seed))
            assert result == rules.resolve(action.name, situation, SeededDice(seed))
            assert result.outcome in exact.outcomes
            assert all(value in exact.figures[name] for name, value in result.figures.items())
            assert all(isinstance(effect, Effect) for effect in flatten(result.effects))


@pytest.mark.parametrize("takedown", TAKEDOWN[:-1])
def test_the_effects_kill_exactly_when_the_outcome_says_so(takedown):
    rules = pairing("stones", takedown)
    for bare, action in product(situations(takedown, 12), rules.actions):
        hit_points = rules.takedown.hit_points(bare.target)
        situation = rules.arm(action.name, replace(bare, wounds=hit_points // 3))
        if rules.refusal(action.name, situation):
            continue
        for result, _ in branches(lambda dice, a=action, s=situation: rules.resolve(a.name, s, dice)):
            effects = list(flatten(result.effects))
            lost = situation.wounds + sum(effect.amount for effect in effects if isinstance(effect, Damage))
            fatal = result.outcome in ("dead", "down", "silent-kill", "bleeds-out")
            assert (Kill() in effects or lost >= hit_points) == fatal


@pytest.mark.parametrize(
    ("stealth", "takedown"),
    list(zip(STEALTH, [*TAKEDOWN[:2], "silent-takedown", *TAKEDOWN[2:]], strict=True)),
)
def test_seeded_play_matches_the_odds(stealth, takedown):
    rules, runs = pairing(stealth, takedown), 600
    bare = Situation(load_creature("thief"), load_creature("veteran"), UNARMED)
    for action in ["sneak", *(action.name for action in rules.actions if action.kind != "other")]:
        situation, dice = bare if action == "sneak" else rules.arm(action, bare), SeededDice(1)
        played = Counter(
            (
                rules.sneak(situation, dice) if action == "sneak" else rules.resolve(action, situation, dice)
            ).outcome
            for _ in range(runs)
        )
        exact = odds(rules, action, situation).outcomes
        assert played.keys() <= exact.keys()
        for outcome, chance in exact.items():
            assert abs(played[outcome] - runs * chance) <= 4 * (runs * chance * (1 - chance)) ** 0.5 + 1


@pytest.mark.parametrize("name", [*SHIPPED, "two-dice"])
def test_every_parameter_is_explained_and_marked(name):
    for field in resolver_class(name).model_fields.values():
        assert field.description
        assert field.json_schema_extra["origin"] in ("published", "ruling")


@pytest.mark.parametrize("takedown", TAKEDOWN)
def test_every_system_can_run_a_fight_and_travel_to_a_worker(takedown):
    rules, dice = pairing("two-dice", takedown), SeededDice(0)
    assert pickle.loads(pickle.dumps(rules)) == rules == load_ruleset(rules.as_table())
    for creature in map(load_creature, shipped_creatures()):
        rules.require(creature)
        assert rules.takedown.hit_points(creature) > 0
        assert type(rules.takedown.initiative(creature, dice)) is int
        assert type(rules.takedown.breaks(creature, dice)) is bool
