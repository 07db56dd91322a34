"""How a party moves, is noticed, fights and leaves."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from math import prod
from typing import get_args

import pytest

from footpad.errors import FootpadError
from footpad.formats.level.levels import load_level
from footpad.formats.options.overrides import Overrides
from footpad.formats.ruleset.rulesets import shipped_rulesets
from footpad.rules.core.world import PartyMode
from footpad.sim import events as ev
from footpad.sim.combat import conditions
from footpad.sim.foresight.branching import Terms, future
from footpad.sim.foresight.likeness import EXACT
from footpad.sim.foresight.preview import preview
from footpad.sim.game import Game
from footpad.sim.moves import parse_moves
from footpad.sim.replay.narration import describe
from invariants import play_at_random, with_party
from scenes import game, only, play, sentry, wait
from scripts.scripted import table

BACK = "#####1######\n#####.######\n...@.......>"
"""The corridor passes within two cells of a sentry's back at one place."""
LONG_BACK = "############\n#####1######\n...@.......>"


def member(name, stealth=0, **keys):
    return {"name": name, "srd5": {"hp": 20, "stealth": stealth}, **keys}


def party(drawing, *sentries, at, mode="each", stealths=(9, -1, 2, 5), **keys):
    allies = [
        {"at": list(cell), "creature": member(n, s)}
        for cell, n, s in zip(at, "BCD", stealths[1:], strict=False)
    ]
    return game(drawing, *sentries, player=member("A", stealths[0]), ally=allies, party=mode, **keys)


def column(drawing=BACK, **keys):
    watcher = {"facing": "n", "creature": {"name": "Watcher", "srd5": {"hp": 5, "perception": 2}}}
    return party(drawing, watcher, at=[(2, 2), (1, 2), (0, 2)], **keys)


def cells(g):
    return [g.body(number).at for number in g.survey.members]


def chance(g, words):
    return preview(g, parse_moves(words)).chance


# Against passive Perception 12, d20 + 9, − 1, + 2 and + 5 pass so many times in 20.
A, B, C, D = (Fraction(n, 20) for n in (17, 7, 10, 13))
NONE = (1 - A) * (1 - B) * (1 - C) * (1 - D)
ONE = NONE * sum(p / (1 - p) for p in (A, B, C, D))


@pytest.mark.parametrize("gait", ["walk", "crouch"])
@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("unseen", A),
        ("each", A * B * C * D),
        ("all", A * B * C * D),
        ("half", 1 - NONE - ONE),
        ("best", A),
        ("worst", B),
    ],
)
def test_a_column_with_no_gap_is_asked_once(mode, expected, gait):
    assert chance(column(LONG_BACK, mode=mode), gait + " e" * 8) == expected


def test_a_gap_in_the_column_is_asked_again_and_those_who_have_left_do_not_roll():
    g = column(mode="worst")
    assert chance(g, "party-hold:4" + " e" * 8 + " e" * 11) == B * D


def test_the_log_says_who_was_noticed_by_whom():
    g = column(mode="half")
    told = [describe(event, g) for event in play(g, "e e/force=20,1,1,1")]
    assert "B: Stealth 1 − 1 = 0 does not beat passive Perception 12 (forced)" in told
    assert "A: 1 of 4 pass, and half must" in told
    assert "The party's approach check against Watcher 1: noticed, because of B." in told
    assert not g.state.ghost


def test_the_log_tells_of_any_members_door():
    g = party(".+@..>", at=[(0, 0)])
    assert "B opens the door." in [describe(event, g) for event in wait(g, 1)]


def test_a_failure_that_half_the_party_covers_alerts_nobody():
    g = column(mode="half")
    play(g, "e e/force=20,1,20,1")
    assert g.state.ghost and sentry(g).mood == "calm"


