import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import footpad
from footpad.envs import FootpadEnv, parallel_env, policy_bot, policy_brain
from footpad.envs.observations import FALLEN, INTRUDER
from footpad.envs.planes import CREATURE, LOOT, THINGS, WATCHED
from footpad.envs.rewards import Rewards
from footpad.formats.ruleset.rulesets import shipped_rulesets
from footpad.sim.combat.conditions import hurt
from footpad.sim.events import Afflicted
from footpad.sim.moves import Move
from footpad.sim.queries.offers import is_verb
from footpad.sim.verbs.table import VERBS

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


@pytest.fixture
def drawn(tmp_path):
    def write(drawing, more=""):
        file = tmp_path / f"{abs(hash((drawing, more)))}.toml"
        file.write_text(f"map = '''\n{drawing}'''\n{more}")
        return file

    return write


def guard(x, facing):
    return f'[[sentry]]\nroute = [[{x}, 0]]\nfacing = "{facing}"\n'


def act(env, name):
    return env.step(env.unwrapped.action_names.index(name))


@pytest.mark.parametrize("rules", shipped_rulesets())
def test_gymnasiums_own_check_passes(rules):
    check_env(gymnasium.make("footpad.envs:Footpad-v0", rules=rules).unwrapped)


@pytest.mark.parametrize("rules", shipped_rulesets())
@pytest.mark.parametrize("agents", ["both", "sentries", "intruder"])
def test_pettingzoos_own_checks_pass(rules, agents):
    level = footpad.load_level("barracks", rules=rules)
    parallel_api_test(parallel_env(level, agents=agents, bot="rusher", max_ticks=40), num_cycles=50)
    parallel_seed_test(lambda: parallel_env(level, agents=agents, bot="rusher", max_ticks=40), num_cycles=50)


def test_a_win_terminates_with_the_rewards_asked_for(drawn):
    env = FootpadEnv(drawn("@$>"), rewards={"loot": 3, "escape": 10, "ghost": 100, "tick": -1})
    observation, _ = env.reset(seed=0)
    assert observation["grid"][THINGS, 7, 8] == LOOT
    assert [act(env, "walk e")[1:4] for _ in range(2)] == [(2, False, False), (109, True, False)]


def test_running_out_of_time_truncates_and_an_impossible_action_waits(drawn):
    env = FootpadEnv(drawn("@.>"), max_ticks=2)
    _, info = env.reset(seed=0)
    assert not info["action_mask"][env.action_names.index("walk n")]
    assert [act(env, "walk n")[2:4] for _ in range(2)] == [(False, False), (False, True)]


@pytest.mark.parametrize("rules", shipped_rulesets())
def test_the_mask_is_what_the_engine_allows(rules):
    env, pick = (
        FootpadEnv("barrow", rules=rules, settings={"rules.world.seized_by": 0}),
        np.random.default_rng(1),
    )
    _, info = env.reset(seed=1)
    for _ in range(250):
        words, game = [name.split()[-1] for name in env.action_names], env._game
        assert info["action_mask"].tolist() == [
            is_verb(game, Move(word)) if word in VERBS else game.refusal(word) is None for word in words
        ]
        *_, over, timed_out, info = env.step(pick.choice(np.flatnonzero(info["action_mask"])))
        if over or timed_out:
            _, info = env.reset()


def test_loot_is_stolen_only_once(drawn):
    env = FootpadEnv(drawn("@$.>..", 'light = "dark"\n' + guard(5, "e")), rules="stealth-as-combat")
    env.reset(seed=0)
    masks = [act(env, name)[4]["action_mask"] for name in ("crouch e", "steal")]
    assert [mask[env.action_names.index("steal")] for mask in masks] == [1, 0]


def test_the_intruder_is_shown_the_cones_near_it(drawn):
    observation, _ = FootpadEnv(drawn("@.>.*..", guard(6, "w") + "range = 3")).reset(seed=0)
    assert observation["grid"][WATCHED, 7, 7:14].tolist() == [0, 0, 0, 3, 1, 3, 0]
    assert observation["grid"][CREATURE, 7, 13] == 1 + 6


