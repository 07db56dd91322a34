"""Resizing and cropping a level, and moving the grid over its picture. What is on the picture stays on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import floor
from typing import Any

import numpy as np

from footpad.editing.level_edits import CELL_LISTS, MARKS, walled
from footpad.editing.level_source import Change, Source
from footpad.errors import FootpadError
from footpad.formats.files.framing import Box, written_box
from footpad.formats.importers.ascii_map import check_size
from footpad.formats.level.schema import (
    AllyTable,
    LampTable,
    LockTable,
    PromptTable,
    RungTable,
    SentryTable,
    WallTable,
    WaypointTable,
)
from footpad.rules.core.validation import Key
from footpad.space.cells import Cell
from footpad.space.features import Point

SMALLEST_SIDE = 3

_REMOVED: Change = "delete", (), None


def picture_box(source: Source) -> Box:
    return source.table.picture_box or (0, 0, *source.size)


def check_sides(width: int, height: int) -> None:
    check_size(width, height)
    if min(width, height) < SMALLEST_SIDE:
        raise FootpadError(f"a map needs at least {SMALLEST_SIDE} cells each way.")


def resize(source: Source, width: int, height: int) -> Source:
    """Grow or crop the map at the right and the bottom.

    A wall round the whole map moves with the edge, unless it is a picture's.
    """
    if (width, height) == source.size:
        return source
    check_sides(width, height)
    rows = source.drawn.rows
    edges = set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows))
    if source.table.picture or min(source.size) < SMALLEST_SIDE or edges != {"#"}:
        return _Frame((width, height)).applied(source)
    inside = [row[1:-1][: width - 2].ljust(width - 2, ".") for row in [*rows[1:-1], *[""] * height]]
    return _Frame((width - 1, height - 1)).with_things(source.with_rows(walled(inside[: height - 2])))


def crop(source: Source, columns: range, rows: range) -> Source:
    """Keep these cells. Any that lie past the map's edges are added to it."""
    check_sides(len(columns), len(rows))
    return _Frame((len(columns), len(rows)), shift=(-columns.start, -rows.start)).applied(source)


def regrid(source: Source, cells: tuple[int, int], box: Box) -> Source:
    """Give a level with a picture another grid, in which the picture has this box."""
    check_sides(*cells)
    old = picture_box(source)
    across, down = ((box[n + 2] - box[n]) / (old[n + 2] - old[n]) for n in (0, 1))
    return _Frame(cells, (across, down), (box[0] - old[0] * across, box[1] - old[1] * down)).applied(source)


@dataclass(frozen=True, slots=True)
class _Frame:
    """A new map of `size` cells, to which each old point goes by `scale` and then `shift`."""

    size: tuple[int, int]
    scale: Point = (1, 1)
    shift: Point = (0, 0)

    def applied(self, source: Source) -> Source:
        if source.table.picture:
            old = picture_box(source)
            box = *self._point(old[:2]), *self._point(old[2:])
            moved = source.set(("picture_box",), written_box(box, self.size))
        else:
            moved = source
        return self.with_things(moved.with_rows(self._rows(source)))

    def with_things(self, source: Source) -> Source:
        """Move all that is not drawn in the map's rows, and remove what ends up outside."""
        for name in CELL_LISTS:
            old = getattr(source.table, name)
            cells = list(dict.fromkeys(filter(None, map(self._cell, old))))
            if cells != old:
                source = source.set((name,), cells or None)
        for kind in "ally", "lamp", "prompt", "lock":
            source = source.with_each(kind, self._standing)
        source = source.with_each("rung", self._shut)
        return source.with_each("sentry", self._patrol).with_each("wall", self._wall)

    def _point(self, point: Point) -> Point:
        x, y = (round(point[n] * self.scale[n] + self.shift[n], 6) for n in (0, 1))
        return x, y

    def _cell(self, cell: Cell) -> Cell | None:
        x, y = map(floor, self._point((cell[0] + 0.5, cell[1] + 0.5)))
        return (x, y) if 0 <= x < self.size[0] and 0 <= y < self.size[1] else None

    def _rows(self, source: Source) -> list[str]:
        """Each cell takes the terrain that was under its centre. A mark moves as a thing does."""
        old = np.array(source.drawn.rows).view("U1").reshape(source.size[::-1])
        old = np.pad(np.where(np.isin(old, list(MARKS)), ".", old), 1, constant_values=".")
        columns, rows = (
            np.floor((np.arange(self.size[n]) + 0.5 - self.shift[n]) / self.scale[n]).clip(-1, source.size[n])
            for n in (0, 1)
        )
        grid = old[np.ix_(rows.astype(int) + 1, columns.astype(int) + 1)]
        for mark in reversed(MARKS):  # Where two come to share a cell, the start is kept.
            for x, y in filter(None, map(self._cell, source.drawn.find(mark))):
                grid[y, x] = mark
        return ["".join(row) for row in grid.tolist()]

    def _standing(
        self, thing: AllyTable | LampTable | LockTable | PromptTable, _: Mapping[str, Any]
    ) -> Iterator[Change]:
        if thing.at and (cell := self._cell(thing.at)) != thing.at:
            yield ("set", ("at",), cell) if cell else _REMOVED

    def _patrol(self, sentry: SentryTable, written: Mapping[str, Any]) -> Iterator[Change]:
        if self._cell(sentry.route[0].at) is None:
            yield _REMOVED
            return
        yield from self._route(("route",), sentry.route, written["route"])
        if change := sentry.reroute:
            if any(self._cell(stop.at) for stop in change.route):
                yield from self._route(("reroute", "route"), change.route, written["reroute"]["route"])
            else:
                yield "delete", ("reroute",), None

    def _route(self, key: Key, stops: list[WaypointTable], written: list[Any]) -> Iterator[Change]:
        for number, stop in reversed(list(enumerate(stops))):  # so that the numbers of the rest hold
            if (cell := self._cell(stop.at)) is None:
                yield "delete", (*key, number), None
            elif cell != stop.at:
                yield "set", (*key, number, *["at"] * isinstance(written[number], Mapping)), cell

    def _shut(self, rung: RungTable, _: Mapping[str, Any]) -> Iterator[Change]:
        if (cells := list(filter(None, map(self._cell, rung.shut)))) != rung.shut:
            yield "set", ("shut",), cells

    def _wall(self, wall: WallTable, _: Mapping[str, Any]) -> Iterator[Change]:
        line = list(map(self._point, wall.line))
        spans = zip(zip(*line, strict=True), self.size, strict=True)
        if any(max(along) < 0 or min(along) > side for along, side in spans):
            yield _REMOVED
        elif line != wall.line:
            yield "set", ("line",), line
