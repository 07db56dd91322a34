"""The search's state. A layer holds each cell's best score, for one set of changed doors and taken loot.

It is [posture, slot]. The posture is how the last tick was spent, which settles the zones that the player
was in. The first half of the slots are the cells; the second half are the same cells in the middle of a
crouched step.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from footpad.planning.movement.graph import Graph, Scores, words
from footpad.planning.movement.rehearsal import Key
from footpad.planning.movement.risk import CODE_MASK, NEVER, RISK_SHIFT
from footpad.rules.core.situation import Stance
from footpad.sim.moves import Move

JUMPED = CODE_MASK
"""The code of a score that came by a Jump."""


class Position(NamedTuple):
    key: Key
    posture: int
    slot: int


class Jump(NamedTuple):
    """A move from another layer."""

    origin: Position
    stance: Stance | None
    move: Move | None


class Win(NamedTuple):
    """Of two wins, the lesser is the better."""

    risk: int
    ticks: int
    score: int
    position: Position

    @property
    def ceiling(self) -> int:
        """No score from here up can lead to a better win."""
        return self.risk << RISK_SHIFT


def blank(graph: Graph) -> Scores:
    return np.full((graph.postures, 2 * graph.size), NEVER)


@cache
def as_move(kind: int) -> tuple[Stance | None, Move | None]:
    stance, verb = words(kind)
    return stance, Move(verb) if verb else None
