"""Exact line tests on integer coordinates, 256 to a cell.

A line is *clear* if a parallel line just to its left, or one just to its right, crosses no wall.
So every test here answers twice, once for each side, and a line is blocked only when both are.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from footpad.space.cells import Cell
from footpad.space.features import Point

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

UNIT = 256
HALF = UNIT // 2

# From a cell's centre: the centre itself, then the four points that measure cover.
SAMPLES = np.array([(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)], dtype=np.int64) * (UNIT // 4)

_PAIRS_AT_ONCE = 1 << 19
_ANGLE_SLACK = 1e-9


def centre(cell: Cell) -> tuple[int, int]:
    return cell[0] * UNIT + HALF, cell[1] * UNIT + HALF


def square(cell: Cell) -> tuple[Point, ...]:
    """The closed outline of a cell."""
    x, y = cell
    return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)


def segments_of(lines: Iterable[Sequence[Point]]) -> tuple[Ints, Ints]:
    """Snap polylines to rows of (ax, ay, bx, by), and give the number of the line that each came from."""
    rows = [(*a, *b, number) for number, line in enumerate(lines) for a, b in pairwise(line)]
    table = np.array(rows, dtype=np.float64).reshape(-1, 5)
    ends = np.rint(table[:, :4] * UNIT).astype(np.int64)
    has_length = (ends[:, :2] != ends[:, 2:]).any(axis=1)
    return ends[has_length], table[has_length, 4].astype(np.int64)


def faces_of(solid: Flags) -> Ints:
    """The outline of the solid cells, each straight run as one segment."""

    def runs(grid: Flags) -> Ints:
        padded = np.pad(grid, 1)
        is_face = padded[1:] != padded[:-1]
        line, position = np.nonzero(is_face[:, 1:] != is_face[:, :-1])
        return np.stack([position[::2], line[::2], position[1::2], line[::2]], axis=1).astype(np.int64)

    return np.concatenate([runs(solid), runs(solid.T)[:, [1, 0, 3, 2]]]) * UNIT


class Segments:
    """Segments that can be picked out by place."""

    def __init__(self, ends: Ints) -> None:
        self.ends = ends
        self._left, self._top = np.minimum(ends[:, :2], ends[:, 2:]).T.astype(np.int32, order="C")
        self._right, self._bottom = np.maximum(ends[:, :2], ends[:, 2:]).T.astype(np.int32, order="C")

    def numbers_near(self, x: int, y: int, reach: int) -> Ints:
        """The rows whose bounding boxes meet the square of this half-width round a point."""
        return self._meeting(x - reach, y - reach, x + reach, y + reach)

    def within(self, left: int, top: int, right: int, bottom: int) -> Ints:
        """The segments whose bounding boxes meet this box."""
        found: Ints = self.ends[self._meeting(left, top, right, bottom)]
        return found

    def _meeting(self, left: int, top: int, right: int, bottom: int) -> Ints:
        across = (self._right >= left) & (self._left <= right)
        return np.flatnonzero(across & (self._bottom >= top) & (self._top <= bottom))

    def near(self, x: int, y: int, reach: int) -> Ints:
        """Those segments, with the point as their origin."""
        moved: Ints = self.ends[self.numbers_near(x, y, reach)] - np.array((x, y, x, y))
        return moved


def spread(starts: Ints, counts: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Yield every (i, starts[i] + k) with k < counts[i], in batches of bounded size."""
    totals = counts.cumsum()
    first = 0
    while first < len(counts):
        before = totals[first] - counts[first]
        last = max(first + 1, int(totals.searchsorted(before + _PAIRS_AT_ONCE, "right")))
        batch = slice(first, last)
        owner = np.arange(first, last).repeat(counts[batch])
        shift = (starts[batch] - totals[batch] + counts[batch] + before).repeat(counts[batch])
        yield owner, np.arange(len(owner)) + shift
        first = last


def facing_pairs(angles: Floats, segments: Ints | Floats) -> Iterator[tuple[Ints, Ints]]:
    """Pair each segment with the rays from the origin, given by sorted angle, that may point at it."""
    a, b = np.arctan2(segments[:, 1], segments[:, 0]), np.arctan2(segments[:, 3], segments[:, 2])
    low, high = np.minimum(a, b), np.maximum(a, b)
    wraps = high - low > np.pi
    starts = angles.searchsorted(np.where(wraps, high, low) - _ANGLE_SLACK)
    stops = angles.searchsorted(np.where(wraps, low, high) + _ANGLE_SLACK) + wraps * len(angles)
    for segment, ray in spread(starts, stops - starts):
        yield segment, ray % len(angles)


def crossings(x: Ints | int, y: Ints | int, segments: Ints) -> tuple[Flags, Flags]:
    """Whether lines from the origin to (x, y) cross segments, on each side. The arguments broadcast."""
    ax, ay, bx, by = segments.T
    side_a, side_b = x * ay - y * ax, x * by - y * bx
    origin_side = ax * by - ay * bx
    # Strict, so that a wall which only touches an end of the line does not block it.
    between = np.sign(origin_side) * (origin_side + side_a - side_b) < 0
    return between & ((side_a > 0) != (side_b > 0)), between & ((side_a < 0) != (side_b < 0))


def is_clear(start: tuple[int, int], end: tuple[int, int], segments: Ints) -> bool:
    left, right = crossings(end[0] - start[0], end[1] - start[1], segments - np.array(start * 2))
    return not (left.any() and right.any())


class Rays:
    """Many lines from the origin, sorted by angle so that a segment is tested only against those it faces."""

    def __init__(self, ends: Ints) -> None:
        angles = np.arctan2(ends[:, 1], ends[:, 0])
        self._order = angles.argsort()
        self._angles = angles[self._order]
        self._x, self._y = ends[self._order, 0], ends[self._order, 1]

    def crossed(self, segments: Ints) -> Flags:
        """[side, ray]: whether any segment crosses the ray on that side."""
        sides = np.zeros((2, len(self._order)), dtype=np.bool_)
        for segment, ray in facing_pairs(self._angles, segments):
            left, right = crossings(self._x[ray], self._y[ray], segments.take(segment, axis=0))
            sides[0, self._order[ray[left]]] = True
            sides[1, self._order[ray[right]]] = True
        return sides


def blocked(ends: Ints, segments: Ints) -> Flags:
    """Which lines from the origin are blocked. Near walls go first, as they spare most of the work."""
    segments = segments[np.abs(segments).reshape(-1, 2, 2).max(axis=2).min(axis=1).argsort()]
    sides = np.zeros((2, len(ends)), dtype=np.bool_)
    undecided = np.arange(len(ends))
    first, batch = 0, 256
    while first < len(segments) and len(undecided):
        sides[:, undecided] |= Rays(ends[undecided]).crossed(segments[first : first + batch])
        undecided = (~(sides[0] & sides[1])).nonzero()[0]
        first, batch = first + batch, batch * 4
    return np.asarray(sides.all(axis=0))
