"""What the search remembers about a level from one tick, and one search, to the next."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.gaze import Gaze, Gazes
from footpad.planning.movement.graph import KINDS, Box, Graph, Indexes, Scores
from footpad.sim.game import Game
from footpad.space.cells import Cell
from footpad.space.memo import Memo

ZONE_CODES = {None: 0, "near": 1, "glimpse": 2, "plain": 3}


class Hazards(NamedTuple):
    """Flat indexes of moves. `charges` is [was crouched, move], for the moves in `charged`."""

    forbidden: Indexes
    charged: Indexes
    charges: Scores


class MoveCache:
    """A graph, with what has been worked out about moving on it."""

    def __init__(self, graph: Graph, gazes: Gazes, asks_passes: bool) -> None:
        self.graph, self.gazes, self.asks_passes = graph, gazes, asks_passes
        self.hazards: Memo[Hashable, Hazards] = Memo(megabytes=80)
        self.noises: Memo[int, tuple[object, Indexes]] = Memo(megabytes=40)
        self._onto: Memo[tuple[Cell, bool], Indexes] = Memo(megabytes=10)

    def moves_onto(self, cell: Cell, *, stepping: bool) -> Indexes:
        """The moves that end on a cell and, with `stepping`, those that run through it."""
        flat = self._onto.get((cell, stepping))
        if flat is None:
            ends = self.graph.numbers([cell])
            flat = self.graph.touching(ends) if stepping else self.graph.arriving(slice(0, KINDS), ends)
            self._onto.keep((cell, stepping), flat, flat.nbytes)
        return flat

    def arrays(self, gaze: Gaze | None) -> tuple[NDArray[np.int8], Scores]:
        """A gaze's zones and risks as [stance, cell]. The risk is negative where no check is asked."""
        graph = self.graph
        zones, risks = np.zeros((2, graph.size), dtype=np.int8), np.full((2, graph.size), -1)
        for stance, cells in enumerate(gaze.zones if gaze else ()):
            rows = [
                (graph.number[c], ZONE_CODES[zone], cost)
                for c, (zone, cost) in cells.items()
                if c in graph.number
            ]
            if rows:
                numbers, codes, costs = np.array(rows).T
                zones[stance, numbers], risks[stance, numbers] = codes, costs
        return zones, risks


def atlas_for(game: Game, box: Box) -> MoveCache:
    """The atlas of a box of the level, kept with the level."""
    gazes = game.survey.once(Gazes, Gazes)
    atlases = game.survey.once(MoveCache, lambda: Memo[Box, MoveCache](megabytes=30))
    atlas = atlases.get(box)
    if atlas is None:
        atlas = MoveCache(Graph(game.copy(), box), gazes, "pass" in game.rules.stealth.triggers)
        atlases.keep(box, atlas, 5_000_000 + 16 * KINDS * atlas.graph.size)
    return atlas
