"""Plans and route previews for a party."""

from fractions import Fraction

import pytest

from footpad.formats.level.levels import load_level
from footpad.planning.party.bounds import upper_bound
from footpad.planning.party.gathering import preparations
from footpad.planning.routes import Planner
from footpad.planning.solver import solve
from footpad.sim.game import Game
from party.brute_force import best_party_chance, random_party_game
from party.party_files import fell
from party.test_engine import LONG_BACK, NONE, ONE, A, B, C, D, column, party
from scenes import play

# Random levels on which brute force is quick: (way of rolling, seed, with a door).
SEEDS = [
    ("each", 0, False),
    ("each", 2, False),
    ("all", 2, False),
    ("half", 6, False),
    ("best", 3, True),
    ("worst", 2, False),
]


@pytest.mark.parametrize(("mode", "seed", "doors"), SEEDS)
def test_brute_force_lies_within_the_solvers_bounds(mode, seed, doors):
    g = random_party_game(seed, mode, doors=doors)
    solution, best = solve(g), best_party_chance(g)
    assert 0 < solution.chance <= best + 1e-10 and best <= solution.at_most + 1e-10
    assert solution.exact == (solution.chance == solution.at_most)


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("each", A * B * C * D), ("all", A * B * C * D), ("half", 1 - NONE - ONE), ("best", A), ("worst", B)],
)
def test_a_column_past_one_back_is_proved_best(mode, expected):
    solution = solve(column(LONG_BACK, mode=mode))
    assert (solution.chance, solution.exact) == (expected, True)


def test_only_the_best_sneak_fetches_guarded_loot():
    g = party(
        "###########\n.........1#\n.@>......$#", {"facing": "n"}, at=[(0, 2)], stealths=(-5, 9), light="dark"
    )
    solution = solve(g)
    # d20 + 9 must beat the guard's 12.
    assert (solution.chance, solution.exact) == (Fraction(17, 20), True)
    assert {check.who for check in solution.route.checks} == {2}


def test_everyone_hides_first_where_the_rules_need_it():
    g = column(rules="hide-action", stealths=(9, 4, 4, 4))
    assert solve(g).chance == Fraction(15, 20) * Fraction(10, 20) ** 3


def test_a_preview_times_the_whole_column_past_a_patrol():
    g = Game(load_level("12-single-file"))
    for _ in range(12):
        route, twin = Planner(g).route_to((18, 4)), g.copy()
        play(twin, route.words)
        assert route.chance == 1 and twin.state.ghost
        assert [each.at for each in twin.state.actors.subjects] == [(18, 4), (17, 4), (16, 4), (15, 4)]
        play(g, "wait wait")


@pytest.mark.parametrize("mode", ["each", "all"])
def test_one_who_stands_on_an_exit_leaves_before_any_check(mode):
    g = party("@$>####\n####1>.", {"facing": "w"}, at=[(5, 1)], light="dark", mode=mode)
    solution = solve(g)
    assert (solution.chance, solution.exact) == (1, True)
    assert upper_bound(g, [1], 1, lambda: None) == 1


def test_with_no_plan_the_member_who_is_stuck_is_named():
    solution = solve(party(".#.@....>", at=[(0, 0)]))
    assert [each.reason for each in solution.barriers] == ["B: Walls shut off the exit at 8,0."]


def test_a_plan_past_a_sentry_that_uses_dice_is_an_estimate():
    solution = solve(party(".@...>\n######\n..1...", {"brain": "wander"}, at=[(0, 0)]))
    assert solution.chance == 1 and solution.estimate and not solution.exact


def test_only_those_on_their_feet_are_told_to_hide():
    g = column(rules="hide-action")
    fell(g, 3)
    (moves,) = preparations(g)
    assert " ".join(map(str, moves)) == "control:2 rules.hide control:4 rules.hide control:1 rules.hide"


def test_a_preview_has_everyone_hide_first_where_the_rules_need_it():
    route = Planner(column(rules="hide-action", stealths=(9, 4, 4, 4))).route_to((10, 2))
    assert route.chance == Fraction(15, 20) * Fraction(10, 20) ** 3


def test_those_who_wait_hide_too_if_they_roll_in_the_partys_check():
    # Walled apart, they form no column, and whoever goes first passes a sentry's back.
    drawing = "#####1####\n#####.####\n...@.....>\n##########\n.........>\n#####.####\n#####2####"
    g = party(drawing, "n", "s", at=[(3, 4)], stealths=(9, 4), mode="all", rules="hide-action")
    assert solve(g).chance == Fraction(15, 20) * Fraction(10, 20)


@pytest.mark.parametrize("place", [2, 3])
def test_one_from_the_middle_of_the_column_can_lead_it_past_a_patrol(place):
    g = Game(load_level("12-single-file"))
    play(g, f"control:{place}")
    for _ in range(4):
        assert Planner(g).route_to((19, 4)).chance == 1
        play(g, "wait " * 6)


def test_one_who_stands_on_an_exit_is_still_checked_if_it_fetches_the_loot():
    g = party(
        "###########\n.........1#\n.@>......$#", {"facing": "n"}, at=[(2, 2)], stealths=(-5, 9), light="dark"
    )
    assert upper_bound(g, [1], 1, lambda: None) == Fraction(17, 20)


@pytest.mark.parametrize(("cell", "bound"), [(".", A * B * C * D), ("+", 1)])
def test_a_door_that_one_could_work_for_another_leaves_no_bound(cell, bound):
    g = column(LONG_BACK.replace(".>", f"{cell}>"))
    assert upper_bound(g, [1], 1, lambda: None) == bound
