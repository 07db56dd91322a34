"""`footpad solve` claims no more than it knows."""

from dataclasses import replace
from fractions import Fraction

import pytest

from footpad.cli import solving
from footpad.cli.app import main
from footpad.planning.plan import Route
from footpad.planning.solver import solve
from footpad.sim.moves import parse_moves
from scenes import game


def headline(tmp_path, capsys, text):
    (path := tmp_path / "hall.toml").write_text(text)
    with pytest.raises(SystemExit, match="0"):
        main(["solve", str(path), "--effort", "0.1"])
    return capsys.readouterr().out.splitlines()[0]


def test_one_tick_is_singular(tmp_path, capsys):
    assert headline(tmp_path, capsys, 'map = "@>"').endswith("takes 1 tick.")


def test_a_chance_that_rests_on_a_seed_says_so(tmp_path, capsys):
    text = 'map = "@..>#...."\n[[sentry]]\nroute = [[6, 0]]\nbrain = "wander"'
    assert "for this seed only" in headline(tmp_path, capsys, text)


def stopped_after(monkeypatch, search, start, goal):
    def interrupted(*args, **options):
        search(*args, **options)
        raise KeyboardInterrupt

    monkeypatch.setattr(solving, "solve", interrupted)
    solution, stopped = solving.until_stopped(start, goal, 0.1)
    assert stopped and not solution.exact
    return solution


def test_a_stopped_escape_has_an_interval(monkeypatch):
    solution = stopped_after(monkeypatch, solve, game("@..$>\n..1..", "w"), "escape")
    low, high = solution.interval
    assert low <= solution.chance <= high and low < high


def test_a_stopped_quiet_plan_is_played_afresh_and_its_rough_chance_is_dropped(monkeypatch):
    # The guard misses the loot and searches by dice, behind glass. The one risk is d20 + 6 against 12.
    def search(start, found, **_):
        moves = parse_moves("e w w w w w " + "wait " * 30 + "w")
        found(replace(Route.to(None, start, moves, "quiet"), chance=Fraction(1, 2)))

    turning = [{"at": [8, 0], "wait": 8, "face": "e"}, {"at": [8, 0], "wait": 8, "face": "w"}]
    start = game(">....@$=....\n#######=....", {"route": turning, "range": 2})
    solution = stopped_after(monkeypatch, search, start, "quiet")
    assert solution.chance == Fraction(7, 10) and solution.interval[0] < 0.7
