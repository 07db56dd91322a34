"""A forecast that cannot follow every branch stops, and says so."""

from footpad.sim.foresight import forecast
from footpad.sim.foresight.preview import preview
from footpad.sim.moves import parse_moves
from scenes import game


def test_one_move_with_too_many_branches_gives_a_lower_bound(monkeypatch):
    # A knockout stuns for 1d4 rounds and fells for 2d10, which is 76 ways for each amount of damage.
    start, moves = game("@.1...>", "e", rules="sentry-removal"), parse_moves("e knockout:1 wait")
    whole = preview(start, moves, goal="quiet")
    monkeypatch.setattr(forecast, "_MOST_FROM_ONE", 20)
    part = preview(start, moves, goal="quiet")
    assert whole.complete and not part.complete and 0 < part.chance < whole.chance