def test_each_roll_of_one_check_sees_what_the_last_wrote():
    # Each die fills the clock unless it is a 6, and the third slip is noticed.
    settings = ["rules.alert-clock.size=3", "rules.alert-clock.failure=1"]
    miss = Fraction(25, 36)
    expected = 1 - miss**4 - 4 * miss**3 * (1 - miss)
    assert chance(column(mode="all", rules="alert-clock", settings=settings), "e e") == expected


@pytest.mark.parametrize(("mode", "needed"), [("each", 4), ("all", 4), ("half", 2)])
def test_rolls_that_stand_for_a_whole_party(mode, needed):
    # Under `half`, whoever fails at the first sentry is found, and rolls afresh at the second.
    def both_passed(stealth):
        first, second = (Fraction(20 + stealth - score, 20) for score in (12, 15))
        ways = {(1, 1): second, (1, 0): first - second}
        return ways | {(0, 1): (1 - first) * second, (0, 0): (1 - first) * (1 - second)}

    expected = sum(
        prod(chance for _, chance in each)
        for each in product(*(both_passed(stealth).items() for stealth in (9, -1, 2, 5)))
        if all(sum(passes[n] for passes, _ in each) >= needed for n in (0, 1))
    )
    watchers = [
        {"facing": "n", "creature": {"name": "W", "srd5": {"hp": 5, "perception": n}}} for n in (2, 5)
    ]
    drawing = "#####1####2#######\n#####.####.#######\n...@.............>"
    g = party(drawing, *watchers, at=[(2, 2), (1, 2), (0, 2)], mode=mode, rules="hidden-until-found")
    ahead = preview(g, parse_moves("e " * 12))
    assert (ahead.chance, ahead.complete) == (expected, True)


@pytest.mark.parametrize("mode", ["each", "best"])
def test_plain_sight_of_any_member_gives_the_party_away(mode):
    g = party("1....\n#####\n@...>", "e", at=[(3, 0)], mode=mode, light="bright")
    assert [(e.who, e.watcher) for e in only(wait(g, 1), ev.Spotted)] == [(2, 1)]
    assert not only(wait(party("1....\n#####\n@...>", "e", at=[(3, 0)], mode="unseen"), 1), ev.Spotted)


def test_followers_tread_in_the_leaders_steps_in_its_stance_and_are_heard():
    g = party("..@...\n......\n.....>", at=[(1, 0), (0, 0)])
    play(g, "se crouch ne")
    assert cells(g) == [(4, 0), (3, 1), (2, 0)] and g.ticks == 3
    assert {each.stance for each in g.state.actors.subjects} == {"crouch"}
    creaky = party("1#####\n.~@..>", {"facing": "n", "asleep": True}, at=[(0, 1)])
    assert [e.at for e in only(play(creaky, "e"), ev.Sounded) if e.heard_by] == [(1, 1)]


def test_a_shut_door_stops_a_follower_until_it_opens_it():
    g = party(".+@..>", at=[(0, 0)])
    events = wait(g, 1)
    assert cells(g)[1] == (0, 0) and [(e.who, e.open) for e in only(events, ev.WorkedDoor)] == [(1, True)]
    wait(g, 1)
    assert cells(g)[1] == (1, 0)


def test_a_scout_goes_alone_and_calls_the_others_up():
    g = party("..@......>", at=[(1, 0), (0, 0)])
    play(g, "party-hold e e e e party-follow:c wait wait")
    assert cells(g) == [(6, 0), (0, 0), (2, 0)]  # B is in the way, so they trade places.
    play(g, "party-follow wait wait wait wait wait wait")
    assert sorted(cells(g)[1:]) == [(4, 0), (5, 0)]


def test_the_marching_order_and_turning_about():
    g = party("...@..>", at=[(2, 0), (1, 0)])
    play(g, "party-forward:3 wait")
    assert cells(g) == [(3, 0), (1, 0), (2, 0)]
    play(g, "control:b w")
    assert cells(g) == [(2, 0), (0, 0), (1, 0)] and g.state.player.inventory.stones == 3
    play(g, "e e e")
    assert cells(g) == [(2, 0), (3, 0), (1, 0)]


