"""The map as it stands at one moment."""

from typing import TYPE_CHECKING, NamedTuple

from footpad.space.cells import Cell, Light

if TYPE_CHECKING:  # `footpad odds` uses the senses, and must not wait for numpy.
    from footpad.space.features import Lamp
    from footpad.space.space import Space


class Surroundings(NamedTuple):
    """Everything about the map that can change what is seen."""

    space: "Space"
    doors: int
    doused: int = 0
    lanterns: "tuple[Lamp, ...]" = ()
    smoke: frozenset[Cell] = frozenset()

    def light(self, cell: Cell) -> Light:
        return self.space.light(cell, self.doors, self.doused, self.lanterns)

    def obscured(self, cell: Cell) -> bool:
        return self.space.terrain(cell) == "foliage" or cell in self.smoke
