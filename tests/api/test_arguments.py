"""Every argument either works or raises FootpadError."""

import math
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import footpad
from footpad import FootpadError, Game, generate_level, load_level, load_rules, odds, solve
from footpad.envs import FootpadEnv, parallel_env, policy_bot, policy_brain

YARD = 'map = "@...>\\n....."\nsentry = [{route = [[2, 1]], facing = "s"}]'
ODD_VALUES = [
    *(None, True, 0, -1, 1.5, math.inf, math.nan, 10**5000, 1j, Fraction(1), np.int64(1)),
    *("", "x", "a\0b", "\ud800", "x" * 5000, b"x", Path("x")),
    *([], ["x"], [1], [None], {}, {"x": 1}, {1: 2}, {"e"}, np.array([1, 2]), np.array(1), object(), dict),
]
OPTIONS = ("rules", "stealth", "takedown", "settings", "brain")


def playtest(yard, **given):
    return footpad.playtest(**{"levels": yard, "bots": "rusher", "runs": 1} | given)


def started(kind, yard, **given):
    env = kind(**{"level": yard} | given)
    env.reset(seed=0)
    env.step(2 if kind is FootpadEnv else {})
    return env


def by_keyword(name, call, keys):
    return {f"{name}({key})": lambda yard, x, key=key: call(yard, **{key: x}) for key in keys}


ENV_KEYS = ("level", "radius", "rewards", "max_ticks", "render_mode")
CALLS = {
    "load_level": lambda yard, x: load_level(x),
    "load_rules": lambda yard, x: load_rules(x),
    "a setting": lambda yard, x: load_level(yard, settings={"target.osr.hp": x}),
    "render": lambda yard, x: yard.render(x),
    "Game(level)": lambda yard, x: Game(x),
    "Game(seed)": lambda yard, x: Game(yard, x).save_replay("run.replay"),
    **{
        f"Game.{name}": lambda yard, x, name=name: getattr(Game(yard), name)(x)
        for name in ("step", "chance", "odds", "render", "save_replay")
    },
    "odds": lambda yard, x: odds(x),
    "solve": lambda yard, x: solve(x),
    "a sweep": lambda yard, x: playtest(yard, vary={"target.osr.hp": x}),
    "a reward": lambda yard, x: started(FootpadEnv, yard, rewards={"tick": x}),
    "env.step": lambda yard, x: started(FootpadEnv, yard).step(x),
    "env.reset": lambda yard, x: started(FootpadEnv, yard).reset(seed=x),
    "parallel.step": lambda yard, x: started(parallel_env, yard).step(x),
    "parallel.action": lambda yard, x: started(parallel_env, yard).step({"intruder": x}),
    "parallel.reset": lambda yard, x: started(parallel_env, yard).reset(seed=x),
    "parallel.action_space": lambda yard, x: started(parallel_env, yard).action_space(x),
    "parallel_env(bot)": lambda yard, x: started(parallel_env, yard, agents="sentries", bot=x),
    "policy_bot": lambda yard, x: policy_bot("odd-policy", x),
    "policy_brain": lambda yard, x: policy_brain("odd-policy", x),
    **by_keyword("load_level", load_level, OPTIONS),
    **by_keyword("solve", partial(solve, effort=0.01), ("takedowns", "goal", "effort")),
    **by_keyword("playtest", playtest, ("levels", "bots", "runs", "seed", "jobs", "vary")),
    **by_keyword(
        "odds",
        lambda yard, **given: odds("takedown", **given),
        (*OPTIONS, "attacker", "target", "weapon", "with_approach"),
    ),
    **by_keyword(
        "generate_level",
        lambda yard, **given: generate_level(**{"seed": 1, "difficulty": 1} | given),
        ("seed", "size", "difficulty", "rules"),
    ),
    **by_keyword(
        "FootpadEnv",
        lambda yard, **given: started(FootpadEnv, yard, **given),
        (*ENV_KEYS, "own_eyes", "ghost_only"),
    ),
    **by_keyword(
        "parallel_env", lambda yard, **given: started(parallel_env, yard, **given), (*ENV_KEYS, "agents")
    ),
}


@pytest.fixture
def yard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))
    Path("yard.toml").write_text(YARD)
    return load_level("yard.toml")


@pytest.mark.parametrize("name", CALLS)
def test_no_argument_raises_a_raw_error(name, yard):
    for value in ODD_VALUES:
        try:
            CALLS[name](yard, value)
        except FootpadError as error:
            assert str(error)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("Game(seed)", None, "seed should be a whole number"),
        ("load_level(settings)", ["target.osr.hp=3"], "settings should be a dict"),
        ("load_level(brain)", {"name": "wander"}, "brain should be a name"),
        ("playtest(jobs)", 0, "jobs should be at least 1"),
        ("playtest(runs)", -1, "runs should be a whole number of at least 0"),
        ("solve(effort)", math.inf, "effort should be a number"),
        ("a sweep", range(10**9), "limit of 1,000 values"),
        ("FootpadEnv(rewards)", {"lot": 1}, "Did you mean 'loot'"),
    ],
)
def test_a_wrong_argument_is_named(name, value, words, yard):
    with pytest.raises(FootpadError, match=words):
        CALLS[name](yard, value)


def test_a_solutions_moves_can_be_played_and_priced_as_they_are():
    best, game = solve("barracks"), Game("barracks")
    assert game.chance(best.moves) == game.chance(" ".join(best.moves)) == best.chance
    assert game.copy().step(best.moves) == game.copy().step(" ".join(best.moves))


def test_swept_values_keep_their_types_in_rows(yard):
    vary = {
        "target.osr.hp": np.array([3, 30]),
        "target.traits": ["helmet,elite"],
        "target.senses.darkvision": [2.5],
    }
    rows = playtest(yard, vary=vary).rows
    assert [[row[key] for key in vary] for row in rows] == [
        [3, "helmet,elite", 2.5],
        [30, "helmet,elite", 2.5],
    ]


def test_a_level_is_generated_under_loaded_rules(yard):
    rules = load_rules("sentry-removal", stealth="surprise-check", settings={"rules.surprise-check.die": 4})
    Path("made.toml").write_text(generate_level(1, difficulty=1, rules=rules).text)
    assert load_level("made.toml")._level.rules.stealth.die == 4


def test_a_level_is_generated_from_seed_0_if_none_is_given():
    given = {"difficulty": 1, "rules": load_rules()}
    assert generate_level(**given).text == generate_level(0, **given).text
