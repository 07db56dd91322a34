"""Plans with lamps, stones, items and takedowns, for each of the three goals."""

import json
from fractions import Fraction
from math import sqrt

import pytest

from footpad.bots.solver import Solver
from footpad.cli.app import main
from footpad.formats.level.levels import load_level
from footpad.planning import lone_solver
from footpad.planning.plan import Route
from footpad.planning.solver import solve
from footpad.planning.tactics import luck
from footpad.planning.tactics.luck import reprieves
from footpad.planning.tactics.scheming import Scheming
from footpad.sim.game import Game
from footpad.sim.moves import parse_moves
from footpad.studies.playtests.bot_runs import BotRun
from planning.oracle import best_ghost_chance
from planning.random_levels import trick_game
from scenes import game, play

WATCHED_PASSAGE = "####1####\n" + "####.####\n" * 4 + "@.......>"
BACK_ROOM = "...........\n.....#.....\n.#####1####\n" + ".#####.####\n" * 3 + "@.........>"


def played(g, solution):
    play(g, solution.route.words)
    return g


@pytest.mark.parametrize("seed", [3, 4, 11, 19, 24, 28, 33, 59])  # Some that brute force gets through soon.
def test_brute_force_lies_between_the_plan_and_the_bound(seed, monkeypatch):
    best, swept = best_ghost_chance(trick_game(seed))[0], solve(trick_game(seed))
    monkeypatch.setattr(lone_solver, "_SCOUT_ABOVE", 0)
    for solution in (swept, solve(trick_game(seed))):
        assert solution.chance - 1e-9 <= best <= solution.at_most + 1e-9


def test_a_lamp_that_lights_the_crossing_is_put_out():
    g = game(WATCHED_PASSAGE, "s", light="dark", lamp=[{"at": [2, 5], "radius": 3}])
    solution = solve(g)
    assert (solution.chance, solution.exact) == (1, True)
    assert "douse" in solution.route.words and played(g, solution).ghost


def test_a_disguise_is_worn_past_a_sentry_who_never_looks_away():
    g = game(WATCHED_PASSAGE, "s", rules="stealth-as-combat", items=["disguise"])
    solution = solve(g)
    assert solution.chance == 1 and "use-item:disguise" in solution.route.words
    assert played(g, solution).ghost


def test_a_stone_makes_a_quiet_run_and_never_a_ghost_run():
    g = game(BACK_ROOM, "s", stones=1)
    ghost, quiet = solve(g), solve(g, goal="quiet")
    assert (ghost.chance, ghost.exact, quiet.chance) == (0, True, 1)
    assert played(g, quiet).quiet and not g.ghost


def test_a_sentry_who_fills_the_corridor_and_faces_you_is_fought_with_an_estimated_chance():
    g = game("@..1..>", "w", stones=0, player="thief")
    solution = solve(g, goal="escape")
    low, high = solution.interval
    assert solution.route.bolts and not solution.exact and low < solution.chance < high
    trial = BotRun(g.level, Solver, solution.route.moves, 500, goal="escape")
    share = sum(trial.run(seed)["result"] == "escaped" for seed in range(200)) / 200
    assert abs(share - solution.chance) < 3.5 * sqrt(0.25 / 200 + 0.25 / 400)


def test_no_goal_is_had_through_a_wall():
    for goal in ("ghost", "quiet", "escape"):
        solution = solve(game("@.#.>"), goal=goal)
        assert (solution.route, solution.exact, solution.at_most) == (None, True, 0)


def test_a_looser_goal_is_never_less_likely():
    g = game("@...1...>", "e", light="dark")
    ghost, quiet, escape = (solve(g, goal=goal, effort=0.1).chance for goal in ("ghost", "quiet", "escape"))
    assert 0 == ghost < quiet <= escape


def test_a_ghost_plan_is_a_quiet_one():
    g = game("#1#####\n#.#####\n@.....>", "n")
    assert solve(g, goal="quiet").chance >= solve(g).chance == Fraction(7, 10)


def test_after_an_alarm_only_escape_is_left():
    g = game("@..1..>\n.......", "w")
    play(g, "wait wait")
    assert not g.quiet and solve(g, goal="quiet").at_most == 0
    assert solve(g, goal="escape").chance > 0


@pytest.mark.parametrize("name", ["04-noise", "05-bodies", "06-silent-takedown", "07-sentry-removal"])
def test_a_lesson_with_no_ghost_route_has_a_quiet_plan_that_can_be_played(name):
    level = load_level(name)
    start = Game(level)
    route = solve(start, goal="quiet", effort=0.3).route
    runs = (BotRun(level, Solver, route.moves, 500, goal="quiet").run(seed) for seed in range(20))
    assert any(run["quiet"] and not run["ghost"] for run in runs)


def test_takedowns_is_the_quiet_goal_and_the_plan_is_told(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["solve", "06-silent-takedown", "--takedowns", "--json", "--effort", "0.2"])
    answer = json.loads(capsys.readouterr().out)
    assert answer["goal"] == "quiet" and Fraction(answer["chance"]) > 0
    assert answer["plan"][-1].endswith(".") and "exit" in answer["plan"][-1]


def test_an_unknown_goal_is_refused_with_the_known_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["solve", "gatehouse", "--goal", "quite"])
    assert "quiet" in capsys.readouterr().err


def test_a_failed_roll_that_raises_no_alarm_counts_towards_a_quiet_win():
    # Under these rules a failed approach only makes a calm sentry cautious, and it does not turn round.
    g = game("#.#####\n#1#####\n#.#####\n@.....>", "n", rules="stealth-as-combat", stones=0, light="dark")
    route = Route.to(None, g, parse_moves("e e e e e e"), "quiet")
    assert route.chance < 1 and reprieves(g, route, 0.3).share == 1
    strict = game("#1#####\n#.#####\n@.....>", "n")
    assert reprieves(strict, Route.to(None, strict, route.moves, "quiet"), 0.3) is None


def test_on_a_large_level_an_escape_is_still_found():
    g = game("@" + ".+" * 9 + "..1..>", "w", stones=0, player="thief")
    assert lone_solver.is_large(g) and solve(g, goal="escape", effort=0.1).chance > 0


def test_the_interval_counts_a_reprieve_only_as_often_as_the_roll_fails(monkeypatch):
    monkeypatch.setattr(luck, "reprieves", lambda *_: luck.Reprieves(Fraction(1, 2), (0.4, 0.6), 100))
    monkeypatch.setattr(Scheming, "run", lambda *_: None)
    solution = solve(game("###1###\n###.###\n@.....>", "n"), goal="quiet")
    # The one roll passes 7 times in 10, and so many of the other 3 are spared.
    assert solution.chance == Fraction(85, 100) and solution.interval == pytest.approx((0.82, 0.88))