def test_the_level_is_won_when_all_are_out_with_the_loot():
    g = party("$..@>", at=[(2, 0), (1, 0)])
    play(g, "party-hold e")
    assert g.result == "playing" and not only(wait(g, 1), ev.Left)
    play(g, "leave e e leave")
    assert "the last of the party" in (play(g, "e e e"), g.refusal("leave"))[1]
    play(g, "w w w w e e e e")
    assert g.ghost


def test_followers_walk_on_out_after_the_leader():
    g = party("...@>", at=[(2, 0), (1, 0), (0, 0)])
    assert [(e.tick, e.who) for e in only(play(g, "e"), ev.Left)] == [(1, 0), (2, 1), (3, 2), (4, 3)]
    assert g.ghost


def test_loot_stays_with_a_fallen_member_until_it_is_fetched():
    g = party(".@$.>", at=[(0, 0)])
    play(g, "e")
    conditions.hurt(g, g.state.player, 99, None)
    assert (g.result, g.state.player.id, g.loot_left) == ("playing", 1, 1)
    play(g, "e e e")
    assert g.result == "escaped" and not g.ghost


@pytest.mark.parametrize(
    ("drawing", "moves", "result"),
    [(".@$>", "e e", "escaped"), (".@.>", "e", "dead"), (".@>$", "e leave", "dead")],
)
def test_the_last_members_fall_is_a_win_only_if_another_has_left_with_the_loot(drawing, moves, result):
    g = party(drawing, at=[(0, 0)])
    assert not only(play(g, f"party-hold {moves}"), ev.Refused)
    while g.result == "playing":
        conditions.hurt(g, g.state.player, 99, None)
    assert g.result == result


def test_sentries_strike_the_nearest_member_who_strikes_back_and_may_be_captured():
    settings = ["target.srd5.hp=500", "target.srd5.attack=-30"]
    g = party("1.......#@>\n2.......###", "e", "e", at=[(3, 0)], light="bright", settings=settings)
    events = wait(g, 20)
    assert {(e.who, e.target) for e in only(events, ev.Acted)} >= {(1, 3), (3, 1)}
    assert [e.who for e in only(events, ev.Afflicted) if e.condition == "captured"] == [3]
    play(g, "e")
    assert g.result == "escaped"


def wardens():
    g = Game(load_level("twin-keys"))
    play(g, "party-hold run w w w w walk w n n n e e e e/force=20 e/force=20")
    return g


def test_a_readied_blow_falls_in_the_same_tick_so_neither_warden_raises_the_alarm():
    g = wardens()
    play(g, "ready.takedown:1 control:2 ne run e e e e e e n walk n w w w w w w/force=20,20 w")
    events = play(g, "takedown:2/force=20,20,20,20")
    assert len({e.tick for e in only(events, ev.Afflicted)}) == 1 and sentry(g, 1).dead and sentry(g, 2).dead
    assert g.state.fight is None


def test_one_blow_alone_is_seen_by_the_other_warden():
    g = wardens()
    play(g, "takedown:1/force=20,20")
    assert sentry(g, 1).dead and sentry(g, 2).mood == "hunting"


def test_the_way_of_rolling_can_change_in_mid_game():
    g = column(mode="unseen")
    seen = g.copy(replace(g.level, rules=g.rules.changed(settings={"world.party": "worst"})))
    assert chance(seen, "e e") == B and chance(seen.copy(g.level), "e e") == A
    play(seen, "control:2")
    with pytest.raises(FootpadError, match="control the first"):
        seen.copy(g.level)


