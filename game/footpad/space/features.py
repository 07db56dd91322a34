"""The things on a map that are not whole cells of terrain."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from footpad.space.cells import Cell

Point = tuple[float, float]
WallKind = Literal["wall", "door", "window"]

FLAME = (255, 200, 130)
"""The colour of a lamp that has none of its own."""


@dataclass(frozen=True, slots=True)
class Wall:
    """A thin wall, door or window through points in corner coordinates. Only a door can be open."""

    points: tuple[Point, ...]
    kind: WallKind = "wall"
    open: bool = False

    def __reduce__(self) -> tuple[type["Wall"], tuple[object, ...]]:
        """Quicker than a dataclass's own way, for maps that take thousands to a worker after each edit."""
        return Wall, (self.points, self.kind, self.open)


class Lamp(NamedTuple):
    """Bright out to its radius, and dim out to twice that."""

    at: Cell
    radius: float
    colour: tuple[int, int, int] | None = None


@dataclass(frozen=True, slots=True)
class Door:
    """A door that fills `cell`, or else a thin one along `points`.

    It can be worked from its `handles`, and nobody can stand in `blocks` while it is shut.
    """

    index: int
    cell: Cell | None
    points: tuple[Point, ...]
    starts_open: bool
    handles: frozenset[Cell]
    blocks: frozenset[Cell]

    @property
    def cells(self) -> frozenset[Cell]:
        """Those in it and beside it."""
        return self.handles | self.blocks

    @property
    def sides(self) -> frozenset[Cell]:
        """Those from which it can be worked both ways."""
        return self.handles - self.blocks


class Link(NamedTuple):
    """A move to a neighbouring cell.

    `doors` is the mask of doors that must be open. `through` leaves out those it only brushes past or leaves.
    """

    to: Cell
    doors: int
    through: int


@dataclass(frozen=True, slots=True)
class Path:
    """A walk with both its ends, and its length with a diagonal counted as the square root of two."""

    length: float
    cells: tuple[Cell, ...]
