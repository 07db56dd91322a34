"""How many moves each cell is from some others."""

from collections.abc import Iterable

import numpy as np

from footpad.planning.movement.graph import RUN, SQUAT, WALK, Graph, Indexes
from footpad.space.cells import Cell

FAR = 1 << 30
"""The steps from a cell that walls shut off."""


def moves_to(graph: Graph, goals: Iterable[Cell], *, running: bool = False) -> Indexes:
    """The fewest from each cell, with every door open and nobody about."""
    starts = graph.start[WALK : SQUAT if running else RUN]
    steps, edge, count = np.full(graph.size, FAR), graph.numbers(goals), 0
    while edge.size:
        steps[edge], count = count, count + 1
        behind = starts[:, edge]
        edge = np.unique(behind[(steps[behind] == FAR) & (behind != graph.void)])
    return steps
