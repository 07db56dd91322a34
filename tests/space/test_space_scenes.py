import pickle
import random
from itertools import pairwise
from math import atan2, cos, dist, pi, sin, sqrt

import pytest

from footpad.space.cells import adjacent, in_cone, toward, turn
from footpad.space.features import Lamp, Wall
from footpad.space.memo import Memo
from footpad.space.space import Space


def drawn(picture, *walls, **rest):
    return Space(picture.split(), walls, **rest)


def test_directions_turn_and_point():
    assert [toward((0, 0), cell) for cell in [(0, -3), (5, 1), (4, 3), (-2, -2)]] == ["n", "e", "se", "nw"]
    assert (turn("n", -1), turn("w", 3)) == ("nw", "ne")
    assert [adjacent((1, 1), cell) for cell in [(2, 2), (1, 1), (3, 1)]] == [True, False, False]


def test_the_edges_of_a_cone_are_inside():
    assert [in_cone((0, 0), "e", 90, cell) for cell in [(7, 7), (7, -7), (7, 8)]] == [True, True, False]
    assert in_cone((0, 0), "se", 180, (-900, 900))
    assert in_cone((0, 0), "n", 360, (0, 5))
    cone = Space(["." * 9] * 9).cone((4, 4), "ne", 90, 2, 0)
    assert set(cone) == {(4, 2), (4, 3), (5, 3), (5, 4), (6, 4)}


def test_you_see_past_one_corner_but_not_through_a_diagonal_gap():
    assert (1, 1) in drawn(".# ..").view((0, 0), 5, 0)
    assert (1, 1) not in drawn(".# #.").view((0, 0), 5, 0)


def test_a_window_stops_steps_but_not_sight():
    space = drawn(".=.")
    assert dict(space.view((0, 0), 5, 0)) == {(2, 0): "none"}
    assert space.path((0, 0), (2, 0)) is None


def test_a_cell_behind_a_thin_wall_is_not_beside_a_thing():
    assert drawn("...", Wall(((1, 0), (1, 1)))).beside((1, 0)) == [(2, 0)]


def test_low_cover_shields_only_the_one_next_to_it():
    space = drawn("...c.")
    assert (space.cover((0, 0), (4, 0), 0), space.cover((4, 0), (0, 0), 0)) == ("half", "none")
    assert space.behind_low_cover((0, 0), (4, 0))


def test_opening_a_door_changes_near_views_and_spares_far_ones():
    space = drawn(".+." + "." * 20)
    assert (dict(space.view((0, 0), 2, 0)), set(space.view((0, 0), 2, 1))) == ({}, {(1, 0), (2, 0)})
    assert space.view((20, 0), 3, 0) is space.view((20, 0), 3, 1)
    assert space.cone((20, 0), "w", 90, 3, 0) is space.cone((20, 0), "w", 90, 3, 1)


def test_a_door_is_worked_from_either_side_and_must_be_open_to_enter():
    space = drawn("... #+# ...")
    assert space.doors[0].handles == {(x, y) for x in range(3) for y in (0, 2)}
    assert space.steps((1, 0))["s"] == ((1, 1), 1, 1)
    assert space.steps((1, 1))["s"] == ((1, 2), 1, 0)
    assert space.doors_near((0, 0)) == (0,)


@pytest.mark.parametrize("seed", range(150))
def test_every_thin_door_in_a_wall_is_a_way_through_and_the_only_one(seed):
    rng = random.Random(seed)
    angle = rng.choice([0, pi / 4, pi / 2, 3 * pi / 4, rng.uniform(0, pi)])
    x, y = (5 + rng.choice([0, 0.5, rng.random()]) for _ in "xy")
    half = rng.choice([0.1, 0.25, 0.38, 0.5, sqrt(0.5), 1])
    a, b, c, d = ((x + cos(angle) * along, y + sin(angle) * along) for along in (-20, -half, half, 20))
    space = Space(["." * 11] * 11, [Wall((a, b)), Wall((b, c), "door"), Wall((c, d))])
    here, there = ((int(x - sin(angle) * away), int(y + cos(angle) * away)) for away in (-3, 3))
    walk = space.path(here, there).cells
    assert any(step.through for p, q in pairwise(walk) for step in space.steps(p).values() if step.to == q)
    assert len(space.doors[0].handles) >= 2
    assert space.cover(here, there, 0) == "total"


def test_sound_goes_round_walls_over_crates_and_weakly_through_doors():
    assert drawn(".#. ...").sound((0, 0), 5, 0)[2, 0] == 1
    assert (2, 0) not in drawn(".#.").sound((0, 0), 50, 0)
    assert drawn(".c.").sound((0, 0), 2, 0) == {(0, 0): 2, (1, 0): 1, (2, 0): 0}
    assert [drawn(".+.").sound((0, 0), 6, doors)[2, 0] for doors in (0, 1)] == [1, 4]
    assert drawn(".=.").sound((0, 0), 6, 1)[2, 0] == 1
    assert drawn("...", Wall(((1, 0), (1, 1)), "window")).sound((0, 0), 6, 0)[2, 0] == 1


def test_lamps_can_be_doused_and_lanterns_carried():
    space = drawn("......", lamps=[Lamp((0, 0), 1)], light="dark")
    assert [space.light((x, 0), 0) for x in range(4)] == ["bright", "bright", "dim", "dark"]
    assert space.light((0, 0), 0, doused=1) == "dark"
    assert space.light_field(0, 1, (Lamp((5, 0), 1),)).tolist() == [[0, 0, 0, 1, 2, 2]]
    assert space.light((3, 0), 0, 1, (Lamp((5, 0), 1),)) == "dim"


def test_a_path_hugs_the_straight_line_and_avoids_what_it_is_told_to():
    space = Space(["." * 13] * 5)
    assert all(abs(y - x / 3) < 0.7 for x, y in space.path((0, 0), (12, 4)).cells)
    assert space.path((0, 0), (2, 0), avoid={(1, 0), (2, 0)}).cells == ((0, 0), (1, 1), (2, 0))


def test_a_long_search_for_a_sealed_cell_gives_up():
    assert Space(["." * 90 + "#."] * 90).path((0, 0), (91, 0)) is None


def test_an_outline_follows_the_walls_and_rounds_off_at_its_reach():
    space = Space(["." * 11] * 11, [Wall(((7, 0), (7, 11)))])
    points = space.outline((5.5, 5.5), 3, 0)
    assert all(x <= 7 + 1e-6 and (x > 7 - 1e-6 or dist((x, y), (5.5, 5.5)) > 3 - 1e-6) for x, y in points)
    assert min(dist(point, (7, 5.5 + sqrt(9 - 1.5**2))) for point in points) < 1e-3
    angles = [atan2(y - 5.5, x - 5.5) for x, y in points[1:]]
    assert all(later > earlier - 1e-9 for earlier, later in pairwise(angles))


def test_a_cache_stays_within_its_budget():
    memo = Memo(megabytes=1)
    for number in range(100):
        memo.keep(number, number, 2**18)
        assert number in memo
        assert len(memo) <= 5


def test_a_space_survives_pickling():
    space = drawn(".+.")
    space.view((0, 0), 3, 1)
    assert set(pickle.loads(pickle.dumps(space)).view((0, 0), 3, 1)) == {(1, 0), (2, 0)}