def test_smoke_blanks_a_cone_that_was_already_shown(drawn):
    env = FootpadEnv(
        drawn("@.>...", 'items = ["smoke"]\n' + guard(5, "w") + "range = 4"), rules="stealth-as-combat"
    )
    rows = [each[0]["grid"][WATCHED, 7, 8:12].tolist() for each in (env.reset(seed=0), act(env, "use-item"))]
    assert rows == [[3, 3, 3, 3], [1, 1, 3, 3]]


def test_a_cone_goes_through_whichever_of_two_like_doors_is_open(drawn):
    level = drawn(".+.+.\n#####\n@>###", guard(2, "n") + "cone = 360")
    env, rows = FootpadEnv(level), []
    env.reset(seed=0)
    for doors in (0b01, 0b10):
        env._game.state.world = env._game.state.world._replace(doors=doors)
        rows.append(act(env, "walk wait")[0]["grid"][WATCHED, 5, 7:12].tolist())
    assert rows == [[3, 3, 0, 0, 0], [0, 0, 0, 3, 3]]


def test_a_body_is_shown_until_it_is_hidden(drawn):
    env = FootpadEnv(drawn("@..>\n*###", 'light = "dark"\n' + guard(1, "e")))
    env.reset(seed=0)
    hurt(env._game, env._game.body(1), 99, None)
    grids = [act(env, name)[0]["grid"][CREATURE] for name in ("walk wait", "drag", "hide")]
    assert [np.argwhere(grid == FALLEN).tolist() for grid in grids] == [[[7, 8]], [[7, 8]], []]


def test_each_agent_observes_only_what_it_perceives(drawn):
    def first_look(drawing, sentry):
        return parallel_env(drawn(drawing, sentry)).reset(seed=0)[0]

    behind, further = first_look("....@.>", guard(0, "w")), first_look(".....@>", guard(0, "w"))
    for key in ("grid", "facts"):
        assert (behind["sentry_1"][key] == further["sentry_1"][key]).all()
    assert not behind["intruder"]["grid"][CREATURE].any()
    assert first_look("....@.>", guard(0, "e"))["sentry_1"]["grid"][CREATURE, 7, 11] == INTRUDER


def test_vector_environments_agree_with_single_ones():
    many = gymnasium.make_vec("footpad.envs:Footpad-v0", 2, vectorization_mode="sync", level="barracks")
    one = gymnasium.make("footpad.envs:Footpad-v0", level="barracks")
    many.reset(seed=5), one.reset(seed=6)
    for _ in range(6):
        assert (many.step([2, 2])[0]["grid"][1] == one.step(2)[0]["grid"]).all()


def test_it_plays_generated_levels_and_renders_them():
    env = FootpadEnv([footpad.generate_level(0, difficulty=1)], render_mode="rgb_array")
    env.reset(seed=0)
    assert env.render().shape == (16 * 24, 24 * 24, 3)


def test_a_policy_can_be_a_bot_and_a_brain(drawn):
    names = FootpadEnv(drawn("@>")).action_names
    policy_bot("eastward", lambda observation, mask: names.index("crouch e"))
    assert footpad.playtest(drawn("@..>"), bots="eastward", runs=3).rows[0]["ghost"] == 3
    policy_brain("westward", lambda observation, mask: 7)
    game = footpad.Game(footpad.load_level(drawn("@>#...", guard(5, "w")), brain="westward"))
    game.step("wait wait")
    assert game.sentries[0]["at"] == (3, 0)


def test_without_the_extra_the_game_runs_and_the_import_says_what_to_install():
    script = (
        "import sys; sys.modules['gymnasium'] = None; import footpad; print(footpad.Game('gatehouse').result)"
    )
    done = subprocess.run(
        [sys.executable, "-c", f"{script}; import footpad.envs"], capture_output=True, text=True
    )
    assert done.stdout == "playing\n" and 'pip install ".[learn]"' in done.stderr


@pytest.mark.parametrize(
    ("who", "condition", "paid"), [(1, "dead", 5), (1, "unconscious", 5), (1, "stunned", 0), (0, "dead", 0)]
)
def test_a_sentry_that_is_killed_or_put_out_is_a_takedown(who, condition, paid):
    assert Rewards(takedown=5).earned([Afflicted(1, who, condition, None)], ticks=0) == paid
