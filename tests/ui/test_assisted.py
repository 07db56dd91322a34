"""A click walks the player's own plan. The planner's route makes a run assisted."""

import tomllib
from fractions import Fraction

from footpad.studies.background.beeline import beeline
from footpad.ui.play.result import ResultDialog
from scenes import game, level, play


def click(window, scene, cell):
    window.click(scene.view.camera.rect(cell).center)
    window.until(lambda: not scene.way.walk)


def test_the_planners_route_earns_no_stars_of_ones_own(window, home):
    (home / "progress.toml").write_text('format = 1\n[won]\n02-light = ["ghost"]\n')
    window.menu.open("01-cones")
    scene = window.app.scene
    window.press("hint")
    window.until(lambda: scene.way.hint and not scene.way.jobs.hinting)
    assert "Assisted" not in window.text
    window.press("confirm")
    window.until(lambda: isinstance(window.app.scene, ResultDialog))
    assert "ghost, assisted" in window.text and "STARS: 0 OF" in window.text
    saved = tomllib.loads((home / "progress.toml").read_text())
    assert saved["won"] == {"02-light": ["ghost"]} and "ghost" in saved["assisted"]["01-cones"]
    window.press("levels")
    assert "2 OF 13 WON" in window.text


def test_a_mouse_alone_earns_stars(window, home):
    window.menu.open("01-cones")
    scene = window.app.scene
    window.app.frame()
    x, y = scene.level.start
    for cells, waits in (3, 3), (11, 6), (16, 0):
        click(window, scene, (x + cells, y))
        for _ in range(waits):
            window.click("Wait")
    assert tomllib.loads((home / "progress.toml").read_text())["won"] == {"01-cones": ["ghost", "ticks"]}


def test_clicking_the_loot_and_then_the_exit_does_not_win_lamplight(window):
    window.menu.open("02-light")
    scene = window.app.scene
    window.app.frame()
    for cell in (*scene.level.loot, *scene.level.exits):
        click(window, scene, cell)
    assert scene.game.result == "playing" and scene.game.loot_left


def test_a_click_on_the_exit_takes_a_party_out(window):
    scene = window.start(level("..@...>", party="each", ally=[{"at": [1, 0]}, {"at": [0, 0]}]))
    click(window, scene, (6, 0))
    assert scene.game.result == "escaped" and not scene.session.assisted


def test_a_click_never_waits_and_stops_short_of_plain_sight(window):
    scene = window.start(level("@....>\n###.##\n###1##", {"facing": "n", "cone": 20}))
    for _ in range(2):
        click(window, scene, (5, 0))
        assert (scene.game.state.player.at, scene.game.ticks) == (
            (2, 0),
            2,
        ) and "Guard 1 would see you at the next step. Wait," in window.text
    click(window, scene, (3, 0))
    assert not scene.game.state.quiet and not scene.session.assisted


def test_a_click_stops_short_of_floor_that_will_be_watched_before_it_is_crossed(window):
    """The guard faces the corridor from tick 4 on, and sees all of it from the third cell."""
    turning = [{"at": [5, 3], "wait": 3, "face": "s"}, {"at": [5, 3], "wait": 40, "face": "n"}]
    scene = window.start(
        level("@..........>\n###.....####\n####...#####\n#####.######", {"route": turning, "facing": "s"})
    )
    click(window, scene, (11, 0))
    assert "Guard 1 would see you in" in window.text
    window.press("wait wait wait wait wait wait")
    assert scene.game.state.ghost and scene.game.state.player.at != (0, 0)


def test_a_click_says_who_would_hear_it(window):
    scene = window.start(level("@.~~..>\n###.###\n###.###\n###1###", "s", light="dark"))
    window.point(scene.view.camera.middle((6, 0)))
    window.until(lambda: "Guard 1 would hear you on the way" in window.text)
    click(window, scene, (6, 0))
    assert "Guard 1 would hear you at the next step. Crouch," in window.text and scene.game.state.ghost
    window.press("crouch")
    assert "Stopped" not in window.text
    window.point(scene.view.camera.middle((5, 0)))
    window.until(lambda: "Click to creep straight there" in window.text)
    click(window, scene, (5, 0))
    assert scene.game.state.player.at == (5, 0) and scene.game.state.ghost and not scene.way.hovered


def test_a_click_stops_at_a_lock(window):
    scene = window.start(level("@.+.>", lock=[{"at": [2, 0]}]))
    click(window, scene, (4, 0))
    assert scene.game.ticks == 1 and "It is locked" in window.text
    assert beeline(scene.game, (4, 0)).locked


def test_a_beeline_opens_doors_and_does_not_run_past_its_end():
    play(running := game("@.+....>"), "run")
    route = beeline(running, (5, 0)).route
    assert route.words == "e e e e" and route.chance == 1
    assert beeline(running, (4, 0)).route.words == "e e e walk e run"


def test_a_beeline_has_the_chance_of_its_checks():
    # A thief's +6 must beat passive Perception 12, which dim light lowers by 5: only a 1 fails.
    crossing = game("@....>\n###.##\n###.##\n###1##", {"facing": "n", "cone": 20}, light="dim")
    assert beeline(crossing, (4, 0)).route.chance == Fraction(19, 20)
