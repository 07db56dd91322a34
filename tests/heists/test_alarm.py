"""The alarm ladder: what raises it, what each rung does, and how sentries hunt under it."""

import pytest

from footpad.errors import FootpadError
from footpad.formats.level.levels import level_from_text
from footpad.formats.level.writer import self_contained
from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.replay.narration import describe
from footpad.sim.replay.reenactment import reenact
from scenes import game, level, only, play, sentry, wait
from scripts.scripted import rules

RUNGS = [{}] * 4
CELLS = "@.#1......\n..#.......\n>.#......>"


def rises(events):
    return [(event.tick, event.rung, event.cause) for event in only(events, ev.AlarmRose)]


def test_time_raises_it_to_the_top_and_disturbs_nobody():
    g = game(CELLS, "e", alarm={"every": 5}, rung=RUNGS[:2])
    assert rises(wait(g, 30)) == [(5, 1, "time"), (10, 2, "time")]
    play(g, "s s")
    assert g.ghost


def test_a_chase_is_one_sighting_however_many_see_it():
    g = game("@....1\n.....2\n>.....", "w", "w", alarm={"sighting": 2}, rung=RUNGS)
    assert rises(wait(g, 3)) == [(1, 1, "sighting"), (1, 2, "sighting")]


def test_missing_loot_counts_once_whoever_finds_it():
    turns = [
        {"route": [{"at": [6, y], "wait": 6, "face": "e"}, {"at": [6, y], "wait": 90, "face": "w"}]}
        for y in (0, 1)
    ]
    g = game("#*$....\n#*.....\n@*#####\n>######", *turns, rung=RUNGS, alarm={"sighting": 0, "bell": 0})
    events = play(g, "e n n e w s s w") + wait(g, 4)
    assert len({event.who for event in only(events, ev.Discovered)}) == 2
    assert rises(events) == [(7, 1, "loot")]


def test_a_body_raises_it_when_it_is_found():
    finder = {"route": [{"at": [7, 0], "wait": 8, "face": "e"}, {"at": [7, 0], "wait": 90, "face": "w"}]}
    g = game("@*1.....\n>*######", "e", finder, rung=RUNGS, alarm={"body": 3, "sighting": 0})
    events = play(g, "e/force=20 takedown/force=20,20,1")
    assert sentry(g).down and not rises(events)
    assert rises(play(g, "s") + wait(g, 6)) == [(9, rung, "body") for rung in (1, 2, 3)]


def test_a_rung_wakes_sleepers_who_then_stay_awake():
    g = game(CELLS, {"asleep": True}, alarm={"every": 3}, rung=[{}, {"wake": True}])
    assert [(wait(g, 1), sentry(g).asleep)[1] for _ in range(9)] == [True] * 5 + [False] * 4


def test_a_lamp_that_waits_for_its_rung_is_dark_and_is_no_clue():
    g = game(CELLS, "e", light="dark", lamp=[{"at": [6, 0], "rung": 1}], alarm={"every": 9}, rung=RUNGS)
    g.state.traces = True
    assert not only(wait(g, 8), ev.Discovered) and g.surroundings().light((6, 1)) == "dark"
    wait(g, 1)
    assert g.surroundings().light((6, 1)) == "bright" and g.state.ghost


def test_a_patrol_changes_on_its_rung():
    change = {"rung": 1, "route": [{"at": [8, 0], "face": "s"}]}
    g = game(CELLS, {"reroute": change}, alarm={"every": 4}, rung=RUNGS)
    places = [(wait(g, 1), sentry(g).at[0])[1] for _ in range(12)]
    assert places == [3, 3, 3, 4, 5, 6, 7, 8, 8, 8, 8, 8] and sentry(g).facing == "s"


def test_a_guard_is_nowhere_until_it_arrives_and_then_beside_whoever_is_on_its_post():
    g = game("@1..\n>...", {"rung": 1, "facing": "e"}, alarm={"every": 3}, rung=RUNGS[:1], light="dark")
    assert not only(play(g, "e wait"), ev.Checked | ev.Refused) and g.state.ghost
    (arrival,) = only(wait(g, 1), ev.Arrived)
    assert arrival.tick == 3 and max(abs(arrival.at[0] - 1), arrival.at[1]) == 1 and sentry(g).able


