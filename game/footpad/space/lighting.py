"""Lamplight: a lamp lights what it has a clear line to. Levels are places in LIGHTS."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from footpad.space.cells import SLACK, Cell
from footpad.space.features import Lamp
from footpad.space.memo import Memo
from footpad.space.view import HIDDEN, View

DARK, DIM, BRIGHT = range(3)


class Lighting:
    def __init__(self, lamps: Sequence[Lamp], ambient: int, view: Callable[[Cell, float, int], View]) -> None:
        self._lamps, self._ambient, self._view = lamps, ambient, view
        self._x, self._y, radii = np.array([(*lamp.at, lamp.radius) for lamp in lamps]).reshape(-1, 3).T
        self._reach_squared = 4 * radii * radii + SLACK
        self._in_reach: Memo[Cell, list[int]] = Memo(megabytes=20)

    def level(self, cell: Cell, doors: int, doused: int) -> int:
        if (near := self._in_reach.get(cell)) is None:
            in_reach = (self._x - cell[0]) ** 2 + (self._y - cell[1]) ** 2 <= self._reach_squared
            near = self._in_reach.keep(cell, in_reach.nonzero()[0].tolist(), 100)
        return self.brighten(
            self._ambient, cell, [self._lamps[n] for n in near if not doused >> n & 1], doors
        )

    def brighten(self, level: int, cell: Cell, lamps: Iterable[Lamp], doors: int) -> int:
        for at, radius, _ in lamps:
            dx, dy = cell[0] - at[0], cell[1] - at[1]
            away = dx * dx + dy * dy - SLACK
            glow = DARK if away > 4 * radius * radius else DIM if away > radius * radius else BRIGHT
            if glow > level and self._view(at, 2 * radius, doors).code(cell) != HIDDEN:
                level = glow
        return level

    def field(
        self, shape: tuple[int, int], doors: int, doused: int, lanterns: Sequence[Lamp]
    ) -> NDArray[np.uint8]:
        field = np.full(shape, self._ambient, dtype=np.uint8)
        if self._ambient == BRIGHT:
            return field
        for lamp in (*(lamp for n, lamp in enumerate(self._lamps) if not doused >> n & 1), *lanterns):
            view = self._view(lamp.at, 2 * lamp.radius, doors)
            y, x = (view.codes != HIDDEN).nonzero()
            x, y = x + view.left, y + view.top
            is_close = (x - lamp.at[0]) ** 2 + (y - lamp.at[1]) ** 2 - SLACK <= lamp.radius**2
            field[y, x] = np.maximum(field[y, x], np.where(is_close, BRIGHT, DIM))
        return field
