"""The safest timed way for a column to any cell, for route previews."""

import numpy as np

from footpad.planning.movement.graph import Box
from footpad.planning.movement.risk import NEVER, RISK_SHIFT
from footpad.planning.party.column import ColumnSearch
from footpad.planning.plan import Route
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.space.cells import Cell


class ColumnArrivals:
    """A search that remembers when each cell was first reached at its safest.

    It starts from `in_line`, which is `game` after the `waits` that let the followers fall in.
    """

    def __init__(self, game: Game, waits: list[Move], in_line: Game, box: Box, most_layers: int) -> None:
        self._game, self._waits, self._search = game, waits, ColumnSearch(in_line, box, most_layers)
        self._risks = np.full(self._search.graph.size, NEVER >> RISK_SHIFT)
        self._bests: dict[int, list[tuple[int, int]]] = {}

    def route_to(self, cell: Cell, longest: int) -> Route | None:
        search = self._search
        number = search.graph.number[cell]
        while search.layers and search.ticks < longest and self._risks[number]:
            search.advance()
            self._note_arrivals()
        in_time = [best for best in self._bests.get(number, ()) if best[0] <= longest]
        for ticks, row in reversed(in_time):
            if (route := Route.to(cell, self._game, [*self._waits, *search.moves(row, ticks)])).chance:
                return route
        return None

    def _note_arrivals(self) -> None:
        search, columns = self._search, self._search.everything
        cells, risks = columns.cells[:, 0], columns.score >> RISK_SHIFT
        rows = np.flatnonzero(risks < self._risks[cells])
        for row in rows[columns.score[rows].argsort(kind="stable")].tolist():
            if risks[row] < self._risks[cell := int(cells[row])]:
                self._risks[cell] = risks[row]
                self._bests.setdefault(cell, []).append((search.ticks, row))
