from itertools import product

import pytest

from footpad.bots.bot import BOTS, Bot, bot_kind
from footpad.bots.floor import Floor
from footpad.bots.watchful.bot import Watchful
from footpad.bots.watchful.gazes import PLAIN, Scene, gaze
from footpad.bots.watchful.rounds import SURE, Look, Rounds
from footpad.formats.level.levels import load_level
from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.queries.explain import in_own_view, makes_out, own_view
from party.party_files import fell
from party.test_engine import party
from scenes import level, only, play

HALL = """
    ############
    #@.........#
    #..........#
    ######+#####
    #..........#
    #....$.....#
    #.........>#
    ############
"""
GATE = """
    #############
    #*....#.....#
    #@....1....>#
    #*....#.....#
    #*....#.....#
    #############
"""


def turns(where, seed=0, ticks=400):
    """The game before each move, the move, and what came of it."""
    game, bot = Game(where, seed), Watchful(seed)
    bot.begin(game)
    while game.result == "playing" and game.ticks < ticks:
        before, move = game.copy(), bot.move(game)
        yield before, str(move), game.play(move)


def run(where, seed=0):
    _, moves, events = zip(*turns(where, seed), strict=True)
    return moves, [event for each in events for event in each]


def is_ghost(events):
    return any(ending.ghost for ending in only(events, ev.Ended))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("light", ["bright", "dark"])
def test_a_sentry_changes_nothing_until_it_is_seen_or_rolls(light, seed):
    alone, _ = run(level(HALL, light=light), seed)
    for route in [[1, 4], [10, 4]], [[9, 5]], [{"at": [2, 6], "wait": 5}, [8, 6]]:
        moves = []
        for before, move, events in turns(level(HALL, {"route": route}, light=light), seed):
            if in_own_view(before, before.state.sentries[0], own_view(before)):
                break
            moves.append(move)
            if only(events, ev.Checked | ev.Spotted | ev.Reacted):
                break
        assert len(moves) >= 5 and tuple(moves) == alone[: len(moves)]


def test_the_unseen_part_of_a_seen_sentrys_round_changes_nothing():
    """Both guards walk east past the window, and then go different ways behind the wall."""
    drawing = """
        ############
        #@.........#
        ##=#######.#
        #..........#
        ####.#.###.#
        ####.#.###>#
        ############
    """
    levels = [level(drawing, {"route": [[1, 3], {"at": [x, 5], "wait": 30}]}) for x in (4, 6)]
    same = 0
    for one, other in zip(*map(turns, levels), strict=False):
        sights = [
            [(s.at, s.facing) for s in game.state.sentries if in_own_view(game, s, own_view(game))]
            for game, _, _ in (one, other)
        ]
        if sights[0] != sights[1]:
            break
        assert one[1] == other[1]
        same += one[0].state.sentries[0].at != other[0].state.sentries[0].at
    assert same >= 3


def test_it_sees_just_what_the_characters_own_view_shows():
    game = Game(load_level("gatehouse"))
    for move in ["e", "e", "ne", "e", "e", "e", "peek:ne", "e", "e", "peek:s", "face:w"]:
        game.play(move)
        view, around = own_view(game), game.surroundings()
        for cell in product(range(game.space.width), range(game.space.height)):
            assert makes_out(game, around, game.state.player, cell) == (
                view.get(cell, "nothing") != "nothing"
            )


def test_it_learns_a_round_and_foresees_it():
    game = Game(level(HALL, {"route": [{"at": [2, 5], "wait": 2}, [6, 5]]}), intruder=False)
    guard, looks = game.state.sentries[0], []
    for _ in range(40):
        game.play("wait")
        looks.append((game.ticks, Look(guard.at, guard.facing), guard.moved_at == game.ticks))
    rounds = Rounds(1, looks[0][1])
    for tick, look, walking in looks[:20]:
        rounds.see(tick, look, "calm", walking)
    assert rounds.period == 2 + 4 + 4
    assert rounds.guesses(game.space, 21, 19) == [[(look, SURE)] for _, look, _ in looks[20:]]


