"""Running a party from the window."""

from party.test_engine import column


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
