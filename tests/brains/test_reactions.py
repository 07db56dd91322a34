import pytest

from footpad.sim import events as ev
from footpad.sim.combat import conditions
from scenes import game, only, play, sentry, wait

TOUGH = ["attacker.srd5.hp=500"]


def modes(g, ticks, number=1):
    """The modes that a sentry goes through, in order."""
    seen = [sentry(g, number).brain.mode]
    for _ in range(ticks):
        g.play("wait")
        if sentry(g, number).brain.mode != seen[-1]:
            seen.append(sentry(g, number).brain.mode)
    return seen


def found(events):
    return [(event.who, event.clue) for event in only(events, ev.Discovered)]


def test_a_stone_draws_a_sentry_off_its_post_and_it_goes_back():
    g = game("@*=.....1", "e", light="dark")
    assert only(g.play("throw:4,0"), ev.Said)
    assert modes(g, 6) == ["Investigate"] and sentry(g).at == (5, 0)
    assert modes(g, 20) == ["Investigate", "Patrol"]
    assert (sentry(g).at, sentry(g).facing, g.state.player.inventory.stones) == ((8, 0), "e", 2)


@pytest.mark.parametrize(
    ("drawing", "heard"), [("@~....1", True), ("@~.....1", False), ("@~#1", False), ("@~..+.1", False)]
)
def test_sound_goes_by_open_ways_and_doors_muffle_it(drawing, heard):
    g = game(drawing, "e")
    g.play("e")
    assert (sentry(g).brain.mode == "Investigate") == heard


def test_a_door_is_heard_unless_you_crouch():
    for stance, mode in (("walk", "TurnToLook"), ("crouch", "Patrol")):
        g = game("@+1", "e", light="dark")
        play(g, f"{stance} e/force=20")
        assert sentry(g).brain.mode == mode


def test_a_lost_intruder_is_searched_for_and_leaves_the_sentry_jumpy():
    g = game("1.......@" + "." * 30, "e", light="dark", lamp=[{"at": [8, 0], "radius": 0.4}])
    play(g, "wait run" + " e" * 14)
    assert modes(g, 200) == ["Search", "PatrolWarily", "Patrol"]
    assert sentry(g).at == (0, 0)


def test_a_shout_brings_those_in_earshot():
    g = game("@..1.......2" + "." * 12 + "3", "w", "e", "e", settings=TOUGH)
    wait(g, 2)
    assert [sentry(g, n).mood for n in (1, 2, 3)] == ["hunting", "searching", "calm"]


def test_a_spotter_runs_to_the_bell_and_rouses_everyone():
    g = game("@.....1...#" + "." * 20 + "2", "w", "e", bells=[[9, 0]], settings=TOUGH)
    assert modes(g, 8)[:3] == ["Patrol", "RingBell", "Chase"]
    assert sentry(g, 2).mood == "searching"


def corpse_in_the_way(rules="silent-takedown"):
    """Sentry 2 turns to look at sentry 1's post after 30 ticks."""
    watch = [{"at": [12, 0], "wait": 30, "face": "e"}, {"at": [12, 0], "wait": 99, "face": "w"}]
    return game("***@*.1.....2\n######.c#####", "e", {"route": watch}, rules=rules)


def test_a_body_is_found_and_starts_a_search():
    g = corpse_in_the_way()
    play(g, "e/force=20 e takedown/force=20,20 w w w w w")
    assert found(wait(g, 25)) == [(2, "corpse")]
    assert sentry(g, 2).brain.mode == "Search"


def test_a_hidden_body_is_not_found_but_its_post_is_missed():
    g = corpse_in_the_way()
    play(g, "e/force=20 e takedown/force=20,20 drag w w hide w w w")
    assert found(wait(g, 25)) == [(2, "absence")]
    assert sentry(g, 2).brain.mode == "Investigate"


def test_a_body_is_found_where_it_was_dragged_to():
    g = corpse_in_the_way()
    play(g, "e/force=20 e takedown/force=20,20 drag w drop w w w")
    finds = {(event.clue, event.at) for event in only(wait(g, 25), ev.Discovered)}
    assert finds == {("corpse", (5, 0)), ("absence", (6, 0))}


def test_a_body_hidden_where_it_fell_is_not_found():
    g = corpse_in_the_way()
    play(g, "e/force=20 e takedown/force=20,20 drag e hide w w w w w w")
    assert sentry(g).at == (6, 0) and found(wait(g, 25)) == [(2, "absence")]


def test_a_sentry_that_dies_while_out_cold_is_found_as_a_corpse():
    g = corpse_in_the_way("sentry-removal")
    play(g, "e/force=1 e knockout/force=20,3,1,1,1,10,10 w w w w w")
    assert sentry(g).down and not sentry(g).dead
    conditions.hurt(g, sentry(g), 99, None)
    assert found(wait(g, 30)) == [(2, "corpse")]


def test_dragging_is_slow_and_the_body_comes_behind():
    g = corpse_in_the_way()
    play(g, "e/force=20 e takedown/force=20,20 drag")
    before = g.ticks
    play(g, "w w drop")
    assert (g.ticks - before, sentry(g).at) == (5, (4, 0))


def test_an_unconscious_colleague_is_woken():
    g = corpse_in_the_way("sentry-removal")
    play(g, "e/force=1 e knockout/force=20,3,1,1,1,10,10 w w w w w")
    events = wait(g, 30)
    assert found(events) == [(2, "unconscious")]
    assert sentry(g).able and [sentry(g, n).brain.mode for n in (1, 2)] == ["Search", "Search"]


def turning_round(drawing, **keys):
    """The sentry looks east for 12 ticks, and then west."""
    at = [drawing.index("1"), 0]
    return game(
        drawing,
        {"route": [{"at": at, "wait": 12, "face": "e"}, {"at": at, "wait": 200, "face": "w"}]},
        **keys,
    )


def test_missing_loot_is_noticed_once():
    g = turning_round("*" * 9 + "@$....1")
    play(g, "e" + " w" * 10)
    assert found(wait(g, 3)) == [(1, "loot")]
    assert sentry(g).brain.mode == "Search"


def test_a_door_left_open_is_shut_again():
    g = turning_round("*.....@+....1")
    play(g, "e" + " w" * 6)
    assert found(wait(g, 12)) == [(1, "door")]
    assert g.state.world.doors == 0


def test_a_door_shut_behind_you_is_no_clue():
    g = turning_round("......@+....1")
    play(g, "e shut")
    assert found(wait(g, 20)) == [] and g.state.ghost


def test_a_doused_lamp_is_lit_again():
    g = turning_round("......@.....1", light="dark", lamp=[{"at": [7, 0], "radius": 1}])
    play(g, "douse" + " w" * 6)
    assert g.surroundings().light((7, 0)) == "dark"
    assert found(wait(g, 12)) == [(1, "lamp")]
    assert g.surroundings().light((7, 0)) == "bright"


def test_a_beast_growls_and_leaves_lamps_alone():
    g = game("@.....1", {"creature": "hound", "facing": "w", "range": 5}, lamp=[{"at": [1, 0], "radius": 1}])
    play(g, "douse")
    assert modes(g, 3) == ["Patrol"]
    assert [said.text for said in only(g.play("throw:4,0"), ev.Said)] == ["Grrr…"]


def test_a_sleeper_goes_back_to_sleep():
    g = game("@*=.....1", {"facing": "e", "asleep": True}, light="dark")
    g.play("throw:4,0")
    assert not sentry(g).asleep
    wait(g, 30)
    assert sentry(g).asleep and sentry(g).at == (8, 0)