@pytest.mark.parametrize("seed", range(15))
def test_random_play_with_up_to_six_breaks_no_invariant_and_replays_alike(seed):
    pick = random.Random(seed)
    name, rules = (
        pick.choice(("gatehouse", "03-cover", "barracks", "twin-keys")),
        pick.choice(shipped_rulesets()),
    )
    level = with_party(load_level(name, Overrides(rules)), 2 + seed % 5, get_args(PartyMode)[1 + seed // 3])
    assert play_at_random(level, seed, 120).ticks


def test_followers_go_round_one_who_waits():
    g = party("...@.....>\n..........", at=[(2, 0), (1, 0), (0, 0)])
    play(g, "party-hold:2 e e e wait")
    assert cells(g) == [(6, 0), (2, 0), (5, 0), (4, 0)]


def test_one_who_is_called_up_gets_past_those_who_wait_in_a_passage():
    g = party("...@.....>", at=[(2, 0), (1, 0), (0, 0)])
    play(g, "party-hold e e party-follow:4")
    wait(g, 4)
    assert cells(g) == [(5, 0), (1, 0), (0, 0), (4, 0)]


def test_those_who_are_left_to_wait_keep_the_stance_just_taken():
    g = column()
    play(g, "crouch party-hold walk wait")
    assert [each.stance for each in g.state.actors.subjects] == ["walk", "crouch", "crouch", "crouch"]


def test_followers_walk_on_out_though_they_are_out_of_order():
    g = party("..........@>", at=[(0, 0), (9, 0)])
    play(g, "e")
    assert g.ghost


def test_a_clock_is_one_branch_for_each_reading_whoever_filled_it():
    g = column(mode="all", rules="alert-clock")
    (fork,) = future(g, ["e", "e"], Terms()).forks
    # The best of 2d6 fills 0, 1 or 2 segments in 11, 16 and 9 of 36, and the fourth segment gives them away.
    rolls = product([(0, 11), (1, 16), (2, 9)], repeat=4)
    ways = sum(prod(n for _, n in each) for each in rolls if sum(filled for filled, _ in each) < 4)
    assert len(fork.branches) == 4 and chance(g, "e e") == Fraction(ways, 36**4)


@pytest.mark.parametrize("mode", ["each", "all"])
def test_standing_rolls_are_not_all_told_apart_on_a_way_that_ends_in_plain_sight(mode, monkeypatch):
    drawing = "#####1########\n#####.########\n...@........2>"
    g = party(
        drawing, "n", "w", at=[(2, 2), (1, 2), (0, 2)], mode=mode, rules="hidden-until-found", light="dark"
    )
    # Telling every roll apart would take minutes.
    monkeypatch.setattr(EXACT, "expect", lambda _: pytest.fail("every roll is told apart"))
    found = preview(g, parse_moves("e e e e e e e e s wait wait"))
    assert (found.chance, found.complete) == (0, True)


def test_a_member_strikes_back_once_a_round():
    settings = ["target.srd5.hp=500", "target.srd5.attack=-30", "rules.world.seized_by=0"]
    g = party("1....#@>", "e", at=[(3, 0)], light="bright", settings=settings)
    ticks = [event.tick for event in only(wait(g, 40), ev.Acted) if event.who == 2]
    assert len(ticks) > 2 and {b - a for a, b in pairwise(ticks)} == {g.rules.world.round}


def test_a_column_is_checked_once_at_an_entrance():
    script = table("return 'unnoticed'", triggers=["pass"])
    drawing = "#####1#####\n..@.......>"
    g = party(drawing, "n", at=[(1, 1), (0, 1)], mode="all", rules=script, entrances=[[5, 1]])
    assert len(only(play(g, "e " * 7), ev.Checked)) == 1


def test_a_member_who_comes_round_has_its_loot_again():
    g = party(".@$...>", at=[(0, 0)])
    play(g, "e")
    conditions.inflict(g, g.state.player, "unconscious", g.ticks + 3)
    assert g.loot_left == 1
    assert only(wait(g, 4), ev.Recovered) and g.loot_left == 0
