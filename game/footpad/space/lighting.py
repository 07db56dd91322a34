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
        self._fields: Memo[tuple[int, int, tuple[Lamp, ...]], NDArray[np.uint8]] = Memo(megabytes=20)
        self._glows: Memo[tuple[Lamp, bytes], NDArray[np.uint8]] = Memo(megabytes=10)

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
        self, shape: tuple[int, int], doors: int, doused: int, lanterns: tuple[Lamp, ...]
    ) -> NDArray[np.uint8]:
        if (field := self._fields.get((doors, doused, lanterns))) is None:
            if lanterns:
                field, lamps = self.field(shape, doors, doused, ()).copy(), lanterns
            else:
                field = np.full(shape, self._ambient, dtype=np.uint8)
                lamps = tuple([lamp for n, lamp in enumerate(self._lamps) if not doused >> n & 1])
            self._shine(field, lamps, doors)
            field.flags.writeable = False
            self._fields.keep((doors, doused, lanterns), field, field.nbytes)
        return field

    def _shine(self, field: NDArray[np.uint8], lamps: Iterable[Lamp], doors: int) -> None:
        for lamp in lamps if self._ambient < BRIGHT else ():
            view = self._view(lamp.at, 2 * lamp.radius, doors)
            (height, width), key = view.codes.shape, (lamp, view.codes.tobytes())
            place = np.s_[view.top : view.top + height, view.left : view.left + width]
            if (glow := self._glows.get(key)) is None:
                y, x = np.ogrid[place]
                is_close = (x - lamp.at[0]) ** 2 + (y - lamp.at[1]) ** 2 - SLACK <= lamp.radius**2
                glow = (np.where(is_close, BRIGHT, DIM) * (view.codes != HIDDEN)).astype(np.uint8)
                self._glows.keep(key, glow, 2 * glow.nbytes + 200)
            np.maximum(field[place], glow, out=field[place])
