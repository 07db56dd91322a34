"""Sound spreads as a walker would, but also over low cover, and weakly through shut doors and windows."""

from heapq import heappop, heappush
from math import sqrt

from footpad.space.cells import SLACK, Cell
from footpad.space.layout import Layout
from footpad.space.memo import Memo
from footpad.space.ways import Links

# Cells of loudness lost. A creaking board (5) is then heard just behind a door, but not across the room.
MUFFLING = 3.0

_Way = tuple[Cell, float, int]
"""A neighbour, how far it is, and the doors and windows on the way."""


class Sound:
    def __init__(self, layout: Layout) -> None:
        # Windows are numbered after the doors, so no mask of open doors ever opens one.
        self._air = Links(
            ~layout.where("wall"), layout.thin_walls.ends, layout.doors + layout.openings("window")
        )
        self._onward: Memo[Cell, tuple[_Way, ...]] = Memo(megabytes=30)

    def spread(self, origin: Cell, loudness: float, doors: int) -> dict[Cell, float]:
        heard: dict[Cell, float] = {}
        spent, limit = {origin: 0.0}, loudness + SLACK
        frontier = [(0.0, origin)] if loudness >= 0 else []
        while frontier:
            so_far, cell = heappop(frontier)
            if cell in heard:
                continue
            heard[cell] = max(loudness - so_far, 0.0)
            for to, length, gates in self._onward.get(cell) or self._ways_on(cell):
                total = so_far + length
                if gates:
                    total += MUFFLING * (gates & ~doors).bit_count()
                if total < limit and total < spent.get(to, limit):
                    spent[to] = total
                    heappush(frontier, (total, to))
        return heard

    def _ways_on(self, cell: Cell) -> tuple[_Way, ...]:
        ways = tuple(
            (to, sqrt(2), needed) if to[0] != cell[0] and to[1] != cell[1] else (to, 1.0, through)
            for to, needed, through in self._air.steps(cell).values()
        )
        return self._onward.keep(cell, ways, 700)