def test_the_post_of_a_guard_that_has_yet_to_arrive_is_not_missed():
    g = game("@#1..2\n>#....", "e", {"rung": 1}, alarm={"every": 9}, rung=RUNGS[:1])
    g.state.traces = True
    assert not only(wait(g, 8), ev.Discovered) and g.state.ghost


@pytest.mark.parametrize(("waits", "result"), [(1, "escaped"), (2, "playing")])
def test_a_shut_exit_is_no_way_out(waits, result):
    g = game(">.@.>", alarm={"every": 3}, rung=[{"shut": [[0, 0]]}])
    play(g, "wait " * waits + "w w")
    assert g.result == result
    play(g, "e e e e")
    assert g.result == "escaped"


CORNER = "1....@......\n#########.##\n#########...\n###########.\n>...........\n"


@pytest.mark.parametrize("ladder", [False, True])
def test_only_under_a_ladder_does_a_hunter_follow_quiet_steps_round_a_corner(ladder):
    g = game(CORNER, {"facing": "e", "range": 6}, **{"rung": RUNGS} if ladder else {})
    play(g, "e e e e s s e e s s w w")
    assert (sentry(g).brain.lead == g.state.player.at) == ladder


@pytest.mark.parametrize("ladder", [False, True])
def test_only_under_a_ladder_does_a_friend_close_the_way_out(ladder):
    drawing = "1....@*#" + "." * 18 + "2...>"
    g = game(drawing, "e", "n", **{"rung": RUNGS} if ladder else {})
    wait(g, 4)
    assert (sentry(g, 2).at == (30, 0)) == ladder


def test_a_rule_file_reads_and_raises_it():
    script = "if alarm >= 2:\n    return 'noticed'\nraise_alarm()\nreturn 'unnoticed'"
    drawing = "###1###2###3###\n###.###.###.###\n@.............>"
    made = level(drawing, "n", "n", "n", rung=RUNGS)
    g = Game(type(made)(**{**made.__getstate__(), "rules": rules(script)}))
    events = play(g, "e " * 11)
    assert [event.outcome for event in only(events, ev.Checked)] == ["unnoticed", "unnoticed", "noticed"]
    assert rises(events) == [(3, 1, "rules"), (7, 2, "rules"), (11, 3, "sighting")]


def everything():
    return level(
        "@.+.1.....\n..#.......\n>.#......>",
        {"pocket": "key", "key": "brass", "asleep": True, "reroute": {"rung": 2, "route": [[5, 2], [7, 2]]}},
        {"route": [[9, 0]], "rung": 2, "range": 1},
        lamp=[{"at": [6, 0], "rung": 1}],
        lock=[{"at": [2, 0], "key": "Brass", "ticks": 2, "noise": 0}],
        optional=[[1, 1]],
        alarm={"every": 3, "body": 2},
        rung=[{"name": "Uneasy", "wake": True}, {"shut": [[9, 2]]}],
    )


def test_the_log_says_why_it_rose_and_what_follows():
    g = Game(everything())
    assert [describe(event, g) for event in only(wait(g, 6), ev.AlarmRose)] == [
        "Time passes, and the alarm rises to Uneasy: sleepers wake, a lamp is lit.",
        "Time passes, and the alarm rises to Alarm 2: a patrol changes, a guard arrives, an exit shuts.",
    ]


def test_it_is_written_out_and_read_back_whole():
    first = everything()
    again = level_from_text(self_contained(first))
    assert all(getattr(again, key) == getattr(first, key) for key in ("ladder", "locks", "loot", "optional"))
    assert again.sentries == first.sentries


def test_events_alone_bring_a_game_to_the_same_state():
    played, shown = Game(everything()), Game(everything())
    for word in ("se", "n", "e", "wait", "e", "wait", "wait"):
        reenact(shown, played.play(word), played.ticks)
        assert shown.state.world._replace(ajar=0) == played.state.world._replace(ajar=0)
        assert [each.at for each in shown.state.sentries] == [each.at for each in played.state.sentries]


