import os

import pytest

from footpad.errors import FootpadError
from footpad.formats.level.levels import load_level
from footpad.sim.game import Game
from footpad.sim.moves import parse_move
from footpad.studies.background import advice
from footpad.studies.background.lane import Lane, lane
from scenes import level


def test_with_no_ghost_plan_the_hint_is_a_quiet_one_and_can_be_walked(window):
    scene = window.start(load_level("04-noise"))
    window.press("hint")
    window.until(lambda: scene.way.hint and scene.way.hint.route.chance == 1)
    assert "No ghost plan" in window.text and "throw a stone" in window.text
    assert [word for _, word in scene.way.hint.tricks] == ["stone"]
    window.press("confirm")
    window.until(lambda: scene.game.quiet)


def test_a_failed_roll_stops_the_walk_and_plans_again(window):
    scene = window.start(level("######1####\n######.####\n@.........>", "n"))
    window.press("hint")
    window.until(lambda: scene.way.hint and not scene.way.jobs.hinting)
    window.press("confirm")
    walk = scene.way.walk
    walk.moves = type(walk.moves)(parse_move(f"{move}/force=1") for move in walk.moves)
    window.until(lambda: "no longer a quiet run" in window.text)
    assert scene.way.walk is None and scene.way.hint.route.cells[0] == scene.game.state.player.at


def test_the_hunted_get_plain_advice_at_once_and_still_if_no_plan_is_found(window):
    scene = window.start(level("$#@...1#>", "w"))
    window.press("wait hint")
    advice = "Break their line of sight", "open to the east, once you have the loot"
    assert "Still looking" in window.text and all(each in window.text for each in advice)
    window.until(lambda: not scene.way.jobs.hinting)
    assert "No way out" in window.text and all(each in window.text for each in advice)


def test_the_exits_tooltip_agrees_with_the_hint(window):
    """The guard looks away only after longer than a preview will wait."""
    turning = [{"at": [4, 0], "wait": 60, "face": "s"}, {"at": [4, 0], "wait": 9, "face": "n"}]
    scene = window.start(level("####.####\n####.####\n####.####\n@.......>", {"route": turning}))
    window.press("hint")
    window.until(lambda: scene.way.hint and not scene.way.jobs.hinting)
    window.point(scene.view.camera.middle((8, 3)))
    window.until(lambda: "planner's way: 100%" in window.text)
    assert scene.way.jobs.routes[8, 3].chance == scene.way.hint.route.chance == 1


def test_the_hint_reports_each_plan_as_it_turns_up():
    game, news = Game(level("@.$.>")), []
    final = advice.hint(game.level, lambda: None, news.append, game)
    assert news and news[-1].sentences == final.sentences


def test_planning_is_done_in_another_process_and_its_refusals_come_back():
    where = level("@..")
    with pytest.raises(FootpadError, match="no exit"):
        lane("solver").start(advice.best_route, where, 1).future.result(30)
    game = Game(where)
    route = lane("routes").start(advice.route_to, where, game, -1, (2, 0)).future.result(30)
    assert route.cells[-1] == (2, 0) and route.ahead.game.level is where
    assert "route_to" not in repr(where.survey._worked_out)


def test_what_cannot_be_sent_away_is_done_here():
    assert (
        Lane().start(lambda level, check, report: os.getpid(), level("@>")).future.result(30) == os.getpid()
    )
