import pytest

from footpad.errors import FootpadError
from footpad.sim import events as ev
from footpad.sim.moves import Move, parse_move, parse_moves
from footpad.sim.queries.explain import own_view
from footpad.sim.queries.offers import chores
from scenes import game, only, play, sentry, wait


@pytest.mark.parametrize(
    ("stance", "at", "ticks"), [("walk", (2, 0), 2), ("crouch", (2, 0), 4), ("run", (4, 0), 2)]
)
def test_each_stance_has_its_pace(stance, at, ticks):
    g = game("@......>")
    play(g, f"{stance} e e")
    assert (g.state.player.at, g.ticks) == (at, ticks)


def test_a_step_into_a_wall_is_refused_and_takes_no_time():
    g = game("@#>")
    assert only(play(g, "e"), ev.Refused)[0].reason == "the way is blocked"
    assert g.ticks == 0


def test_the_exit_opens_only_with_all_the_loot():
    g = game("$@>")
    play(g, "e")
    assert g.result == "playing"
    play(g, "w w e e")
    assert (g.result, g.ghost, g.ticks) == ("escaped", True, 5)


def test_a_run_takes_loot_in_passing_and_stops_at_the_exit():
    g = game("@$.>.")
    play(g, "run e e")
    assert (g.result, g.state.player.at) == ("escaped", (3, 0))


def test_stepping_at_a_shut_door_opens_it():
    g = game("@+.>")
    play(g, "e")
    assert (g.state.player.at, g.state.world.doors) == ((0, 0), 1)
    play(g, "e")
    assert g.refusal("shut")
    play(g, "e shut")
    assert (g.state.player.at, g.state.world.doors) == ((2, 0), 0)


def test_a_thin_door_is_opened_and_crossed():
    g = game("@.>", wall=[{"line": [[1, 0], [1, 1]], "kind": "door"}])
    play(g, "e e e")
    assert (g.result, g.ticks) == ("escaped", 3)


@pytest.mark.parametrize(
    ("floor", "stance", "carries"),
    [
        (".", "walk", 0),
        ("~", "walk", 5),
        ("~", "crouch", 0),
        (".", "run", 6),
        (",", "run", 2),
        (",", "walk", 0),
    ],
)
def test_how_far_a_step_carries(floor, stance, carries):
    sounds = only(play(game(f"@{floor}#"), f"{stance} e"), ev.Sounded)
    assert [sound.loudness for sound in sounds] == [carries] * bool(carries)


def test_a_peek_through_a_keyhole_shows_the_room_and_leaves_the_door_shut():
    g = game("@+..1", "w")
    assert (4, 0) not in own_view(g)
    play(g, "peek:e")
    assert own_view(g)[4, 0] == "plain"
    assert (g.state.world.doors, sentry(g).mood) == (0, "calm")


def test_a_peek_round_a_corner_sees_without_being_seen():
    g = game("@####\n....1", "w")
    play(g, "peek:s face:e")
    assert (4, 1) not in own_view(g)
    play(g, "peek:s")
    assert (4, 1) in own_view(g)
    assert sentry(g).mood == "calm"


def test_a_loop_comes_round_and_a_back_and_forth_turns_back():
    route = [[0, 0], [2, 0], [2, 2]]
    for mode, expected in [
        ("loop", [(1, 0), (2, 0), (2, 1), (2, 2), (1, 1), (0, 0), (1, 0)]),
        ("back-and-forth", [(1, 0), (2, 0), (2, 1), (2, 2), (2, 1), (2, 0), (1, 0)]),
    ]:
        events = wait(game("...\n...\n...", {"route": route, "mode": mode}), 7)
        assert [moved.end for moved in only(events, ev.Moved)] == expected


def test_a_sentry_waits_and_faces_as_its_waypoints_say():
    route = [{"at": [0, 0], "wait": 2, "face": "s"}, {"at": [1, 0], "wait": 1, "face": "n"}]
    g, poses = game("..", {"route": route}), []
    for _ in range(6):
        g.play("wait")
        poses.append((sentry(g).at[0], sentry(g).facing))
    assert poses == [(0, "s"), (0, "s"), (1, "e"), (1, "n"), (0, "w"), (0, "s")]


@pytest.mark.parametrize(
    ("x", "walls", "doused"), [(1, [], 1), (2, [], 0), (1, [{"line": [[1, 0], [1, 1]]}], 0)]
)
def test_a_lamp_is_doused_only_from_beside_it(x, walls, doused):
    g = game("@..>", lamp=[{"at": [x, 0]}], wall=walls)
    g.play("douse")
    assert g.state.world.doused == doused


def test_the_chores_on_offer_are_the_hands_moves_that_are_possible():
    g = game("@+.>", lamp=[{"at": [0, 0]}])
    assert chores(g) == [Move("open"), Move("douse")]


def test_a_sentry_shuts_doors_behind_it():
    g = game("..+...", {"route": [[0, 0], [5, 0]]})
    wait(g, 2)
    assert g.state.world.doors == 1
    wait(g, 2)
    assert (sentry(g).at, g.state.world.doors) == ((4, 0), 0)


@pytest.mark.parametrize(
    "move",
    [
        Move("ne"),
        Move("throw", (5, 3)),
        Move("peek", "sw"),
        Move("attack", 2, (("stones", 4),), "hand crossbow/é", (True, False), (20, 1), 3),
    ],
)
def test_a_move_reads_back_from_its_word(move):
    assert parse_move(str(move)) == move


def test_moves_are_read_as_people_type_them():
    assert parse_moves(" E, e\r\n Wait ") == [Move("e"), Move("e"), Move("wait")]


@pytest.mark.parametrize("word", ["e/", "throw:1,x", "strike/stones=many", "strike/answers=maybe", ":3"])
def test_a_broken_word_is_named(word):
    with pytest.raises(FootpadError, match="move"):
        parse_move(word)


def test_an_unknown_verb_suggests_the_nearest():
    with pytest.raises(FootpadError, match="takedown"):
        game("@>").play("takedwon")
