"""What the members whom you are not moving do, as the manual has it."""

import pytest

from footpad.sim import events as ev
from party.party_files import fell
from party.test_engine import cells, column, party
from scenes import only, play, wait

HARMLESS = ["target.srd5.hp=500", "target.srd5.attack=-30", "rules.world.seized_by=0"]


def marching(g):
    return "".join(g.name(each.id) for each in g.state.actors.subjects)


@pytest.mark.parametrize(
    ("drawing", "ends"),
    [("...\n.#@\n...", [(1, 0), (2, 2)]), ("..@\n.#.\n...", [(0, 0), (1, 0)])],
    ids=["5 steps for 3", "6 steps for 2"],
)
def test_a_follower_goes_round_one_who_waits_only_if_that_adds_at_most_two_steps(drawing, ends):
    g = party(drawing, at=[(1, 0), (0, 0)])
    play(g, "party-hold:2" + " wait" * 6)
    assert cells(g)[1:] == ends


def test_one_who_is_called_up_joins_the_end_of_the_column():
    g = column()
    play(g, "party-hold:2 party-follow:2")
    assert marching(g) == "ACDB"


def test_moving_up_passes_one_member():
    g = column()
    play(g, "party-forward:4")
    assert marching(g) == "ABDC"


@pytest.mark.parametrize(("order", "strikers"), [("", {0, 2}), ("party-follow:1", {2})])
def test_calling_one_member_up_drops_its_readied_blow(order, strikers):
    g = party("@1.>\n....", {"facing": "e", "asleep": True}, at=[(0, 1)], settings=HARMLESS)
    events = play(g, f"ready.strike:1 control:2 {order} strike:1")
    assert {event.who for event in only(events, ev.Acted)} - {1} == strikers


def test_one_who_waits_strikes_back():
    g = party("1....#@>", "e", at=[(3, 0)], light="bright", settings=HARMLESS)
    assert (2, 1) in {(e.who, e.target) for e in only(play(g, "party-hold" + " wait" * 12), ev.Acted)}


def test_followers_do_not_walk_on_out_while_a_fight_is_on():
    g = party("1.......@>", "e", at=[(5, 0)], light="bright", settings=HARMLESS)
    assert only(wait(g, 1), ev.FightBegan)
    assert [event.who for event in only(play(g, "e"), ev.Left)] == [0]
    assert (g.result, g.ticks) == ("playing", 2)


def test_an_item_that_a_follower_finds_goes_in_the_players_bag():
    g = party(".1...@>", {"facing": "n", "pocket": "potion"}, at=[(0, 0)])
    fell(g, 1)
    wait(g, 3)
    assert [each.inventory.items for each in g.state.actors.subjects] == [("potion",), ()]


def test_a_takedown_needs_no_check_after_the_partys_approach_check():
    g = party(".@.*1", "e", at=[(0, 0)], mode="all")
    assert [e.outcome for e in only(play(g, "e/force=20,20 e"), ev.Checked)] == ["unnoticed"]
    rolls = [event.roll.text for event in only(play(g, "takedown/force=20,20"), ev.Rolled)]
    assert rolls and not any("Stealth" in text for text in rolls)
