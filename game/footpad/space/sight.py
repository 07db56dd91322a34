"""Who can see whom, and behind how much cover."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from footpad.space.cells import COVERS, SLACK, Cell, Cover
from footpad.space.features import Door
from footpad.space.geometry import SAMPLES, UNIT, Flags, blocked, centre, segments_of
from footpad.space.layout import Layout
from footpad.space.shadows import MAX_RADIUS, cells_between, shadow_on, shadows_within
from footpad.space.view import HIDDEN, UNOCCUPIABLE, View

# Indexed by 5 if the centre line is blocked, plus the number of blocked lines to the four other points.
_CODES = np.array([0, 1, 1, 2, 2] + [HIDDEN] * 5, dtype=np.uint8)
_WEIGHTS = np.array([5, 1, 1, 1, 1], dtype=np.uint8)
_MARGIN = MAX_RADIUS
_FURTHEST_TABLED = 64


def _around(grid: Flags) -> list[Flags]:
    """The grid shifted each of the nine ways."""
    height, width = grid.shape
    padded = np.pad(grid, 1)
    return [padded[y : y + height, x : x + width] for y in range(3) for x in range(3)]


def behind_low_cover(layout: Layout, viewer: Cell, target: Cell) -> bool:
    """Whether low cover next to the target is on the line. Grazing one corner is not enough."""
    x, y = target
    dx, dy = viewer[0] - x, viewer[1] - y
    if not (dx or dy):
        return False
    step_x, step_y = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    wide, tall = abs(dx), abs(dy)
    if 3 * min(wide, tall) > max(wide, tall) and layout.terrain((x + step_x, y + step_y)) == "low-cover":
        return True
    beside = wide < tall or layout.terrain((x + step_x, y)) == "low-cover"
    return beside and (tall < wide or layout.terrain((x, y + step_y)) == "low-cover")


class Sight:
    """Works views out afresh; `Space` remembers them."""

    def __init__(self, layout: Layout, standable: Flags, doors: Sequence[Door]) -> None:
        self._layout, self._doors = layout, doors
        self._unoccupiable = ~standable
        self._door_at = {door.cell: 1 << door.index for door in doors}

    @cached_property
    def _exposed_walls(self) -> Flags:
        """Wall cells that touch open space, with a margin so that any square of shadows fits."""
        walls = self._layout.where("wall")
        return np.pad(walls & np.logical_or.reduce(_around(~walls)), _MARGIN)

    @cached_property
    def _next_to_low_cover(self) -> Flags | None:
        low = self._layout.where("low-cover")
        return np.logical_or.reduce(_around(low)) if low.any() else None

    def view(self, cell: Cell, reach: float, doors: int, nearby_doors: Sequence[int]) -> View:
        layout, (x, y) = self._layout, cell
        if layout.terrain(cell) == "wall" or reach < 0:
            return View(cell, x, y, np.full((0, 0), HIDDEN, dtype=np.uint8))
        radius = int(min(reach + SLACK, max(layout.width, layout.height)))
        left, top = max(x - radius, 0), max(y - radius, 0)
        rows = slice(top, min(y + radius + 1, layout.height))
        columns = slice(left, min(x + radius + 1, layout.width))
        shut = [self._doors[door] for door in nearby_doors if not doors >> door & 1]
        if radius <= MAX_RADIUS:
            part = (
                slice(top - y + radius, rows.stop - y + radius),
                slice(left - x + radius, columns.stop - x + radius),
            )
            codes = self._near_codes(cell, radius, reach, shut)[part]
        else:
            codes = self._far_codes(cell, rows, columns, reach, doors)

        codes[self._unoccupiable[rows, columns] & (codes != HIDDEN)] = UNOCCUPIABLE
        view = View(cell, left, top, codes)
        for taken in (cell, *(blocked_cell for door in shut for blocked_cell in door.blocks)):
            if view.code(taken) != HIDDEN:
                codes[taken[1] - top, taken[0] - left] = UNOCCUPIABLE
        if self._next_to_low_cover is not None:
            for row, column in np.argwhere(self._next_to_low_cover[rows, columns] & (codes == 0)).tolist():
                codes[row, column] = behind_low_cover(layout, cell, (left + column, top + row))
        return view

    def _near_codes(self, cell: Cell, radius: int, reach: float, shut: Sequence[Door]) -> NDArray[np.uint8]:
        shadows, side = shadows_within(radius), 2 * radius + 1
        left, top = cell[0] - radius, cell[1] - radius
        walls = self._exposed_walls[
            top + _MARGIN : top + _MARGIN + side, left + _MARGIN : left + _MARGIN + side
        ]
        shadow = 0
        for number in walls.ravel().nonzero()[0].tolist():
            shadow |= shadows[number]
        for door in shut:
            if door.cell and 0 <= door.cell[0] - left < side and 0 <= door.cell[1] - top < side:
                shadow |= shadows[(door.cell[1] - top) * side + door.cell[0] - left]
        if self._layout.walls:
            segments = self._layout.thin_walls.near(*centre(cell), (radius + 1) * UNIT)
            if leaves := [door.points for door in shut if door.cell is None]:
                segments = np.concatenate([segments, segments_of(leaves)[0] - np.array(centre(cell) * 2)])
            if len(segments):
                shadow |= shadows.of_segments(segments)
        codes: NDArray[np.uint8] = _CODES.take(np.einsum("s,syx->yx", _WEIGHTS, shadows.blocked(shadow)))
        codes[shadows.distance_squared > reach * reach + SLACK] = HIDDEN
        return codes

    def _far_codes(
        self, cell: Cell, rows: slice, columns: slice, reach: float, doors: int
    ) -> NDArray[np.uint8]:
        dy, dx = np.mgrid[rows, columns] - np.array(cell[::-1]).reshape(2, 1, 1)
        segments = self._layout.opaque_near(*centre(cell), max(dx.shape) * UNIT, doors)
        ends = np.stack([dx, dy], axis=-1) * UNIT
        seen = dx * dx + dy * dy <= reach * reach + SLACK
        seen[seen.nonzero()] = ~blocked(ends[seen], segments)
        codes = np.full(dx.shape, HIDDEN, dtype=np.uint8)
        codes[seen] = _CODES[
            sum(blocked(ends[seen] + sample, segments).astype(int) for sample in SAMPLES[1:])
        ]
        return codes

    def cover(self, viewer: Cell, target: Cell, doors: int) -> Cover:
        layout = self._layout
        if "wall" in (layout.terrain(viewer), layout.terrain(target)):
            return "total"
        (x, y), dx, dy = viewer, target[0] - viewer[0], target[1] - viewer[1]
        reach = max(abs(dx), abs(dy))
        if reach > _FURTHEST_TABLED:
            shadow = shadow_on(dx, dy, layout.opaque_near(*centre(viewer), (reach + 1) * UNIT, doors))
        else:
            shadow, rows = self._thin_shadow(viewer, target, doors) if layout.walls else 0, layout.rows
            for across, down, part in cells_between(dx, dy):
                character = rows[y + down][x + across]
                if character == "#" or (character == "+" and not doors & self._door_at[x + across, y + down]):
                    shadow |= part
        both = shadow & shadow >> len(SAMPLES)
        if both & 1:
            return "total"
        return COVERS[_CODES.item(both.bit_count()) or behind_low_cover(layout, viewer, target)]

    def _thin_shadow(self, viewer: Cell, target: Cell, doors: int) -> int:
        (x, y), (to_x, to_y) = viewer, target
        left, top, right, bottom = min(x, to_x), min(y, to_y), max(x, to_x) + 1, max(y, to_y) + 1
        segments = self._layout.thin_opaque(doors).within(
            left * UNIT, top * UNIT, right * UNIT, bottom * UNIT
        )
        return shadow_on(to_x - x, to_y - y, segments - np.array(centre(viewer) * 2)) if len(segments) else 0
