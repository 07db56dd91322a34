"""Shortest paths, opening doors on the way. Cells are numbered in reading order."""

from collections.abc import Container
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, fsum, hypot
from typing import Any

import numpy as np

from footpad.space.cells import OFFSETS, Cell
from footpad.space.features import Path
from footpad.space.geometry import Floats
from footpad.space.ways import Links

# Whole numbers whose ratio is the square root of two to twelve places, so that equal lengths tie exactly.
_STRAIGHT, _DIAGONAL = 470_832, 665_857

# A search this long may be hopeless, and asking is cheaper than finding out.
_DOUBTFUL = 5_000


class Paths:
    def __init__(self, ways: Links) -> None:
        self._ways = ways
        self._width = width = int(ways.standable.shape[1])
        moves = [
            (dy * width + dx, dx, dy, _DIAGONAL if dx and dy else _STRAIGHT) for dx, dy in OFFSETS.values()
        ]
        self._moves = [[move for bit, move in enumerate(moves) if exits >> bit & 1] for exits in range(256)]
        self._regions = [0] * len(ways.exits)

    def _number(self, cell: Cell) -> int:
        return cell[1] * self._width + cell[0]

    def connected(self, a: Cell, b: Cell) -> bool:
        if not (self._ways.can_stand(a) and self._ways.can_stand(b)):
            return False
        regions, start = self._regions, self._number(a)
        if not regions[start]:
            strides = [[move[0] for move in moves] for moves in self._moves]
            region = regions[start] = start + 1
            frontier, exits = [start], self._ways.exits
            while frontier:
                here = frontier.pop()
                for stride in strides[exits[here]]:
                    if not regions[here + stride]:
                        regions[here + stride] = region
                        frontier.append(here + stride)
        return regions[start] == regions[self._number(b)]

    def path(self, a: Cell, b: Cell, avoid: Container[Cell]) -> Path | None:
        """A*, which among equally short ways tries the one nearest the straight line first."""
        if not (self._ways.can_stand(a) and self._ways.can_stand(b)):
            return None
        start, goal = self._number(a), self._number(b)
        line_x, line_y = b[0] - a[0], b[1] - a[1]
        exits, moves, width = self._ways.exits, self._moves, self._width
        cost, came_from = {start: 0}, {start: start}
        frontier = [(0, 0, 0, start)]
        searched = 0
        while frontier:
            _, _, negated_cost, here = heappop(frontier)
            if here == goal:
                return self._retrace(came_from, goal)
            if -negated_cost > cost[here]:
                continue
            searched += 1
            if searched == _DOUBTFUL and not self.connected(a, b):
                return None
            y, x = divmod(here, width)
            for stride, dx, dy, price in moves[exits[here]]:
                there, total = here + stride, price - negated_cost
                if total < cost.get(there, total + 1) and (there == goal or (x + dx, y + dy) not in avoid):
                    cost[there], came_from[there] = total, here
                    to_x, to_y = b[0] - x - dx, b[1] - y - dy
                    long, short = abs(to_x), abs(to_y)
                    if long < short:
                        long, short = short, long
                    estimate = total + (long - short) * _STRAIGHT + short * _DIAGONAL
                    heappush(frontier, (estimate, abs(to_x * line_y - to_y * line_x), -total, there))
        return None

    def _retrace(self, came_from: dict[int, int], goal: int) -> Path:
        numbers = [goal]
        while came_from[numbers[-1]] != numbers[-1]:
            numbers.append(came_from[numbers[-1]])
        cells = tuple((number % self._width, number // self._width) for number in reversed(numbers))
        return Path(fsum(dist(a, b) for a, b in pairwise(cells)), cells)

    @cached_property
    def _graph(self) -> Any:
        from scipy.sparse import csr_array

        size = len(self._ways.exits)
        start, direction = self._ways.moves.reshape(8, size).T.nonzero()
        strides = np.array([dy * self._width + dx for dx, dy in OFFSETS.values()])
        lengths = np.array([hypot(*offset) for offset in OFFSETS.values()])
        ends = (start.astype(np.int32), (start + strides[direction]).astype(np.int32))
        return csr_array((lengths[direction], ends), shape=(size, size))

    def distances(self, goal: Cell) -> Floats:
        from scipy.sparse.csgraph import dijkstra

        shape = self._ways.standable.shape
        if not self._ways.can_stand(goal):
            return np.full(shape, np.inf)
        return np.asarray(dijkstra(self._graph, indices=self._number(goal))).reshape(shape)
