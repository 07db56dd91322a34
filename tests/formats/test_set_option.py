import random

import pytest

from footpad.errors import FootpadError
from footpad.formats.creature.creatures import load_creature
from footpad.formats.options.overrides import Overrides
from footpad.formats.options.settings import parse_settings, parse_sweep
from footpad.formats.ruleset.question import pose
from footpad.formats.ruleset.rulesets import load_ruleset, shipped_rulesets
from footpad.rules.core.odds import odds

VALUES = [
    "0", "1", "-1", "3", "40", "-40", "10000000000", "1.5", "nan", "true", "False", "", "x", "[]",
    "[1]", "[[]]", "{}",
    '["blade"]', "{a=1}", "2d6", "1d4-9", "1979-05-27", "large", "\x00", "1\nb=2", '"',
]  # fmt: skip


def test_a_value_is_toml_or_else_text():
    settings = parse_settings(
        ["Target.OSR.hp = 28", "weapon.damage=1d4", 'weapon.traits=["blunt"]', "choice.ride=2"]
    )
    assert (settings.target, settings.choice) == ({"osr.hp": 28}, {"ride": 2})
    assert settings.weapon == {"damage": "1d4", "traits": ["blunt"]}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("5..7", ["5", "6", "7"]),
        ("9..0:4", ["9", "5", "1"]),
        ("1d4, 2d6", ["1d4", "2d6"]),
        ('[],["a","b"]', ["[]", '["a","b"]']),
    ],
)
def test_a_sweep_is_a_span_or_a_list(text, values):
    assert parse_sweep(f"target.key={text}") == ("target.key", values)


@pytest.mark.parametrize("name", shipped_rulesets())
def test_any_setting_gives_whole_odds_or_a_plain_refusal(name):
    chance, rules, thief = random.Random(name), load_ruleset(name), load_creature("thief")
    keys = [
        f"rules.{owner}.{key}" for owner, each in rules.resolvers().items() for key in type(each).model_fields
    ]
    section = rules.takedown.section
    keys += [
        f"{who}.{section}.{key}"
        for who in ("attacker", "target")
        for key in getattr(thief, section).model_dump()
    ]
    keys += [f"weapon.{key}" for key in thief.weapons[0].model_dump()]
    keys += [
        "target.traits",
        "target.osr",
        "target.name.x.y",
        "target.weapon.9.name",
        "rules.name.x",
        "rules.stones",
    ]
    keys += [
        "situation.distance",
        "situation.state",
        "situation.wounds",
        "choice.ride",
        "choice.stones",
        "x.y",
        "",
    ]
    answered = 0
    for _ in range(400):
        words = (f"{chance.choice(keys)}={chance.choice(VALUES)}",)
        action = chance.choice(["sneak", *(action.name for action in rules.actions)])
        try:
            changed = load_ruleset(name, Overrides(settings=words))
            exact = odds(changed, action, pose(changed, action, thief, thief, None, parse_settings(words)))
        except FootpadError:
            continue
        answered += 1
        assert sum(exact.outcomes.values()) == 1, words
    assert answered > 20
