"""The `watched` plane. Cones are kept as long integers, a byte a cell, since an OR is so quick."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from footpad.sim.senses.eyes import Eyes
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import SentryActor
from footpad.sim.state.stage import Stage
from footpad.space.cells import LIGHTS, Cell, Light
from footpad.space.memo import Memo

# Each has the bits of the one before, so an OR gives the greater.
_SIGHTS = {"nothing": 0b1, "glimpse": 0b11, "plain": 0b111}
_CODES = bytes(number.bit_length() for number in range(256))


class _Strip(NamedTuple):
    """Part of a cone, as wide as the square that is observed."""

    left: int
    top: int
    height: int
    cells: int


class _Lit(Surroundings):
    """Surroundings that read the light off a whole field, which is quicker than asking for each cell."""

    levels: NDArray[np.uint8]

    def light(self, cell: Cell) -> Light:
        return LIGHTS[self.levels.item(cell[::-1])]


class Cones:
    def __init__(self, radius: int) -> None:
        self._radius, self._side = radius, 2 * radius + 1
        self._square = (1 << 8 * self._side**2) - 1
        self._known: Memo[Hashable, list[_Strip]] = Memo(megabytes=40)
        self._places: Memo[Hashable, NDArray[np.intp]] = Memo(megabytes=20)
        self._lit: _Lit | None = None

    def plane(self, stage: Stage, sentries: list[SentryActor], centre: Cell, crouched: bool) -> bytes:
        """The most that any of the sentries would get of a figure on each cell of the square."""
        side, around, known, total = self._side, stage.surroundings(), self._known, 0
        corner_x, corner_y = centre[0] - self._radius, centre[1] - self._radius
        for sentry in sentries:
            key = sentry.id, sentry.at, sentry.facing, sentry.asleep, crouched, around
            if (strips := known.get(key)) is None:
                strips = known.keep(key, self._look_up(stage.eyes(sentry), around, sentry, crouched))
            for left, top, height, cells in strips:
                x, y = left - corner_x, top - corner_y
                if -side < x < side and -height < y < side:
                    cells, shift = cells & _columns_kept(side, x, height), 8 * (y * side + x)
                    total |= cells << shift if shift > 0 else cells >> -shift
        return (total & self._square).to_bytes(side * side, "little").translate(_CODES)

    def _look_up(self, eyes: Eyes, around: Surroundings, body: SentryActor, crouched: bool) -> list[_Strip]:
        """Most doors and lanterns are far off, so a cone is also filed under its view and the light in it."""
        if self._lit is None or self._lit != around:
            self._lit = _Lit(*around)
            self._lit.levels = around.space.light_field(around.doors, around.doused, around.lanterns)
        space, pose = around.space, (eyes, body.at, body.facing)
        view = space.view(body.at, max(eyes.range, eyes.blindsight), around.doors).codes.tobytes()
        if (places := self._places.get((pose, view))) is None:
            cells = eyes.field(around, body.at, body.facing)
            places = np.array([y * space.width + x for x, y in cells], np.intp)
            self._places.keep((pose, view), places, places.nbytes + len(view))
        light = self._lit.levels.take(places).tobytes()
        key = pose, crouched, around.smoke, light, view
        if (strips := self._known.get(key)) is None:
            strips = self._draw(eyes, self._lit, body, crouched)
            self._known.keep(
                key, strips, len(light) + len(view) + sum(each.height * self._side + 150 for each in strips)
            )
        return strips

    def _draw(self, eyes: Eyes, around: Surroundings, body: SentryActor, crouched: bool) -> list[_Strip]:
        field, side = eyes.field(around, body.at, body.facing), self._side
        xs, ys = zip(body.at, *field, strict=True)
        left, top = min(xs), min(ys)
        height = max(ys) - top + 1
        strips = [bytearray(height * side) for _ in range(left, max(xs) + 1, side)]
        for cell, cover in field.items():
            strip, column = divmod(cell[0] - left, side)
            sight, _ = eyes.judge(around, body.at, cell, cover, crouched)
            strips[strip][(cell[1] - top) * side + column] = _SIGHTS[sight]
        return [
            _Strip(left + number * side, top, height, int.from_bytes(cells, "little"))
            for number, cells in enumerate(strips)
        ]


@lru_cache(maxsize=2048)
def _columns_kept(side: int, x: int, height: int) -> int:
    """Those of a strip that stay in the square when it is moved `x` cells to the right."""
    row = bytes(255 * (0 <= column + x < side) for column in range(side))
    return int.from_bytes(row * height, "little")
