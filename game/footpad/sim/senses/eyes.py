"""What one creature's senses, taken together, make of one cell."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from footpad.rules.core.creature import Creature
from footpad.sim.senses.sense import EYESIGHT, Blindsight, Darkvision, Eyesight, Sight, keener_senses, keenest
from footpad.sim.senses.surroundings import Surroundings
from footpad.space.cells import Cell, Cover, Direction, Light, distance


class Eyes(NamedTuple):
    cone: float
    range: float
    keener: tuple[Eyesight, ...] = ()
    ring: float = 0
    """Within this many cells it perceives all round, whatever its cone and range."""

    @classmethod
    def of(cls, creature: Creature, cone: float, reach: float, blindsight_in_smoke: bool = True) -> "Eyes":
        ring, keener = creature.sense_range("blindsight"), keener_senses(creature, blindsight_in_smoke)
        return cls(360, reach, keener) if ring == inf else cls(cone, reach, keener, ring)

    @property
    def furthest(self) -> float:
        return max(self.range, self.ring)

    @property
    def darkvision(self) -> float:
        """How far along the cone it sees in the dark."""
        return next((min(s.range, self.range) for s in self.keener if isinstance(s, Darkvision)), 0)

    @property
    def blindsight(self) -> float:
        """How far all round it needs no light. A diagonal neighbour is always within that."""
        if self.ring:
            return max(self.ring, 1.5)
        return self.range if any(isinstance(sense, Blindsight) for sense in self.keener) else 0

    def field(self, around: Surroundings, at: Cell, facing: Direction) -> Mapping[Cell, Cover]:
        """The cells in the cone or the ring with a clear line, and the cover of each."""
        cone = around.space.cone(at, facing, self.cone, self.range, around.doors)
        if not self.ring:
            return cone
        return {**around.space.cone(at, "n", 360, self.blindsight, around.doors), **cone}

    def sense(self, at: Cell, cell: Cell) -> Eyesight:
        """The keenest that reaches the cell."""
        return keenest(self.keener, distance(at, cell)) if self.keener else EYESIGHT

    def light(self, around: Surroundings, at: Cell, cell: Cell) -> Light:
        """The light on a cell, as these eyes make it out."""
        return self.sense(at, cell).light(around.light(cell)) if self.keener else around.light(cell)

    def judge(
        self, around: Surroundings, at: Cell, cell: Cell, cover: Cover, crouched: bool
    ) -> tuple[Sight, str]:
        """What they get of someone on a cell of their `field`, and why."""
        return self.sense(at, cell).gets(around, at, cell, cover, crouched)

    def sight(
        self, around: Surroundings, at: Cell, facing: Direction, cell: Cell, crouched: bool = False
    ) -> Sight:
        """What they get of someone on any cell."""
        if (cover := self.field(around, at, facing).get(cell)) is None:
            return "nothing"
        return (self.sense(at, cell) if self.keener else EYESIGHT).gets(around, at, cell, cover, crouched)[0]


SHUT_EYES = Eyes(0, 0)
