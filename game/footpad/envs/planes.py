"""The map as planes of bytes with a border of wall, from which an observation is one slice."""

from collections.abc import Hashable
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell, Terrain, bits
from footpad.space.memo import Memo

Bytes = NDArray[np.uint8]
_Patch = tuple[int, int, int, int, Bytes]
"""Left, top, width, height, and the cells."""

PLANES = ("terrain", "ways", "light", "things", "creature", "mood", "watched")
TERRAIN, WAYS, LIGHT, THINGS, CREATURE, MOOD, WATCHED = range(len(PLANES))
TERRAINS = get_args(Terrain)
LOOT, EXIT, SHUT_DOOR, LAMP = range(1, 5)
_SIGHTS = {"nothing": 1, "glimpse": 2, "plain": 3}


class Planes:
    """For one level and one radius of observation."""

    def __init__(self, stage: Stage, radius: int) -> None:
        space = stage.space
        self.radius = radius
        self._bare = np.zeros((len(PLANES), space.height + 2 * radius, space.width + 2 * radius), np.uint8)
        self._bare[TERRAIN] = TERRAINS.index("wall")
        inner = self._inner(self._bare)
        inner[TERRAIN] = [
            [TERRAINS.index(space.terrain((x, y))) for x in range(space.width)] for y in range(space.height)
        ]
        # Thin walls lie between cells, so they show only as steps that cannot be taken.
        inner[WAYS] = np.packbits(space.moves, axis=0, bitorder="little")[0]
        self._dressed: Memo[Hashable, Bytes] = Memo(megabytes=60)
        self._cones: Memo[Hashable, _Patch] = Memo(megabytes=30)

    def square(self, stage: Stage, around: Surroundings, body: Actor) -> Bytes:
        """A fresh copy of the square round a creature, with nobody on it yet."""
        key = (around.doors, around.doused, around.lanterns, stage.state.world.taken)
        dressed = self._dressed.get(key)
        if dressed is None:
            dressed = self._dressed.keep(key, self._dress(stage, around), self._bare.nbytes)
        (x, y), side = body.at, 2 * self.radius + 1
        return dressed[:, y : y + side, x : x + side].copy()

    def add_cone(
        self, grid: Bytes, centre: Cell, stage: Stage, around: Surroundings, body: SentryActor, crouched: bool
    ) -> None:
        """Mark what a sentry would get of a figure on each cell, where that is more than is marked."""
        key = (body.id, body.at, body.facing, body.asleep, crouched, around)
        patch = self._cones.get(key) or self._cones.keep(key, _cone(stage, around, body, crouched), 500)
        (left, top, width, height, cone), radius = patch, self.radius
        x, y, side = left - centre[0] + radius, top - centre[1] + radius, 2 * radius + 1
        if -width < x < side and -height < y < side:
            overlap = grid[WATCHED, y if y > 0 else 0 : y + height, x if x > 0 else 0 : x + width]
            np.maximum(
                overlap, cone[-y if y < 0 else 0 : side - y, -x if x < 0 else 0 : side - x], out=overlap
            )

    def _inner(self, planes: Bytes) -> Bytes:
        return planes[:, self.radius : -self.radius, self.radius : -self.radius]

    def _dress(self, stage: Stage, around: Surroundings) -> Bytes:
        level, space, planes = stage.level, stage.space, self._bare.copy()
        inner = self._inner(planes)
        inner[LIGHT] = space.light_field(around.doors, around.doused, around.lanterns)
        shut = [space.doors[index] for index in bits(~around.doors & (1 << len(space.doors)) - 1)]
        things = {
            LAMP: [lamp.at for index, lamp in enumerate(space.lamps) if not around.doused >> index & 1],
            SHUT_DOOR: [cell for door in shut for cell in ([door.cell] if door.cell else door.handles)],
            EXIT: list(level.exits),
            LOOT: [cell for index, cell in enumerate(level.loot) if not stage.state.world.taken >> index & 1],
        }
        for code, cells in things.items():
            for x, y in cells:
                inner[THINGS, y, x] = code
        return planes


def _cone(stage: Stage, around: Surroundings, body: SentryActor, crouched: bool) -> _Patch:
    eyes = stage.eyes(body)
    field = eyes.field(around, body.at, body.facing)
    xs, ys = zip(body.at, *field, strict=True)
    left, top = min(xs), min(ys)
    cone = np.zeros((max(ys) - top + 1, max(xs) - left + 1), np.uint8)
    for (x, y), cover in field.items():
        cone[y - top, x - left] = _SIGHTS[eyes.judge(around, body.at, (x, y), cover, crouched)[0]]
    return left, top, cone.shape[1], cone.shape[0], cone
