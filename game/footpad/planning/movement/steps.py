"""How many moves each cell is from some others."""

from collections.abc import Iterable

import numpy as np

from footpad.planning.movement.graph import RUN, SQUAT, WALK, Graph, Indexes
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell

FAR = 1 << 30
"""The steps from a cell that walls shut off."""


def moves_to(
    graph: Graph, goals: Iterable[Cell], *, running: bool = False, avoid: Indexes | None = None
) -> Indexes:
    """The fewest from each cell, with every door open and nobody about. `avoid` numbers cells to keep off."""
    starts = graph.start[WALK : SQUAT if running else RUN]
    if avoid is not None:
        starts = np.where(np.isin(starts, avoid), graph.void, starts)
    steps, edge, count = np.full(graph.size, FAR), graph.numbers(goals), 0
    while edge.size:
        steps[edge], count = count, count + 1
        behind = starts[:, edge]
        edge = np.unique(behind[(steps[behind] == FAR) & (behind != graph.void)])
    return steps


def lasting_exits(stage: Stage) -> frozenset[Cell]:
    """Those worth heading for: time alone will not have shut them before a sneak could be done."""
    alarm, ladder, space = stage.state.world.alarm, stage.level.ladder, stage.space
    needed = (1 + stage.loot_left) * (space.width + space.height)
    rises = 1 + (needed - alarm.ticks_left) // ladder.every if 0 < alarm.ticks_left <= needed else 0
    return stage.survey.exits[min(ladder.top, alarm.rung + rises)]
