from dataclasses import replace
from fractions import Fraction

import pytest

from footpad.formats.creature.creatures import change_creature
from footpad.planning.bounds.limits import Limits
from footpad.planning.routes import Planner, danger
from footpad.planning.solver import solve
from footpad.sim.game import Game
from planning.comparisons import SHIPPED_STEALTH, agrees_with_brute_force
from planning.random_levels import random_game, small_game
from scenes import game, play

ALCOVES = "#1###2#\n#.###.#\n@.....>"


@pytest.mark.parametrize("stealth", SHIPPED_STEALTH)
def test_from_mid_game_too(stealth):
    assert agrees_with_brute_force(small_game(stealth, mid_game=True))


@pytest.mark.parametrize("stealth", SHIPPED_STEALTH)
def test_the_solver_equals_brute_force_through_the_engine(stealth):
    assert any([agrees_with_brute_force(random_game(seed, stealth)) for seed in range(6)])  # noqa: C419


def test_with_ranged_senses_and_a_characters_traits_too():
    def with_senses(g, senses):
        changes = {"senses": senses, "traits": "keen-sight"}
        sentries = [
            replace(s, creature=change_creature(s.creature, changes), range=2) for s in g.level.sentries
        ]
        player = change_creature(g.level.player, {"traits": "lucky,clanking"})
        return Game(replace(g.level, sentries=tuple(sentries), player=player))

    games = [random_game(seed, "passive-perception", risky=True) for seed in (3, 4, 5)]
    kinds = {"darkvision": 1.5}, {"blindsight": 1, "darkvision": 2}, {"blindsight": 2.5}
    chances = [agrees_with_brute_force(with_senses(g, senses)) for g in games for senses in kinds]
    assert any(0 < chance < 1 for chance in chances)


def test_the_chance_is_the_product_of_the_checks():
    # Thief +6 against passive 12 needs a 7, once for each sentry.
    solution = solve(game(ALCOVES, "n", "n"))
    assert (solution.chance, solution.exact, solution.route.words) == (
        Fraction(14, 20) ** 2,
        True,
        "e e e e e e",
    )


def test_it_waits_for_a_sentry_to_look_away():
    turning = [{"at": [2, 0], "wait": 4, "face": "s"}, {"at": [2, 0], "wait": 4, "face": "n"}]
    g = game("##.##\n" * 7 + "@...>", {"route": turning})
    route = solve(g).route
    play(g, route.words)
    assert (route.chance, g.ghost, g.ticks) == (1, True, 6)


def test_it_creeps_behind_low_cover():
    route = solve(game("###1###\n###.###\n###.###\n###c###\n@.....>", "s")).route
    assert route.chance == 1 and "crouch" in route.words


def test_it_shuts_a_door_that_would_be_seen_open():
    looks = [{"at": [12, 0], "wait": 6, "face": "e"}, {"at": [12, 0], "wait": 90, "face": "w"}]
    drawing = "...@+........\n#####.#######\n" + "#####~#######\n" * 24 + "#####>#######"
    route = solve(game(drawing, {"route": looks})).route
    assert route.chance == 1 and "shut:1" in route.words


def test_it_follows_a_sentry_through_a_door_as_brute_force_does():
    g = game("@..+...\n####>##", {"route": [[1, 0], {"at": [6, 0], "wait": 20}]}, light="dark")
    assert agrees_with_brute_force(g) > 0


def test_with_no_route_it_names_the_cell_and_the_sentry():
    solution = solve(game("##1##\n" + "##.##\n" * 3 + "@...>", "s"))
    assert (solution.route, solution.exact) == (None, True)
    assert [(barrier.cells, barrier.sentries) for barrier in solution.barriers] == [(((2, 4),), (1,))]


def test_sentries_that_use_dice_make_it_an_estimate():
    solution = solve(game("@....>\n######\n..1...", {"brain": "wander"}))
    assert not solution.exact and "estimate" in solution.caveats[0]


def test_a_search_cut_short_says_so_unless_it_meets_the_bound(monkeypatch):
    walkers = [{"route": [{"at": [n, 4], "wait": wait}, [n, 5]]} for n, wait in ((0, 95), (2, 99), (4, 101))]
    g = game(ALCOVES + "\n#######\n.......\n.......", "n", "n", *walkers)
    assert solve(g, effort=0.02).at_most == Fraction(14, 20) ** 2
    monkeypatch.setattr(Limits, "at_most", lambda *_: Fraction(1))
    solution = solve(g, effort=0.02)
    assert solution.chance > 0 and not solution.exact and "cut short" in solution.caveats[0]


def test_on_a_very_large_map_it_keeps_near_the_direct_way_and_says_so():
    rows = [row.ljust(210, "#") for row in ALCOVES.splitlines()] + ["#" * 210] + ["." * 210] * 200
    solution = solve(game("\n".join(rows), "n", "n"))
    assert (solution.chance, solution.exact) == (Fraction(14, 20) ** 2, False)


def test_a_takedown_opens_a_corridor_that_no_ghost_can_pass():
    g = game("@...1...>", "e", light="dark")
    assert solve(g).route is None
    solution = solve(g, goal="quiet")
    # The approach at 14/20, then a hit with advantage, or else a miss whose damage cannot kill.
    assert (solution.chance, solution.exact) == (Fraction(14, 20) * (1 - Fraction(7, 20) ** 2), False)


def test_a_previewed_route_gives_each_check_on_the_way():
    planner = Planner(game("#####1#\n#####.#\n@......", "n"))
    assert planner.route_to((2, 2)).chance == 1
    route = planner.route_to((6, 2))
    assert [(check.at, check.what, check.chance) for check in route.checks] == [
        ((5, 2), "approach", Fraction(7, 10))
    ]
    assert planner.route_to((0, 0)) is None


def test_a_previewed_route_takes_loot_only_if_it_must_or_is_bound_for_the_exit():
    def left_after(plan, cell):
        return Planner(game(plan)).route_to(cell).ahead.game.loot_left

    # With four chests in reach, the ways that take some outnumber the layers that a preview keeps.
    hall = "@$.$.$.$...\n...........\n..........>"
    assert left_after(hall, (10, 0)) == 4
    assert left_after("@.$..\n....>", (4, 1)) == 0
    assert left_after("@$.$.$.$..>", (9, 0)) == 0


def test_danger_counts_the_ticks_that_a_cell_is_watched():
    turning = [{"at": [2, 0], "wait": 1, "face": "e"}, {"at": [2, 0], "wait": 3, "face": "w"}]
    forecast = danger(game(".....#@", {"route": turning, "facing": "w"}), 7)
    assert (forecast.share[4, 0], forecast.share[0, 0]) == (2 / 8, 6 / 8)
    assert forecast.at(1) == ({(3, 0): "plain", (4, 0): "plain"}, {1: ((2, 0), "e")})
