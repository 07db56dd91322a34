"""Running a party from the window."""

import pytest

from footpad.planning.plan import Route
from footpad.sim.moves import Move, parse_moves
from footpad.sim.queries.offers import offer, readied_offers
from footpad.ui.panels.log_panel import LogLine
from footpad.ui.panels.tooltip import about_route
from party.test_engine import column, party, wardens
from scenes import play


def test_a_click_files_the_party_to_a_cell_at_the_chance_shown(window):
    scene = window.start(column(mode="best", stealths=(30, -1, 2, 5)).level)
    assert "THE BEST ROLLS" in window.text
    window.point(scene.view.camera.middle((10, 2)))
    window.until(lambda: "100% unnoticed" in window.text)
    window.click(scene.view.camera.middle((10, 2)))
    window.until(lambda: [each.at[0] for each in scene.game.state.actors.subjects] == [10, 9, 8, 7])


def test_the_tooltip_names_who_carries_the_risk(window):
    scene = window.start(column().level)
    window.point(scene.view.camera.middle((10, 2)))
    window.until(lambda: "B past Watcher 1: 35%" in window.text)


def test_the_panel_the_board_and_the_keys_give_orders(window):
    scene = window.start(column(stealths=(30, 0, 0, 0)).level)
    window.click("Up")
    assert [scene.game.name(each.id) for each in scene.game.state.allies] == ["C", "B", "D"]
    window.click(scene.view.camera.middle((0, 2)))
    assert scene.game.name(scene.game.state.player.id) == "D"
    window.press("next-member party")
    assert scene.game.state.player.id == 0 and {each.controller for each in scene.game.state.allies} == {
        "hold"
    }
    window.press("e e")
    window.press("ready action-1")
    assert "ready: takedown" in window.text


def test_allies_who_go_unseen_are_said_to(window):
    window.start(column(mode="unseen").level)
    assert "sentries ignore them" in window.text


def test_the_help_lists_the_partys_keys(window):
    window.start(column().level)
    window.press("help")
    listed = [each for each in window.app.keys.bindings.values() if each.group == "Party"]
    assert [each.meaning for each in listed if each.meaning not in window.text] == []


def test_a_readied_blow_shows_its_prospects_and_frees_the_target(window):
    scene = window.start(column().level)
    scene.selected = 1
    window.press("ready action-1")
    assert scene.selected is None and "On Watcher 1, but the target is in total cover" in window.text


def test_a_readied_blow_has_the_odds_that_it_would_have_if_struck():
    g = wardens()
    expected = offer(g, Move("takedown", 1)).odds
    play(g, "ready.takedown:1 control:2")
    assert expected and readied_offers(g)[0].odds == expected


def test_a_readied_blow_is_compared_under_rules_that_lack_it(window):
    window.start(column().level).selected = 1
    window.press("ready action-1 next-member w compare")
    window.click("sentry-removal")
    window.until(lambda: "sentry-removal · each" in window.text)
    assert window.app.scene.sides[1].turns[1].move == Move("ready.knockout", 1)


@pytest.mark.parametrize(
    ("answer", "title"), [("party = best", "silent-takedown · best"), ("percentile", "percentile · half")]
)
def test_a_comparison_changes_the_way_of_rolling_or_the_rules_but_not_both(window, answer, title):
    window.start(column(settings=["rules.world.party=half"]).level)
    window.press("e compare")
    window.click(answer)
    window.until(lambda: title in window.text)
    assert "silent-takedown · half" in window.text


def test_dice_to_force_say_whose_they_are(window):
    window.start(column(mode="half").level)
    window.press("e e force")
    assert all(f"{name}, 1d20" in window.text for name in "ABCD")


def test_a_route_out_says_who_will_lead():
    g = party(">...@", at=[(3, 0), (2, 0)])
    rows = about_route(g, Route.to(None, g, parse_moves("control:3 w w")))
    assert "Control passes to C." in [text for text, _, _ in rows]


def test_the_log_keeps_its_last_line_in_sight_when_it_shrinks(window):
    scene = window.start(column().level)
    scene.log.add([LogLine(0, f"line {n}.") for n in range(40)])
    window.press("target")
    window.press("danger")
    for _ in range(3):
        window.app.frame(0.05)
    assert "line 39." in window.text


def test_only_the_order_that_the_partys_key_gives_shows_that_key(window):
    window.start(column().level).play(Move("party-hold", 2))
    window.until(lambda: "All come" in window.text)
    assert "Y All wait" in window.text and "Y All come" not in window.text
