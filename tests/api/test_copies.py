"""Public objects pickle and copy into independent ones."""

import copy
import pickle
import subprocess
import sys

import cloudpickle
import numpy as np
import pytest

import footpad
from footpad.envs import FootpadEnv, parallel_env, policy_bot, policy_brain
from footpad.plugin import Guard

COPIERS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda thing: pickle.loads(pickle.dumps(thing)),
    "cloudpickle": lambda thing: pickle.loads(cloudpickle.dumps(thing)),
}
WAITS = "wait " * 12


@pytest.fixture(params=COPIERS)
def twin_of(request):
    return COPIERS[request.param]


def stand(observation, mask):
    return 0


def test_a_level_is_copied_after_it_has_been_drawn(twin_of):
    level = footpad.load_level("barracks", brain="staleness+team")
    picture = level.render(8)
    assert np.array_equal(twin_of(level).render(8), picture)
    assert footpad.Game(twin_of(level)).step(WAITS) == footpad.Game(level).step(WAITS)


def test_a_pickle_leaves_the_caches_behind():
    level = footpad.load_level("barracks")
    size = len(pickle.dumps(level))
    level.render(8), footpad.solve(level)
    assert len(pickle.dumps(level)) < 1.5 * size


def test_rules_and_answers_are_copied(twin_of):
    rules = footpad.load_rules("sentry-removal", settings={"rules.sentry-removal.double_dice": True})
    answer = footpad.odds("strike", rules=rules)
    assert footpad.odds("strike", rules=twin_of(rules)) == answer == twin_of(answer)


@pytest.mark.parametrize("brain", ["route", "cyclic+occupancy", "staleness+team", "stalker", "standing"])
def test_a_copied_game_goes_on_alike_and_apart(brain, twin_of):
    policy_brain("standing", stand)
    game = footpad.Game(footpad.load_level("barracks", brain=brain), 3)
    game.step("throw:e wait wait"), game.render(8), game.legal_moves()
    twin, ticks, sentries = twin_of(game), game.ticks, game.sentries
    events = twin.step(WAITS)
    assert (game.ticks, game.sentries) == (ticks, sentries)
    assert game.step(WAITS) == events


def test_a_copied_environment_goes_on_alike_and_apart(twin_of):
    env = FootpadEnv("barracks", brain="staleness+team", render_mode="rgb_array")
    env.reset(seed=1), env.step(2), env.render()
    twin = twin_of(env)
    ahead = [twin.step(2) for _ in range(5)] + [twin.reset()]
    np.testing.assert_equal([env.step(2) for _ in range(5)] + [env.reset()], ahead)


@pytest.mark.parametrize("bot", ["cautious", "assassin", "solver", "random", "standing"])
def test_a_copied_parallel_environment_goes_on_alike_and_apart(bot, twin_of):
    policy_bot("standing", stand)
    env = parallel_env("barracks", agents="sentries", bot=bot, render_mode="rgb_array")
    env.reset(seed=1), env.step({}), env.render()
    twin = twin_of(env)
    ahead = [twin.step({}) for _ in range(5)]
    np.testing.assert_equal([env.step({}) for _ in range(5)], ahead)


def test_a_game_with_a_mixed_brain_is_unpickled_by_another_process():
    game = footpad.Game(footpad.load_level("barracks", brain="staleness+team"))
    game.step(WAITS)
    script = f"import pickle, sys; print(pickle.load(sys.stdin.buffer).step({WAITS!r}))"
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(game), capture_output=True)
    assert done.stdout.decode().strip() == str(game.step(WAITS)), done.stderr


def test_a_notebooks_brain_is_mixed_on_other_processes(tmp_path, monkeypatch):
    class Idler(Guard):
        name = "idler"

    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path))
    (row,) = footpad.playtest("barracks", bots="rusher", runs=2, jobs=2, brain="idler+team").rows
    assert (row["runs"], row["failed"]) == (2, 0)
