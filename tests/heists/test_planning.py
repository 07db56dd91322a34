"""The planner, the bots and the blind sneak on levels with alarms, locks and optional loot."""

import pytest

import footpad
from footpad.bots.bot import BOTS
from footpad.planning import lone_solver
from footpad.planning.solver import solve
from footpad.planning.tactics.locks import key_bearers
from footpad.studies.playtests.bot_runs import BotRun
from invariants import play_at_random, with_party
from planning.oracle import best_ghost_chance
from planning.random_levels import heist_game
from scenes import game, level, play


@pytest.mark.parametrize("seed", range(6))
def test_brute_force_lies_between_the_plan_and_the_bound(seed, monkeypatch):
    best, swept = best_ghost_chance(heist_game(seed))[0], solve(heist_game(seed))
    monkeypatch.setattr(lone_solver, "_SCOUT_ABOVE", 0)
    for solution in (swept, solve(heist_game(seed))):
        assert solution.chance - 1e-9 <= best <= solution.at_most + 1e-9


@pytest.mark.parametrize(("every", "ticks"), [(2, 1), (1, 6)])
def test_the_near_exit_is_planned_for_only_if_it_will_still_be_open(every, ticks):
    g = game(">.@...........>", alarm={"every": every}, rung=[{"shut": [[0, 0]]}])
    play(g, "wait" * (every == 1))
    route = solve(g).route
    play(g, route.words)
    assert g.ghost and g.ticks == ticks + (every == 1)


def test_the_planner_waits_for_time_to_move_a_sentry_who_bars_the_way():
    guard = {"facing": "s", "reroute": {"rung": 1, "route": [{"at": [4, 0], "face": "n"}]}}
    g = game("####1####\n" + "####.####\n" * 4 + "@.......>", guard, alarm={"every": 40}, rung=[{}])
    solution = solve(g)
    assert (solution.chance, solution.exact) == (1, True) and 40 < solution.route.ticks < 45


def test_a_ghost_forces_a_lock_while_the_patrol_is_out_of_earshot():
    guard = {"route": [{"at": [0, 0], "wait": 4, "face": "w"}, {"at": [0, 9], "wait": 9}], "range": 1}
    g = game(".......@+>\n" + ".#########\n" * 9, guard, lock=[{"at": [8, 0], "noise": 9}], stones=0)
    solution = solve(g)
    assert solution.chance == 1 and solution.route.words.count("force") == 6
    play(g, solution.route.words)
    assert g.ghost


def test_a_quiet_plan_takes_the_key_when_forcing_would_bring_everyone():
    drawing = "#1########\n#.########\n@...+....>\n########.#\n########2#"
    guards = {"facing": "n", "pocket": "key", "asleep": True}, {"facing": "s"}
    g = game(drawing, *guards, lock=[{"at": [4, 2], "ticks": 30, "noise": 20}], light="dark", stones=0)
    assert solve(g).chance == 0
    route = solve(g, goal="quiet").route
    assert "force" not in route.words and route.chance > 0.1


def test_optional_loot_that_would_be_missed_is_stepped_round():
    guard = {
        "route": [{"at": [8, 0], "wait": 4, "face": "e"}, {"at": [8, 0], "wait": 30, "face": "w"}],
        "cone": 10,
    }
    g = game("@........\n##..#####\n##.......\n########>", guard, optional=[[3, 0]])
    play(g, solve(g).route.words)
    assert g.ghost and g.optional_left == 1


@pytest.mark.parametrize("bot", ["rusher", "cautious", "assassin", "watchful", "solver"])
def test_each_bot_forces_a_lock_leaves_optional_loot_and_keeps_from_a_shut_exit(bot):
    keys = {
        "lock": [{"at": [5, 0]}],
        "optional": [[0, 0]],
        "alarm": {"every": 2},
        "rung": [{"shut": [[7, 0]]}],
    }
    made = level("...@.+$>.....>", **keys)
    assert BotRun(made, BOTS.find(bot), (), 200).run(0)["result"] == "escaped"


def test_the_blind_sneak_forces_its_way_and_is_heard_exactly_when_the_patrol_is_near(tmp_path):
    """The patrol's lap is 12 ticks, and it is within 4 cells of the sneak on 5 of them."""
    (file := tmp_path / "lock.toml").write_text(
        'light = "dark"\nmap = ".......@+>"\n[[lock]]\nat = [8, 0]\nticks = 1\nnoise = 4\n'
        "[[sentry]]\nrange = 0\nroute = [{at = [0, 0], wait = 2}, {at = [4, 0], wait = 2}]\n"
    )
    assert footpad.assess(file, runs=2).blind["ghost"] * 12 == 12 - 5


@pytest.mark.parametrize("seed", range(8))
def test_random_play_breaks_no_invariant(seed):
    made = heist_game(seed).level
    assert play_at_random(with_party(made, 2, "each") if seed % 2 else made, seed, 60).ticks


def test_only_the_key_to_a_door_that_is_still_locked_is_worth_taking():
    guards = [{"pocket": "key", "key": name, "asleep": True} for name in ("iron", "brass")]
    locks = [{"at": [1, 0], "key": "iron", "ticks": 1, "noise": 0}, {"at": [3, 0], "key": "brass"}]
    g = game("@+.+>#1.2.3", *guards, "e", lock=locks)
    assert key_bearers(g) == [1, 2]
    play(g, "force")
    assert key_bearers(g) == [2]
