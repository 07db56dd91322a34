"""What the search remembers about a level from one tick, and one search, to the next."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.checks import CheckIds, Checks, Prices
from footpad.planning.movement.gaze import Gaze, Gazes, can_blend_in
from footpad.planning.movement.graph import KINDS, Box, Graph, Indexes
from footpad.rules.core.memory import Memory
from footpad.sim.game import Game
from footpad.sim.senses.exposure import ZONES
from footpad.space.cells import Cell
from footpad.space.memo import Memo

_CODES = {zone: code for code, zone in enumerate(ZONES)}


class Hazards(NamedTuple):
    """What one sentry does to the moves of a tick, which are given as flat indexes."""

    forbidden: Indexes
    charged: Indexes
    checks: CheckIds
    """[posture before, move], for the moves in `charged`."""


class MoveCache:
    """A graph, with what has been worked out about moving on it."""

    def __init__(self, graph: Graph, gazes: Gazes) -> None:
        self.graph, self.gazes, self.checks = graph, gazes, gazes.checks
        self.hazards: Memo[Hashable, Hazards] = Memo(megabytes=80)
        self.noises: Memo[int, tuple[object, Indexes]] = Memo(megabytes=40)
        self.minded: Memo[Hashable, tuple[NDArray[np.float64], CheckIds]] = Memo(megabytes=60)
        self._arrays: Memo[Gaze | None, tuple[NDArray[np.int8], CheckIds]] = Memo(megabytes=4)
        self._onto: Memo[tuple[Cell, bool], Indexes] = Memo(megabytes=10)

    def moves_onto(self, cell: Cell, *, stepping: bool) -> Indexes:
        """The moves that end on a cell and, with `stepping`, those that run through it."""
        flat = self._onto.get((cell, stepping))
        if flat is None:
            ends = self.graph.numbers([cell])
            flat = self.graph.touching(ends) if stepping else self.graph.arriving(slice(0, KINDS), ends)
            self._onto.keep((cell, stepping), flat, flat.nbytes)
        return flat

    def arrays(self, gaze: Gaze | None) -> tuple[NDArray[np.int8], CheckIds]:
        """A gaze's zones, as places in `ZONES`, and its checks. Both are [posture, cell]."""
        if found := self._arrays.get(gaze):
            return found
        graph, number = self.graph, self.graph.number
        zones = np.zeros((graph.postures, graph.size), dtype=np.int8)
        checks = np.zeros(zones.shape, dtype=np.intp)
        for posture, cells in enumerate(gaze.zones[: graph.postures] if gaze else ()):
            if rows := [
                (number[c], _CODES[zone], check) for c, (zone, check) in cells.items() if c in number
            ]:
                numbers, codes, asked = np.array(rows).T
                zones[posture, numbers], checks[posture, numbers] = codes, asked
        return self._arrays.keep(gaze, (zones, checks), zones.nbytes + checks.nbytes)


def move_cache(game: Game, box: Box) -> MoveCache:
    """The one for a box of the level, kept with the level."""
    gazes, postures = game.survey.once(Gazes, lambda: Gazes(Checks(game))), 3 if can_blend_in(game) else 2
    caches = game.survey.once(MoveCache, lambda: Memo[tuple[Box, int], MoveCache](megabytes=30))
    cache = caches.get((box, postures))
    if cache is None:
        cache = MoveCache(Graph(game.copy(), box, postures), gazes)
        caches.keep((box, postures), cache, 5_000_000 + 48 * KINDS * cache.graph.size)
    return cache


def prices(game: Game, checks: Checks) -> Prices:
    """Those under the game's present memory, kept with the level."""
    known = game.survey.once(Prices, lambda: Memo[Memory, Prices](megabytes=10))
    return known.get(game.state.memory) or known.keep(game.state.memory, Prices(checks, game), 100_000)
