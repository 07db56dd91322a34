"""The environments under an alarm ladder, with locks and optional loot; and what Footpad-v1 shows."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test

import footpad
from footpad.envs import FootpadEnv, parallel_env, policy_bot
from footpad.envs.flags import FLAGS, MORE_FACTS
from footpad.envs.observations import FACTS
from footpad.envs.planes import CREATURE, EXIT, LOOT, THINGS, WATCHED
from footpad.sim.moves import Move
from footpad.sim.queries.offers import is_verb
from footpad.sim.verbs.table import VERBS

pytestmark = pytest.mark.filterwarnings("error")

HEIST = """
light = "dark"
optional = [[1, 0]]
map = '''
@$.+.$>
>######
.......
'''
[alarm]
every = 4
[[rung]]
shut = [[0, 1]]
[[lock]]
at = [3, 0]
ticks = 2
noise = 0
[[sentry]]
route = [[6, 2]]
facing = "e"
pocket = "key"
[[sentry]]
route = [[4, 2]]
facing = "e"
rung = 1
"""


@pytest.fixture
def heist(tmp_path):
    (file := tmp_path / "heist.toml").write_text(HEIST)
    return file


def act(env, names):
    return [env.step(env.action_names.index(name)) for name in names.split(", ")][-1]


def facts(observation):
    return dict(zip((*FACTS, *MORE_FACTS), observation["facts"].tolist(), strict=False))


def flagged(observation, name):
    """Cells as offsets from the agent."""
    return {(x - 7, y - 7) for y, x in np.argwhere(observation["grid"][list(FLAGS).index(name)]).tolist()}


def test_the_aim_is_needed_loot_though_optional_loot_is_nearer(heist):
    observation, _ = FootpadEnv(heist).reset(seed=0)
    assert observation["grid"][THINGS, 7, 8] == LOOT
    assert (facts(observation)["aim_x"], facts(observation)["loot"]) == (pytest.approx(5 / 7), 1)


def test_the_rung_shuts_an_exit_and_brings_a_guard(heist):
    env = FootpadEnv(heist)
    before, _ = env.reset(seed=0)
    after = act(env, ", ".join(["walk wait"] * 4))[0]
    assert [each["grid"][THINGS, 8, 7] for each in (before, after)] == [EXIT, 0]
    assert [np.count_nonzero(each["grid"][CREATURE]) for each in (before, after)] == [1, 2]


def test_steps_force_a_lock_and_the_aim_is_then_the_open_exit(heist):
    env = FootpadEnv(heist, rewards={"tick": 0})
    env.reset(seed=0)
    assert act(env, "crouch e")[1] == 0.25  # Optional loot pays too.
    observation = act(env, ", ".join(["crouch e"] * 7))[0]  # A step, two strains, the door and three steps.
    assert (facts(observation)["aim_x"], facts(observation)["loot"]) == (pytest.approx(1 / 7), 0)
    assert act(env, "crouch e")[4]["result"] == "escaped"


def test_a_party_is_paid_for_optional_loot(heist):
    heist.write_text(f'party = "each"\n{HEIST}[[ally]]\nat = [0, 2]\norder = "hold"\n')
    env = FootpadEnv(heist, rewards={"tick": 0})
    env.reset(seed=0)
    assert act(env, "walk e")[1] == 0.25


def test_a_sentry_agent_is_shown_nothing_until_it_arrives(heist):
    env = parallel_env(heist, max_ticks=10)
    observations, infos = env.reset(seed=0)
    assert not observations["sentry_2"]["grid"].any() and infos["sentry_2"]["action_mask"].sum() == 1
    assert env.observation_space("sentry_2").contains(observations["sentry_2"])
    for _ in range(4):
        observations, *_ = env.step({"intruder": env.action_names["intruder"].index("walk wait")})
    assert observations["sentry_2"]["grid"][WATCHED].any()
    parallel_api_test(env, num_cycles=20)


def test_v1_shows_the_parts_of_a_heist(heist):
    env = FootpadEnv(heist, version=1)
    observation, _ = env.reset(seed=0)
    shown = {
        "loot": {(5, 0)},
        "optional-loot": {(1, 0)},
        "locked-door": {(3, 0)},
        "shut-door": set(),
        "exit": {(0, 1), (6, 0)},
        "key": {(6, 2)},
        "sentry": {(6, 2)},
        "way-s": {(0, 0), (0, 1)},
    }
    assert {name: flagged(observation, name) for name in shown} == shown
    start = {"way_x": 1, "way_y": 0, "walk": 5 / 15, "rung": 0, "next_rung": 1, "locks": 1, "optional": 1}
    assert {name: facts(observation)[name] for name in start} == pytest.approx(start)
    observation = act(env, ", ".join(["crouch e"] * 4))[0]
    assert flagged(observation, "shut-door") == {(1, 0)} and not flagged(observation, "locked-door")
    later = {"crouched": 1, "rung": 1, "next_rung": 0, "locks": 0, "optional": 0}
    assert {name: facts(observation)[name] for name in later} == later


def test_the_way_goes_round_walls(tmp_path):
    (file := tmp_path / "bend.toml").write_text("map = '''\n@#>\n.#.\n...\n'''")
    shown = facts(FootpadEnv(file, version=1).reset(seed=0)[0])
    assert (shown["way_x"], shown["way_y"], shown["aim_y"]) == (0, 1, 0)


def test_v1_is_not_what_stable_baselines_takes_for_a_picture():
    """It gives any 3D Box of bytes from 0 to 255 to a network that needs at least 36 pixels a side."""
    env = gymnasium.make("footpad.envs:Footpad-v1")
    assert all(part.high.max() == 1 for part in env.observation_space.values())
    check_env(env.unwrapped, skip_render_check=True)


@pytest.mark.filterwarnings("ignore")
def test_stable_baselines_trains_in_worker_processes():
    """One test, since each worker takes seconds to import torch."""
    learners = pytest.importorskip("stable_baselines3").PPO, pytest.importorskip("sb3_contrib").MaskablePPO
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.vec_env import SubprocVecEnv

    name = "footpad.envs:Footpad-v1"
    for env in (gymnasium.make(name), make_vec_env(name, 2, vec_env_cls=SubprocVecEnv)):
        for learner in learners:
            assert learner("MultiInputPolicy", env, n_steps=64, n_epochs=1).learn(128).num_timesteps == 128
        env.close()


def test_a_v1_policy_can_be_a_bot(heist):
    names = FootpadEnv(heist).action_names

    def follow_the_way(observation, mask):
        return names.index("crouch e" if facts(observation)["way_x"] > 0 else "walk wait")

    policy_bot("way-finder", follow_the_way, version=1)
    assert footpad.playtest(heist, bots="way-finder", runs=2).rows[0]["ghost"] == 2


@pytest.mark.parametrize("level", ["gatehouse", "11-the-citadel", "cellars", "clockmaker", "05-bodies"])
def test_masks_and_cones_are_what_the_engine_says_in_rough_play(level):
    env, pick = FootpadEnv(level, radius=4), np.random.default_rng(2)
    (observation, info), action = env.reset(seed=2), 0
    words = [name.split()[-1] for name in env.action_names]
    for _ in range(250):
        game, mask = env._game, info["action_mask"]
        allowed = [
            is_verb(game, Move(word)) if word in VERBS else game.refusal(word) is None for word in words
        ]
        assert mask.tolist() == allowed
        assert game.survey.stalkers or observation["grid"][WATCHED].tolist() == watched(game, 4)
        blows = np.flatnonzero(mask[34:]) + 34
        if len(blows) and pick.random() < 0.4:
            action = pick.choice(blows)
        elif action >= 24 or not mask[action] or pick.random() < 0.2:
            action = pick.choice(np.flatnonzero(mask))
        observation, _, over, timed_out, info = env.step(action)
        if over or timed_out:
            observation, info = env.reset()


def watched(game, radius):
    (x, y), around, crouched = game.state.player.at, game.surroundings(), game.state.player.stance == "crouch"
    plane = np.zeros((2 * radius + 1,) * 2, int)
    for sentry in (each for each in game.state.sentries if each.able):
        eyes = game.eyes(sentry)
        for cell in eyes.field(around, sentry.at, sentry.facing):
            if max(abs(cell[0] - x), abs(cell[1] - y)) <= radius:
                sight = eyes.sight(around, sentry.at, sentry.facing, cell, crouched)
                place = cell[1] - y + radius, cell[0] - x + radius
                plane[place] = max(plane[place], ("nothing", "glimpse", "plain").index(sight) + 1)
    return plane.tolist()
