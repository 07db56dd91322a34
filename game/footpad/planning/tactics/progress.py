"""How much of a level is still to do, counted in steps with nobody about."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.graph import Graph
from footpad.planning.movement.steps import FAR, lasting_exits, moves_to
from footpad.sim.actions.belongings import dropped_loot, loot_on_floor
from footpad.sim.game import Game
from footpad.space.cells import Cell

_PER_PRIZE = 30
"""So that taking a thing always counts for more than standing beside it."""
_FIRST_CHOICES = 3


def carriers(game: Game) -> list[Cell]:
    """Where loot is in a pocket, or lies with a fallen member."""
    state = game.state
    pockets = [sentry.at for sentry in state.sentries if sentry.inventory.pocket == "loot"]
    return [*pockets, *dropped_loot(game)]


def prizes(game: Game, taken: int) -> list[Cell]:
    return [*loot_on_floor(game, taken), *carriers(game)]


class Progress:
    def __init__(self, game: Game, graph: Graph) -> None:
        self._graph, self._exits = graph, tuple(sorted(lasting_exits(game)))
        self._x, self._y = np.array(graph.cells).T
        self._shape = game.space.height, game.space.width
        self._fields: dict[tuple[Cell, ...], NDArray[np.int64]] = {}

    def left(self, game: Game, taken: int) -> NDArray[np.int64]:
        """[y, x]: for the one who is controlled, on each cell, once this loot is taken."""
        at, wanted, order = game.state.player.at, prizes(game, taken), list[Cell]()
        while wanted:
            order.append(min(wanted, key=lambda cell: self._steps(order[-1] if order else at, cell)))
            wanted.remove(order[-1])
        ways = (
            self._to(first) + self._length([first, *order[:place], *order[place + 1 :]])
            for place, first in enumerate(order[:_FIRST_CHOICES])
        )
        own = np.minimum.reduce(list(ways) or [self._to(*self._exits)])
        return np.asarray(own + _PER_PRIZE * len(order))

    def of(self, game: Game) -> int:
        """For a game as it stands, with the rest of the party's way out."""
        if game.result == "escaped":
            return 0
        own = self.left(game, game.state.world.taken).item(game.state.player.at[::-1])
        return own + self.of_others(game)

    def of_others(self, game: Game) -> int:
        others = (each for each in game.state.actors.subjects if each is not game.state.player)
        return sum(_PER_PRIZE + self._steps(each.at, *self._exits) for each in others)

    def way_on(self, game: Game, taken: int, start: Cell) -> tuple[Cell, ...]:
        """The shortest way from a cell to the next thing wanted."""
        wanted = prizes(game, taken) or self._exits
        goal = min(wanted, key=lambda cell: self._steps(cell, start))
        path = game.space.path(start, goal)
        return path.cells if path else (start,)

    def _length(self, stops: list[Cell]) -> int:
        return sum(self._steps(a, b) for a, b in pairwise(stops)) + self._steps(stops[-1], *self._exits)

    def _steps(self, start: Cell, *goals: Cell) -> int:
        return self._to(*goals).item(start[::-1])

    def _to(self, *goals: Cell) -> NDArray[np.int64]:
        if goals not in self._fields:
            field = self._fields[goals] = np.full(self._shape, FAR)
            field[self._y, self._x] = moves_to(self._graph, goals)[: self._graph.void]
        return self._fields[goals]
