"""Locked doors."""

from dataclasses import dataclass

from footpad.space.cells import Cell
from footpad.space.space import Space


@dataclass(frozen=True, slots=True)
class Lock:
    """A `[[lock]]`. Sentries pass it freely. The party needs its key, or else has to force it."""

    at: Cell
    key: str = ""
    """It opens to a key of this name."""
    ticks: int = 6
    """To force it."""
    noise: int = 7
    """The cells that each of those ticks carries."""


def doors_at(space: Space, cell: Cell) -> list[int]:
    """The door that fills a cell, or else the thin doors that a straight step from it goes through."""
    if filling := [door.index for door in space.doors if door.cell == cell]:
        return filling
    straight = [step.through for way, step in space.steps(cell).items() if len(way) == 1]
    thin = [index for index in space.doors_near(cell) if space.doors[index].cell is None]
    return [index for index in thin if any(mask >> index & 1 for mask in straight)] or thin
