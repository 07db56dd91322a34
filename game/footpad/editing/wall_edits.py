"""Finding, drawing and cutting thin walls. Points are complex numbers here, which keeps the sums short."""

from collections.abc import Sequence
from itertools import chain, pairwise
from math import floor

import numpy as np
from numpy.typing import NDArray

from footpad.editing.level_edits import Thing
from footpad.editing.level_source import Source
from footpad.formats.files.toml_text import wall_table
from footpad.space.features import Point, Wall, WallKind

_ALONG = 0.2  # A new stretch this close to an old one takes its place.
_SLIVER = 0.01


class WallFinder:
    """Finds the straight segments of a level's thin walls that lie near a point."""

    def __init__(self, source: Source) -> None:
        self.walls = source.table.wall
        counts = np.array([len(wall.line) for wall in self.walls], int)
        numbers = chain.from_iterable(chain.from_iterable(wall.line for wall in self.walls))
        points = np.fromiter(numbers, float).view(complex)
        self._firsts = counts.cumsum() - counts
        """Where each wall begins among all the points."""
        self._places = np.delete(np.arange(len(points)), self._firsts + counts - 1)
        """Likewise for each segment."""
        self._starts, self._ends = points[self._places], points[self._places + 1]

    def near(self, point: Point, reach: float) -> Thing | None:
        """The segment nearest to a point, if one is within `reach` cells."""
        if not self.walls:
            return None
        gaps = abs(self._nearest_points(point) - complex(*point))
        place = int(self._places[gaps.argmin()])
        number = int(self._firsts.searchsorted(place, "right")) - 1
        return Thing("wall", number, place - int(self._firsts[number])) if gaps.min() <= reach else None

    def snap(self, point: Point) -> Point:
        """Move a point to where a joint leaves no gap: a wall's end, a wall off the grid, or a corner."""
        corner = round(point[0]), round(point[1])
        ends, along = np.concatenate([self._starts, self._ends]), self._nearest_points(point)
        gaps = abs(ends - complex(*point))
        if gaps.size and gaps.min() < _ALONG:
            return _point(ends[gaps.argmin()])
        gaps = abs(along - complex(*point))
        if gaps.size and gaps.min() < _ALONG and not self.near(corner, _SLIVER):
            return _point(along[gaps.argmin()])
        return corner

    def _nearest_points(self, point: Point) -> NDArray[np.complex128]:
        """On each segment."""
        along, to_point = self._ends - self._starts, complex(*point) - self._starts
        share = (to_point * along.conj()).real / np.maximum(abs(along) ** 2, 1e-12)
        return np.asarray(self._starts + along * share.clip(0, 1))

    def stretch_at(self, point: Point) -> tuple[Point, Point]:
        """The ends of one cell's length of the wall at a point, or else of the nearest side of a cell."""
        if found := self.near(point, 1.5 * _ALONG):
            a, b = (complex(*end) for end in self.walls[found.number].line[found.part : found.part + 2])
            if (length := abs(b - a)) >= 0.5:
                way = (b - a) / length
                start = max(0, min(floor(((complex(*point) - a) / way).real), length - 1))
                return _point(a + way * start), _point(a + way * min(start + 1, length))
        x, y = point
        if abs(x - round(x)) < abs(y - round(y)):
            return (round(x), floor(y)), (round(x), floor(y) + 1)
        return (floor(x), round(y)), (floor(x) + 1, round(y))


def draw_wall(source: Source, a: Point, b: Point, kind: WallKind) -> Source:
    """Add a thin wall, cutting away any that it lies along, so that a door on a wall is a way through."""
    if a == b:
        return source
    return cut(source, a, b).add("wall", wall_table(Wall((a, b), kind)))


def extend_wall(source: Source, a: Point, b: Point) -> Source:
    """As `draw_wall`, but if the newest wall ends at `a`, that wall grows."""
    walls = (rest := cut(source, a, b)).table.wall
    if walls and walls[-1].kind == "wall" and walls[-1].line[-1] == a:
        return rest.set(("wall", len(walls) - 1, "line"), [*walls[-1].line, b])
    return rest.add("wall", wall_table(Wall((a, b))))


def cut(source: Source, a: Point, b: Point) -> Source:
    """Take out every stretch of wall that lies along a line."""
    left, top = (min(ends) - _ALONG for ends in zip(a, b, strict=True))
    right, bottom = (max(ends) + _ALONG for ends in zip(a, b, strict=True))
    for number, wall in reversed(list(enumerate(source.table.wall))):
        xs, ys = zip(*wall.line, strict=True)
        if max(xs) < left or min(xs) > right or max(ys) < top or min(ys) > bottom:
            continue
        pieces = _without(wall.line, complex(*a), complex(*b))
        if pieces == [wall.line]:
            continue
        source = (
            source.set(("wall", number, "line"), pieces[0]) if pieces else source.delete(("wall", number))
        )
        for piece in pieces[1:]:
            source = source.add("wall", wall_table(Wall(tuple(piece), wall.kind, wall.open)))
    return source


def _without(line: Sequence[Point], a: complex, b: complex) -> list[list[Point]]:
    pieces, length = [[line[0]]], abs(b - a)
    for start, end in pairwise(line):
        # Turned so that the cut runs along the real axis from 0.
        p, q = ((complex(*point) - a) * length / (b - a) for point in (start, end))
        if abs(q.real - p.real) > max(_SLIVER, 3 * abs(q.imag - p.imag)):
            first, last = sorted(min(1, max(0, (x - p.real) / (q.real - p.real))) for x in (0, length))
            beside = all(abs((p + (q - p) * share).imag) <= _ALONG for share in (first, last))
            if beside and (last - first) * abs(q - p) > _SLIVER:
                leaves, rejoins = (
                    _point(complex(*start) * (1 - share) + complex(*end) * share) for share in (first, last)
                )
                pieces[-1] += [leaves] * (first * abs(q - p) > _SLIVER)
                pieces.append([rejoins, end] if (1 - last) * abs(q - p) > _SLIVER else [end])
                continue
        pieces[-1].append(end)
    return [piece for piece in pieces if len(piece) > 1]


def _point(number: complex) -> Point:
    return round(float(number.real), 6), round(float(number.imag), 6)
