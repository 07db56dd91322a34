import json
from fractions import Fraction

import pytest

from footpad.cli.app import main
from footpad.planning import lone_solver, sweeping
from footpad.planning.bounds.limits import Limits
from footpad.planning.movement.search import Search
from footpad.planning.routes import Planner
from footpad.planning.scouting.scouting import scout
from footpad.planning.solver import solve
from planning.oracle import best_ghost_chance
from planning.random_levels import random_game, wander
from scenes import FIRST, game, play


def scouted(g):
    return scout(Search(g))


def hopeless(g):
    return bool(Limits(g, Search(g).graph, lambda: None).hopeless)


@pytest.mark.parametrize("seed", range(8))
def test_scouting_first_changes_no_chance_and_claims_nothing_false(seed, monkeypatch):
    g = wander(random_game(seed, "passive-perception", risky=seed % 2 == 0), seed)
    monkeypatch.setattr(lone_solver, "_SCOUT_ABOVE", 0)
    best = best_ghost_chance(g)[0]
    assert float(solve(g).chance) == pytest.approx(best)
    alone = scouted(g)
    assert (alone.route.chance if alone.route else 0) <= best + 1e-9 and not (hopeless(g) and best)


@pytest.mark.parametrize("length", range(2, 8))
def test_loot_is_called_hopeless_just_when_brute_force_finds_no_way_out(length):
    looks = [{"at": [1, 0], "wait": 1, "face": "s"}, {"at": [1, 0], "wait": 3, "face": "n"}]
    rows = ["#.", "#.", "#.", "#.", "@$" + "." * length + ">"]
    drawing = "\n".join(row.ljust(length + 3, "#") for row in rows)
    g = game(drawing, {"route": looks}, settings=["rules.world.run_noise=1", "rules.world.round=4"])
    result, best = scouted(g), best_ghost_chance(g)[0]
    assert (hopeless(g), bool(result.route)) == (best == 0, best > 0)
    assert hopeless(g) == (length > 4)


def test_patrols_that_cross_elsewhere_do_not_spoil_the_proof():
    crossing = {"route": [[3, 0], [6, 0]]}, {"route": [[7, 0], [4, 0]]}
    rows = ["#1#.....", "#.######", "#.######", "#.######", "@$.....>"]
    assert hopeless(game("\n".join(rows), "s", *crossing))


def test_many_doors_and_much_loot_need_no_sweep():
    g = game("@" + ".+.$" * 20 + ">")
    solution = solve(g)
    play(g, solution.route.words)
    assert (solution.chance, solution.exact, g.ghost) == (1, True, True)
    assert "shut" not in solution.route.words and "shorter" in solution.caveats[0]


def test_it_shuts_only_the_door_that_a_sentry_looks_at():
    looks = [{"at": [12, 0], "wait": 9, "face": "e"}, {"at": [12, 0], "wait": 20, "face": "w"}]
    drawing = "...@+........\n#####.#######\n" + "#####.#######\n#####+#######\n" * 12 + "#####>#######"
    words = solve(game(drawing, {"route": looks})).route.words
    assert "shut:1" in words and words.count("shut") == 1


def test_a_risk_that_cannot_be_avoided_is_taken_and_each_route_is_reported():
    routes = []
    g = game("#1" + "#" * 39 + "\n#." + "#" * 39 + "\n@..." + ".+.$" * 9 + ">", "n")
    solution = solve(g, found=routes.append)
    assert solution.chance == routes[0].chance == Fraction(7, 10)


def test_walls_round_the_loot_are_named():
    solution = solve(game("@" + ".+" * 9 + ">#$"))
    assert (solution.exact, solution.barriers[0].reason) == (True, "Walls shut off the loot at 21,0.")


def test_the_preview_to_the_exit_agrees_with_the_hint_when_the_way_is_a_long_one():
    looks = [{"at": [2, 0], "wait": 60, "face": "s"}, {"at": [2, 0], "wait": 9, "face": "n"}]
    g = game("##.##\n" * 4 + "@...>", {"route": looks})
    assert Planner(g).route_to((4, 4)).chance == solve(g).chance == 1


def test_ctrl_c_prints_the_best_route_so_far(monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(sweeping, "_doubts", interrupt)
    with pytest.raises(SystemExit, match="130"):
        main(["solve", str(FIRST / "gatehouse.toml"), "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert (answer["chance"], answer["exact"], answer["at_most"]) == ("4/5", False, "1")
    assert "stopped" in answer["caveats"][0]
