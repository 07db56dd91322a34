"""The fifth-edition rules as a rule file give the odds that they do in Python."""

import json
import random
from pathlib import Path

import pytest

from footpad.cli.app import main
from footpad.errors import FootpadError
from footpad.rules.core.odds import odds
from rules.rules_bench import Bench

FILE = Path(__file__).with_name("fifth_edition.toml")
CASES = Path(__file__).parents[3] / "shared/cases/odds-5e.json"


def renamed(word):
    return word.replace("passive-perception", "my-perception").replace("silent-takedown", "my-takedown")


@pytest.mark.skipif(not CASES.exists(), reason="the worked cases are not part of the project")
def test_the_worked_cases(capsys):
    for case in json.loads(CASES.read_text()):
        with pytest.raises(SystemExit):
            main([*map(renamed, case["args"]), "--rules", str(FILE), "--json"])
        assert json.loads(capsys.readouterr().out)["outcomes"] == case["expect"]["outcomes"], case["name"]


def answer(ruleset, action, settings):
    bench = Bench(ruleset, action, settings)
    try:
        found = odds(bench.rules, action, bench.situation)
    except FootpadError as error:
        return str(error)
    return found.outcomes, found.figures.get("damage", {0: 1})


@pytest.mark.parametrize("seed", range(40))
def test_random_questions(seed):
    pick = random.Random(seed)
    action = pick.choice(("sneak", "takedown", "takedown", "strike"))
    options = {
        "situation.side": ("player", "player", "sentry"),
        "situation.trigger": ("glimpse", "approach"),
        "situation.mood": ("calm", "searching"),
        "situation.hidden": ("true", "true", "true", "false"),
        "situation.sneaked": ("true", "true", "false"),
        "situation.distance": (1, 1, 2, 4),
        "situation.cover": ("none", "half") if action == "strike" else ("none",),
        "situation.wounds": range(3),
        "rules.silent-takedown.monster_miss": ("miss", "damage"),
        "rules.passive-perception.ties_noticed": ("true", "false"),
        "target.size": ("medium", "huge"),
        "target.traits": ("[]", "elite"),
        "target.srd5.hp": range(3, 15),
        "target.srd5.ac": range(8, 26),
        "attacker.srd5.stealth": range(-2, 9),
        "attacker.srd5.damage_bonus": range(-3, 4),
        "weapon.damage": ("1d4", "2d6+1"),
        "weapon.range": (6,),
    }
    settings = " ".join(f"{key}={pick.choice(values)}" for key, values in options.items())
    assert answer(FILE, action, renamed(settings)) == answer("silent-takedown", action, settings)
