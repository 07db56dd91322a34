"""Locks, keys and optional loot."""

import pytest

from footpad.errors import FootpadError
from footpad.sim import events as ev
from footpad.sim.stars import stars_earned
from scenes import game, level, only, play, sentry, wait

LOCK = [{"at": [1, 0], "ticks": 3, "noise": 4}]


def test_a_lock_takes_its_ticks_to_force_and_work_that_is_broken_off_is_kept():
    g = game("@+>", lock=LOCK)
    assert "locked" in g.refusal("open")
    events = play(g, "force wait e force:1")
    assert [event.left for event in only(events, ev.Forced)] == [2, 1, 0]
    assert g.refusal("force") == "there is no locked door at hand"
    play(g, "e e e")
    assert (g.ghost, g.ticks) == (True, 7)


@pytest.mark.parametrize(("gap", "heard"), [(3, True), (4, False)])
def test_forcing_is_heard_as_far_as_the_lock_says_even_crouched(gap, heard):
    g = game("1" + "." * gap + "@+>", "w", lock=[{"at": [gap + 2, 0], "noise": 4}])
    play(g, "crouch force")
    assert (sentry(g).mood == "suspicious") == heard


def test_a_key_opens_the_locks_of_its_name_and_no_others():
    locks = [{"at": [3, 0], "key": "Brass"}, {"at": [5, 0]}]
    g = game("@*1+.+>", {"facing": "e", "pocket": "key", "key": "brass "}, lock=locks)
    events = play(g, "e/force=20 takedown/force=20,20,1 e")
    assert [event.doors for event in only(events, ev.Unlocked)] == [(0,)]
    assert g.state.world.locked == 0b10 and not g.state.player.inventory.items


def test_a_sentry_walks_through_a_locked_door_and_leaves_it_locked():
    g = game("@*#1+...\n>*######", {"route": [[3, 0], {"at": [7, 0], "wait": 20}]}, lock=[{"at": [4, 0]}])
    wait(g, 6)
    assert sentry(g).at == (7, 0) and (g.state.world.doors, g.state.world.locked) == (0, 1)


def test_a_thin_door_is_locked_from_the_cell_beside_it():
    g = game("@.>", wall=[{"line": [[1, 0], [1, 1]], "kind": "door"}], lock=[{"at": [0, 0], "ticks": 1}])
    assert only(play(g, "e"), ev.Forced) and only(play(g, "e"), ev.WorkedDoor)


@pytest.mark.parametrize(("words", "left"), [("e e", 1), ("w e e e", 0)])
def test_optional_loot_is_taken_by_a_step_and_is_not_needed(words, left):
    g = game(".@$>", optional=[[0, 0]])
    play(g, words)
    assert (g.result, g.optional_left) == ("escaped", left)


def test_optional_loot_does_not_stand_in_for_needed_loot():
    g = game("$@$>", optional=[[2, 0]])
    play(g, "run e")
    assert (g.result, g.loot_left, g.optional_left) == ("playing", 1, 0)


def test_a_party_leaves_without_the_optional_loot_of_a_member_who_fell():
    g = game(".@..>", optional=[[2, 0]], party="each", ally=[{"at": [0, 0]}])
    play(g, "e")
    assert g.state.player.inventory.loot == 0 and g.optional_left == 0


@pytest.mark.parametrize(
    ("guard", "keys", "message"),
    [
        ({}, {"lock": [{"at": [0, 0]}]}, "no door at 0,0"),
        ({}, {"lock": [{"at": [1, 0]}] * 2}, "has a lock already"),
        ({"key": "brass"}, {"lock": LOCK}, "Add pocket"),
        ({"key": "brass", "pocket": "key"}, {"lock": LOCK}, "no lock has key"),
        ({}, {"optional": [[9, 9]]}, "off the map"),
    ],
)
def test_a_lock_or_key_that_makes_no_sense_is_refused_with_its_line(guard, keys, message):
    with pytest.raises(FootpadError, match=rf"line \d+.*{message}"):
        level("@+.1>", guard, **keys)


def test_breaking_one_lock_keeps_the_work_done_on_another():
    g = game(".+@+>", lock=[{"at": [1, 0], "ticks": 1}, {"at": [3, 0], "ticks": 3}])
    events = play(g, "force:e force:w force:e")
    assert [(event.door, event.left) for event in only(events, ev.Forced)] == [(1, 2), (0, 0), (1, 1)]


@pytest.mark.parametrize(("words", "stars"), [("e e", []), ("w e e e", ["all_loot"]), ("w", [])])
def test_the_star_for_all_loot_needs_the_optional_loot_and_an_escape(words, stars):
    g = game(".@$>", optional=[[0, 0]], par={"all_loot": True})
    play(g, words)
    assert stars_earned(g) == stars


@pytest.mark.parametrize(("words", "stars"), [("wait e e", ["ticks"]), ("wait wait e e", [])])
def test_the_star_for_ticks_is_had_on_par_and_not_after(words, stars):
    g = game("@.>", par={"ticks": 3})
    play(g, words)
    assert stars_earned(g) == stars


def test_a_run_goes_past_an_exit_whose_optional_loot_would_not_win():
    g = game("@>.$", optional=[[1, 0]])
    play(g, "run e")
    assert (g.state.player.at, g.result) == ((2, 0), "playing")
