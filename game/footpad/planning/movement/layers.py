"""The search's state. A layer holds each cell's best score, for one set of changed doors and taken loot.

It is [was crouched, slot]. The first half of the slots are the cells; the second half are the same cells
for a player in the middle of a crouched step.
"""

from typing import NamedTuple

import numpy as np

from footpad.planning.movement.graph import Graph, Scores, words
from footpad.planning.movement.risk import CODE_MASK, NEVER, RISK_SHIFT
from footpad.sim.events import Stance
from footpad.sim.moves import Move

JUMPED = CODE_MASK
"""The code of a score that came by a Jump."""


class Key(NamedTuple):
    toggled: int
    taken: int


class Place(NamedTuple):
    key: Key
    crouched: bool
    slot: int


class Jump(NamedTuple):
    """A move from another layer."""

    origin: Place
    stance: Stance | None
    move: Move | None


class Win(NamedTuple):
    risk: int
    ticks: int
    score: int
    last: Jump

    @property
    def ceiling(self) -> int:
        """No score from here up can lead to a better win."""
        return self.risk << RISK_SHIFT


def blank(graph: Graph) -> Scores:
    return np.full((2, 2 * graph.size), NEVER)


def spell(kind: int) -> tuple[Stance | None, Move | None]:
    stance, verb = words(kind)
    return stance, Move(verb) if verb else None