@pytest.mark.parametrize("lesson", ["01-cones", "03-cover"])
def test_it_times_the_gaps_and_keeps_behind_cover(lesson):
    where = load_level(lesson)
    assert all(is_ghost(run(where, seed)[1]) for seed in range(4))


def test_it_peeks_before_it_opens_a_door_and_shuts_it_behind():
    _, events = run(level(HALL))
    opened, shut = only(events, ev.WorkedDoor)
    assert opened.open and not shut.open and not only(events, ev.Sounded)
    assert any(peek.at == (6, 3) and peek.tick == opened.tick - 1 for peek in only(events, ev.Peeked))


def test_it_peeks_at_a_dark_gateway_and_so_does_not_walk_into_its_guard():
    _, events = run(load_level("04-noise"))
    assert only(events, ev.Ended) and not only(events, ev.Spotted)


def test_it_creeps_over_a_noisy_floor_until_the_last_of_the_party_is_off_it():
    allies = [{"at": [1, 0], "creature": "ranger"}, {"at": [0, 0], "creature": "wizard"}]
    _, events = run(level("..@.~~~....$..>", ally=allies, party="each"))
    assert is_ghost(events) and len(only(events, ev.Left)) == 3 and not only(events, ev.Sounded)


def test_a_sentry_in_the_gate_is_lured_off_with_a_stone():
    _, events = run(level(GATE, "e", light="dim"))
    assert only(events, ev.Threw) and only(events, ev.Ended)[0].result == "escaped"


def test_with_no_stone_it_strikes_from_behind():
    _, events = run(level(GATE, "e", light="dim", stones=0), seed=1)
    blow = only(events, ev.Acted)[0]
    assert (blow.action, blow.target) == ("takedown", 1)
    assert all(spotted.tick >= blow.tick for spotted in only(events, ev.Spotted))


def test_it_picks_a_pocket_for_the_loot():
    # In bright light a sentry is in Caution, and its pocket cannot be picked.
    carrier = {"facing": "e", "pocket": "loot"}
    where = level("@....1..\n........\n.......>", carrier, rules="stealth-as-combat", light="dim")
    _, events = run(where)
    assert only(events, ev.Acted)[0].action == "pickpocket" and only(events, ev.Took)


def test_it_hides_before_a_check_where_the_rules_have_such_an_action():
    sleeper = {"facing": "n", "asleep": True}
    _, events = run(level(".....1#####\n@.........>", sleeper, rules="hide-action", light="dim"))
    assert [e.action for e in only(events, ev.Acted)][:1] == ["hide"]


def test_a_plug_in_that_is_already_called_watchful_keeps_the_name(monkeypatch):
    monkeypatch.setattr(BOTS, "classes", dict(BOTS.classes))

    class Mine(Bot):
        name = "watchful"

    BOTS.add("watchful", Watchful)  # As when the shipped one is imported later.
    assert bot_kind("watchful") is Mine


def test_a_party_chances_its_rolls_past_a_post_before_it_throws_a_stone():
    room = "##########\n#@......$#\n#...c...>#\n#....1...#\n##########"
    where = level(room, "n", light="dim", party="each", ally=[{"at": [1, 2]}, {"at": [1, 3]}])
    events = [event for _, _, happened in turns(where) for event in happened]
    assert isinstance(next(each for each in events if isinstance(each, ev.Checked | ev.Threw)), ev.Checked)


def test_it_goes_back_for_the_loot_of_a_member_who_fell():
    g, bot = party("$@....>", at=[(4, 0)]), Watchful(0)
    play(g, "party-hold w")
    fell(g, 0)
    bot.begin(g)
    while g.result == "playing" and g.ticks < 60:
        g.play(bot.move(g))
    assert g.result == "escaped"


@pytest.mark.parametrize(("disguised", "walking"), [(True, 0), (False, PLAIN)])
def test_it_knows_that_a_disguise_fools_a_calm_sentry_only_while_it_walks(disguised, walking):
    g, look = Game(level("@..1", "w", light="bright")), Look((3, 0), "w", False)
    seen = gaze(g, Scene(0, 0, frozenset(), disguised), Rounds(1, look), look)
    place = seen.places.tolist().index(Floor.of(g).place((0, 0)))
    assert seen.prices[:, place].tolist() == [walking, PLAIN]
