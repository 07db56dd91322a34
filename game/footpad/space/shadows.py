"""The shadows that walls cast near a viewer, as bit masks that are worked out once and then only ORed."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from footpad.space.geometry import HALF, SAMPLES, UNIT, Flags, Ints, Rays, crossings

# A table's size grows with the fourth power of its radius; at this one it is 4 MB.
MAX_RADIUS = 20

_SQUARE = np.array([(-1, -1, 1, -1), (1, -1, 1, 1), (1, 1, -1, 1), (-1, 1, -1, -1)], dtype=np.int64) * HALF
_SIDES = 1 << np.arange(2 * len(SAMPLES))
_ABOVE_AND_BELOW = np.array([(0, -1), (0, 0), (0, 1)])


class Shadows(dict[int, int]):
    """Maps a wall cell, numbered in reading order across the square round the viewer, to its shadow.

    A shadow has a bit for each side of each of the five lines to each cell of that square.
    """

    def __init__(self, radius: int) -> None:
        self._side = 2 * radius + 1
        y, x = np.indices((self._side, self._side)).reshape(2, -1) - radius
        self._centres = np.stack([x, y], axis=1) * UNIT
        self._rays = Rays((SAMPLES[:, None] + self._centres).reshape(-1, 2))
        self._lines = len(SAMPLES) * self._side**2
        self.distance_squared: Ints = (x * x + y * y).reshape(self._side, self._side)

    def __missing__(self, number: int) -> int:
        shadow = self[number] = self.of_segments(_SQUARE + np.tile(self._centres[number], 2))
        return shadow

    def of_segments(self, segments: Ints) -> int:
        return int.from_bytes(
            np.packbits(self._rays.crossed(segments), bitorder="little").tobytes(), "little"
        )

    def blocked(self, shadow: int) -> NDArray[np.uint8]:
        """[sample, y, x]: 1 where the shadow falls on both sides of the line."""
        both = (shadow & shadow >> self._lines).to_bytes(self._lines // 8 + 1, "little")
        bits = np.unpackbits(np.frombuffer(both, dtype=np.uint8), count=self._lines, bitorder="little")
        return bits.reshape(len(SAMPLES), self._side, self._side)


@cache
def shadows_within(radius: int) -> Shadows:
    return Shadows(radius)


def shadow_on(dx: int, dy: int, segments: Ints) -> int:
    """The shadow on just one cell: five bits for the lines' left sides, then five for their right."""
    return int(_SIDES @ _crossed(dx, dy, segments).any(axis=1))


@lru_cache(maxsize=8192)
def cells_between(dx: int, dy: int) -> tuple[tuple[int, int, int], ...]:
    """Each cell that would cast some of `shadow_on` if it were solid, with that part."""
    steps = max(abs(dx), abs(dy), 1)
    line = np.rint(np.outer(np.arange(steps + 1), (dx, dy)) / steps).astype(np.int64)
    cells = (line[:, None] + (_ABOVE_AND_BELOW if abs(dx) > abs(dy) else _ABOVE_AND_BELOW[:, ::-1])).reshape(
        -1, 2
    )
    faces = (np.tile(cells * UNIT, 2)[:, None] + _SQUARE).reshape(-1, 4)
    parts = _SIDES @ _crossed(dx, dy, faces).reshape(len(_SIDES), -1, len(_SQUARE)).any(axis=2)
    return tuple((x, y, part) for (x, y), part in zip(cells.tolist(), parts.tolist(), strict=True) if part)


def _crossed(dx: int, dy: int, segments: Ints) -> Flags:
    ends = SAMPLES + np.array((dx * UNIT, dy * UNIT))
    return np.concatenate(crossings(ends[:, :1], ends[:, 1:], segments))
