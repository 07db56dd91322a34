"""The environments on levels with a party."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import footpad
from footpad.envs import FootpadEnv, parallel_env, policy_bot
from footpad.envs.observations import FALLEN, INTRUDER
from footpad.envs.party import loot_unfound, rewarded
from footpad.envs.planes import CREATURE, LOOT, MOOD, THINGS
from footpad.envs.rewards import Rewards
from footpad.sim.moves import Move
from footpad.sim.queries.offers import is_verb
from footpad.sim.verbs.table import VERBS
from party.party_files import corridor, fell

pytestmark = pytest.mark.filterwarnings("error")

ORDERS = ("control-next", "party-hold", "party-follow", "leave")
ROOM = "....#.....\n..*.+..c..\n....#.....\n...@>..$..\n"


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def act(env, name):
    return env.step(env.action_names.index(name))


def started(level, **options):
    env = FootpadEnv(level, **options)
    return env, *env.reset(seed=0)


def test_gymnasiums_own_check_passes(tmp_path):
    check_env(gymnasium.make("footpad.envs:Footpad-v0", level=corridor(tmp_path)).unwrapped)


@pytest.mark.parametrize("agents", ["both", "sentries", "intruder"])
def test_pettingzoos_own_checks_pass(tmp_path, agents):
    level = footpad.load_level(corridor(tmp_path, "half"))
    parallel_api_test(parallel_env(level, agents=agents, max_ticks=40), num_cycles=200)
    parallel_seed_test(lambda: parallel_env(level, agents=agents, max_ticks=40), num_cycles=200)


def test_only_a_party_has_orders_and_members_in_the_grid(tmp_path):
    (party, seen, _), (unseen, bare, _) = (started(corridor(tmp_path, way)) for way in ("each", "unseen"))
    assert party.action_names == (*unseen.action_names, *ORDERS)
    assert unseen.action_names == FootpadEnv("gatehouse").action_names
    assert seen["grid"][CREATURE, 7, 5:8].tolist() == [INTRUDER, INTRUDER, 0]
    assert not bare["grid"][CREATURE, 7].any()
    assert (seen["grid"][MOOD, 7, 6], act(party, "party-hold")[0]["grid"][MOOD, 7, 6]) == (5, 6)
    with pytest.raises(footpad.FootpadError, match="only one kind"):
        FootpadEnv([corridor(tmp_path), "gatehouse"])


def test_orders_take_no_time_and_cannot_go_on_for_ever(tmp_path):
    env, *_ = started(corridor(tmp_path), max_ticks=1)
    led = []
    for _ in range(6):
        _, reward, _, timed_out, info = act(env, "control-next")
        led.append(env._game.name(env._game.state.player.id))
        assert (reward, timed_out, info["ticks"]) == (0, False, 0)
    assert led == ["Bo", "Cy", "Ann"] * 2 and not info["action_mask"][-4:].any()
    _, _, _, timed_out, info = act(env, "control-next")
    assert timed_out and info["action_mask"][-4]


@pytest.mark.parametrize("rules", ["silent-takedown", "stealth-as-combat", "hide-action"])
def test_the_mask_is_what_the_engine_allows(tmp_path, rules):
    allies = [{"at": [2, 3], "creature": "ranger"}, {"at": [1, 3], "creature": "commoner"}]
    guard = {"creature": "giant", "route": [[9, 0]], "facing": "n"}
    level = corridor(tmp_path, map=ROOM, player="commoner", ally=allies, sentry=[guard])
    (env, _, info), pick = started(level, rules=rules, max_ticks=80), np.random.default_rng(1)
    for _ in range(700):
        game, words = env._game, [name.split()[-1] for name in env.action_names]
        allowed = [
            is_verb(game, Move(word)) if word in VERBS else game.refusal(word) is None
            for word in words
            if word != "control-next"
        ]
        allowed.insert(-3, any(game.refusal(f"control:{place}") is None for place in (1, 2, 3)))
        allowed[-4:] = [False] * 4 if env._given.spent(game) else allowed[-4:]
        assert info["action_mask"].tolist() == allowed
        *_, over, timed_out, info = env.step(pick.choice(np.flatnonzero(info["action_mask"])))
        if over or timed_out:
            _, info = env.reset()


def test_a_fallen_member_is_no_takedown_and_its_loot_is_rewarded_once(tmp_path):
    level = corridor(tmp_path, map="########\n" * 3 + ">..@$...\n", sentry=[])
    env, *_ = started(level, rewards={"loot": 1, "tick": 0})
    game = env._game
    assert act(env, "walk e")[1] == 1
    unfound = loot_unfound(game)
    assert Rewards(takedown=1).earned(rewarded(game, fell(game, 2), unfound), 0) == 0
    fell(game, 0)
    grid = act(env, "walk wait")[0]["grid"]
    assert (grid[CREATURE, 7, 8], grid[THINGS, 7, 8]) == (FALLEN, LOOT)
    assert act(env, "walk e")[1] == 0 and game.loot_left == 0


def test_a_sentry_observes_each_member_that_it_sees(tmp_path):
    guard = {"route": [[6, 3]], "facing": "w"}
    observations, _ = parallel_env(corridor(tmp_path, sentry=[guard])).reset(seed=0)
    assert observations["sentry_1"]["grid"][CREATURE, 7, 2:5].tolist() == [INTRUDER] * 3


def test_a_sentry_observes_a_fallen_member_as_a_body(tmp_path):
    env = parallel_env(corridor(tmp_path, sentry=[{"route": [[6, 3]], "facing": "w"}]))
    env.reset(seed=0)
    fell(env._game, 3)
    observations, *_ = env.step({"intruder": env.action_names["intruder"].index("party-hold"), "sentry_1": 0})
    assert observations["sentry_1"]["grid"][CREATURE, 7, 2:5].tolist() == [FALLEN, INTRUDER, INTRUDER]


def test_the_intruder_gives_orders_between_ticks_and_outlives_its_first_member(tmp_path):
    env = parallel_env(corridor(tmp_path))
    env.reset(seed=0)
    names = env.action_names["intruder"]
    _, rewards, *_ = env.step({"intruder": names.index("party-hold"), "sentry_1": 0})
    assert (env._game.ticks, rewards["intruder"]) == (0, 0)
    fell(env._game, 0)
    _, _, over, *_ = env.step({"intruder": names.index("walk wait"), "sentry_1": 0})
    assert env._game.ticks == 1 and not over["intruder"]


def test_a_policy_that_only_gives_orders_is_not_stuck(tmp_path):
    names = FootpadEnv(corridor(tmp_path)).action_names
    policy_bot("bossy", lambda observation, mask: names.index("control-next"))
    (row,) = footpad.playtest(corridor(tmp_path), bots="bossy", runs=1).rows
    assert (row["failed"], row["unfinished"]) == (0, 1)
