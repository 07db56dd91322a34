"""A map as straight edges, for programs whose walls never fill a cell."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from footpad.space.cells import Cell, Terrain
from footpad.space.features import Point
from footpad.space.geometry import UNIT, faces_of
from footpad.space.layout import Layout
from footpad.space.space import Space

EdgeKind = Literal["wall", "door", "window", "low-cover"]
_FILLED: tuple[EdgeKind, ...] = ("wall", "window", "low-cover")
_JAMBS: tuple[Terrain, ...] = ("wall", "door")


class Edge(NamedTuple):
    kind: EdgeKind
    points: tuple[Point, ...]
    open: bool = False
    door: int | None = None
    """Its number among the map's doors."""

    @property
    def segments(self) -> Iterator[tuple[Point, Point]]:
        return ((a, b) for a, b in pairwise(self.points) if a != b)


def edges_of(space: Space) -> list[Edge]:
    """Filled cells give their outlines, and a door that fills a cell gives a leaf through its middle."""
    layout = Layout(space.rows, ())
    found = [
        Edge(kind, ((ax, ay), (bx, by)))
        for kind in _FILLED
        for ax, ay, bx, by in (faces_of(layout.where(kind)) // UNIT).tolist()
    ]
    found += [Edge("door", leaf_of(space, door.cell), door=door.index) for door in space.doors if door.cell]
    thin = {door.points: door.index for door in space.doors if not door.cell}
    return found + [
        Edge(wall.kind, wall.points, wall.open, thin.get(wall.points) if wall.kind == "door" else None)
        for wall in space.walls
    ]


def leaf_of(space: Space, cell: Cell) -> tuple[Point, Point]:
    x, y = cell
    if _jambs(space, cell, (1, 0)) >= _jambs(space, cell, (0, 1)):
        return (x, y + 0.5), (x + 1, y + 0.5)
    return (x + 0.5, y), (x + 0.5, y + 1)


def loose_doors(space: Space) -> list[Cell]:
    """Doors with no wall at one end. Their leaf hides less than their whole cell did."""
    cells = (door.cell for door in space.doors if door.cell)
    return [cell for cell in cells if max(_jambs(space, cell, way) for way in ((1, 0), (0, 1))) < 2]


def _jambs(space: Space, cell: Cell, way: Cell) -> int:
    ends = ((cell[0] + sign * way[0], cell[1] + sign * way[1]) for sign in (-1, 1))
    return sum(space.terrain(end) in _JAMBS for end in ends)
