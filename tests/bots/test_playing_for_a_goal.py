import json
from pathlib import Path

import pytest

import footpad
from footpad.bots import following
from footpad.bots.bot import Bot
from footpad.bots.solver import MOST_NEW_PLANS, Solver, new_bot
from footpad.bots.styles import Cautious
from footpad.cli.app import main
from footpad.errors import FootpadError
from footpad.formats.level.levels import load_level
from footpad.planning.solver import solve
from footpad.sim.game import Game
from footpad.studies.batches.batch import Runner
from footpad.studies.playtests.playtest import playtest
from scenes import level

TOMB = Path(__file__).parents[3] / "shared" / "faults" / "tomb-three-doors.toml"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))


def finish(game, bot):
    bot.begin(game)
    while game.result == "playing" and game.ticks < 200:
        game.play(bot.move(game))
    return game


def stages(bot):
    told = []
    with Runner(1, progress=lambda what, done, total: told.append(what)) as runner:
        (result,) = playtest(
            runner, [level("@.$.>")], bots=[bot], runs=1, played=lambda _: told.append("shown")
        )
    assert result.chance == 1 and result.tally.counts["escaped"] == 1
    return list(dict.fromkeys(told))


def test_bots_that_need_no_route_are_played_and_shown_before_the_solver_runs():
    assert stages("rusher") == ["Playing", "shown", "Solving"]


def test_a_plug_in_bot_is_still_given_the_route():
    class Reader(Bot):
        name = "route-reader"

        def move(self, game):
            move, *self.route = self.route
            return move

    assert stages("route-reader") == ["Solving", "Playing"]


def test_the_solver_bot_plays_for_the_goal_and_quiet_is_counted(capsys, tmp_path):
    """The lesson has no ghost route, and one stone clears its doorway with no roll."""
    words = ["playtest", "04-noise", "--bot", "solver", "--goal", "quiet", "--runs", "3", "--jobs", "1"]
    with pytest.raises(SystemExit, match="0"):
        main([*words, "--json", "--csv", str(tmp_path / "a.csv"), "--report", str(tmp_path / "a.html")])
    (result,) = json.loads(capsys.readouterr().out)["results"]
    assert (result["goal"], result["chance"], result["quiet"], result["ghost"]) == ("quiet", "1", 3, 0)
    assert "quiet_rate" in (tmp_path / "a.csv").read_text()
    assert "best quiet route" in (tmp_path / "a.html").read_text()


def test_an_unknown_goal_is_refused():
    with pytest.raises(FootpadError, match="quiet"):
        footpad.playtest("04-noise", goal="quite")


def test_the_solver_bot_plans_again_off_its_line_and_runs_share_that_plan(monkeypatch):
    where = level("@.......\n........\n.......>")
    route, asked = solve(Game(where)).route, []
    monkeypatch.setattr(
        "footpad.planning.solver.solve", lambda game, **k: asked.append(k) or solve(game, **k)
    )
    for seed in range(3):
        game, bot = Game(where, seed), new_bot(Solver, seed, route.moves, None)
        bot.begin(game)
        bot.move(game)
        game.play("s")  # Not what the bot chose.
        for _ in range(20):
            if game.result == "playing":
                game.play(bot.move(game))
        assert game.ghost
    assert asked == [{"goal": "ghost", "effort": following.EFFORT}]


def test_after_a_failed_roll_it_plans_for_the_best_goal_still_open(monkeypatch):
    where = level("######1####\n######.####\n@.........>", "n", player="paladin")
    route, goals = solve(Game(where)).route, []
    monkeypatch.setattr("footpad.bots.solver.new_course", lambda game, wanted: goals.append(wanted))
    games = [finish(Game(where, seed), new_bot(Solver, seed, route.moves, None)) for seed in range(8)]
    noticed = sum(not game.ghost for game in games)
    assert 0 < noticed <= len(goals) <= MOST_NEW_PLANS * noticed and set(goals) == {("escape",)}


@pytest.mark.skipif(not TOMB.exists(), reason="The tomb is not part of the project.")
def test_the_cautious_bot_raises_no_alarm_in_a_tomb_whose_doors_are_watched():
    assert finish(Game(load_level(str(TOMB))), Cautious(0)).ghost


@pytest.mark.parametrize("wait", range(0, 12, 3))
def test_the_cautious_bot_opens_no_door_that_a_patrol_would_see_open(wait):
    drawing = "\n".join(["####.####"] * 9 + ["@..+.+..>"] + ["####.####"] * 9)
    guard = {"route": [{"at": [4, 0], "wait": wait}, [4, 18]], "range": 5}
    assert finish(Game(level(drawing, guard)), Cautious(0)).ghost
