"""The fewest ticks in which anyone could get from here to there."""

from collections.abc import Iterable
from math import ceil

from footpad.planning.movement.graph import Graph, Indexes
from footpad.planning.movement.steps import FAR, moves_to
from footpad.sim.actions.manoeuvres import WITHDRAWAL_STEPS
from footpad.sim.game import Game
from footpad.space.cells import Cell


class Speed:
    def __init__(self, game: Game, graph: Graph) -> None:
        self._game, self._graph = game, graph
        self.whole_map = graph.void == game.space.standable.sum()
        """If not, a shorter way may lie outside the graph."""
        # One of Footpad's own actions on oneself slips several steps away in one tick.
        self._slips = any(
            action.aim == "self" and game.rules.ships(action.name) for action in game.rules.actions
        )
        self._fields: dict[tuple[Cell, ...], Indexes] = {}

    def between(self, starts: Iterable[Cell], ends: Iterable[Cell]) -> int:
        """From the nearest of some cells to the nearest of others."""
        if not self.whole_map:
            return 0
        if (goals := tuple(sorted(ends))) not in self._fields:
            self._fields[goals] = moves_to(self._graph, goals, running=not self._slips)
        moves = int(self._fields[goals][self._graph.numbers(starts)].min(initial=FAR))
        return ceil(moves / WITHDRAWAL_STEPS) if self._slips else moves

    def to_exit(self, cells: Iterable[Cell]) -> int:
        return self.between(cells, self._game.level.exits)

    def on_taking(self, cell: Cell) -> list[Cell]:
        """Where a tick may end in which the loot on a cell is taken. A run takes it in passing."""
        return [cell, *(step.to for step in self._game.space.steps(cell).values())]