@pytest.mark.parametrize(
    ("guard", "keys", "message"),
    [
        ({"rung": 2}, {"rung": [{}]}, "has 1 rung, so there is no rung 2"),
        ({"rung": 1, "pocket": "loot"}, {"rung": [{}]}, "may never arrive"),
        ({"reroute": {"rung": 1, "route": [[0, 1]]}}, {"rung": [{}]}, "out of reach"),
        ({}, {"alarm": {"every": 3}}, "no rungs"),
        ({}, {"lamp": [{"at": [0, 0], "rung": 1}]}, "no rung 1"),
        ({}, {"rung": [{"shut": [[1, 1]]}]}, "no exit at 1,1"),
        ({}, {"rung": [{"shut": [[0, 2]]}, {"shut": [[9, 2]]}]}, "shuts the last exit"),
        ({}, {"rung": {"wake": True}}, r"write \[\[rung\]\]"),
        ({}, {"rung": [{}] * 21}, "20"),
    ],
)
def test_a_ladder_that_makes_no_sense_is_refused_with_its_line(guard, keys, message):
    with pytest.raises(FootpadError, match=rf"line \d+.*{message}"):
        level(CELLS, guard, **keys)


@pytest.mark.parametrize("creature", ["guard", "hound", "skeleton"])
def test_only_a_friend_with_a_mind_closes_the_way_out(creature):
    g = game("1....@*#" + "." * 18 + "2...>", "e", {"facing": "n", "creature": creature}, rung=RUNGS)
    wait(g, 8)
    assert (sentry(g, 2).at == (30, 0)) == (creature == "guard")


def test_loot_and_the_bell_each_raise_it_by_their_own_number():
    turn = {"route": [{"at": [6, 0], "wait": 6, "face": "e"}, {"at": [6, 0], "wait": 90, "face": "w"}]}
    g = game("#*$....\n#*.....\n@*#####\n>######", turn, rung=RUNGS, alarm={"loot": 3, "sighting": 0})
    assert rises(play(g, "e n n e w s s w")) == [(7, rung, "loot") for rung in (1, 2, 3)]
    g = game(">@.....1.", "w", bells=[[8, 0]], rung=RUNGS, alarm={"bell": 3, "sighting": 0})
    assert [cause for *_, cause in rises(wait(g, 3))] == ["bell"] * 3


def test_a_guard_whose_post_is_a_shut_door_arrives_beside_it():
    g = game("@>#.+.", {"route": [[4, 0]], "rung": 1}, alarm={"every": 1}, rung=RUNGS[:1])
    assert only(wait(g, 1), ev.Arrived)[0].at in ((3, 0), (5, 0))


@pytest.mark.parametrize(("tick", "word", "lead"), [(4, "e", 4), (25, "e", 4), (26, "e", 2), (4, "wait", 2)])
def test_a_hunter_listens_for_four_rounds_and_only_for_steps(tick, word, lead):
    """It sees the sneak on tick 1, who is in foliage from tick 2. Four rounds of six ticks end on tick 25."""
    g = game("##@***>\n##=####\n##.####\n##1####", "n", rung=RUNGS)
    wait(g, 1)
    assert g.state.fight
    play(g, "crouch e walk")
    wait(g, tick - 1 - g.ticks)
    play(g, word)
    assert sentry(g).brain.lead == (lead, 0)


def test_a_sleeper_is_not_sent_to_the_way_out():
    g = game("1....@*#" + "." * 18 + "2...>", "e", {"asleep": True}, rung=RUNGS)
    wait(g, 8)
    assert sentry(g, 2).asleep and sentry(g, 2).at == (26, 0)


def test_exits_side_by_side_are_one_way_out_and_take_one_guard():
    g = game("1....@*#" + "." * 18 + "23..>>", "e", "n", "n", rung=RUNGS)
    wait(g, 1)
    assert [sentry(g, number).mood for number in (2, 3)] == ["calm", "searching"]
