"""The chances of the routes that one search turns up, worked out on one allowance."""

from collections.abc import Sequence

from footpad.planning.plan import Route
from footpad.sim.foresight.forecast import MOST_BRANCHES
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.sim.moves import Move

_IN_ALL = 2
"""All the routes together get this many times the effort that one may have."""
_GLANCE = 1 / 30
"""The share of the effort that any route may have, free of charge."""


class Candidates:
    def __init__(self, game: Game, effort: float, goal: Goal = "ghost") -> None:
        self._game, self._effort, self._goal = game, effort, goal
        self._left, self._wary = _IN_ALL * effort, False

    def way_out(self, moves: Sequence[Move]) -> Route:
        """Once a costly route has come to nothing, the next must first win on one of its likeliest lines."""
        glance = _GLANCE * self._effort
        if self._wary or self._left <= glance:
            route = Route.to(None, self._game, moves, self._goal, glance)
            if route.ahead.complete or not route.chance or self._left <= glance:
                return route
        route = Route.to(None, self._game, moves, self._goal, min(self._effort, self._left))
        if (used := route.ahead.played / MOST_BRANCHES) > glance:
            self._left -= used
            self._wary |= not route.chance
        return route
