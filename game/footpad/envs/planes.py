"""The map as planes of bytes with a border of wall, from which an observation is one slice."""

from collections.abc import Hashable
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell, Terrain, bits
from footpad.space.memo import Memo

Bytes = NDArray[np.uint8]

PLANES = ("terrain", "ways", "light", "things", "creature", "mood", "watched")
TERRAIN, WAYS, LIGHT, THINGS, CREATURE, MOOD, WATCHED = range(len(PLANES))
TERRAINS = get_args(Terrain)
LOOT, EXIT, SHUT_DOOR, LAMP, OPTIONAL_LOOT, LOCKED_DOOR, KEY = range(1, 8)
"""The last three are only in detailed planes."""


class Planes:
    """For one level and one radius of observation."""

    def __init__(self, stage: Stage, radius: int, detailed: bool) -> None:
        space = stage.space
        self.radius, self._detailed = radius, detailed
        self._bare = np.zeros((len(PLANES), space.height + 2 * radius, space.width + 2 * radius), np.uint8)
        self._bare[TERRAIN] = TERRAINS.index("wall")
        inner = self._inner(self._bare)
        inner[TERRAIN] = [
            [TERRAINS.index(space.terrain((x, y))) for x in range(space.width)] for y in range(space.height)
        ]
        # Thin walls lie between cells, so they show only as steps that cannot be taken.
        inner[WAYS] = np.packbits(space.moves, axis=0, bitorder="little")[0]
        self._dressed: Memo[Hashable, Bytes] = Memo(megabytes=60)
        self._squares: Memo[Hashable, bytes] = Memo(megabytes=20)

    def square(self, stage: Stage, at: Cell) -> bytearray:
        """The square round a cell, plane after plane, with nobody on it yet."""
        world, around = stage.state.world, stage.surroundings()
        scene = around, world.taken, world.locked, world.alarm.rung
        if (square := self._squares.get((at, scene))) is None:
            (x, y), side = at, 2 * self.radius + 1
            square = self._dress(stage, around)[:, y : y + side, x : x + side].tobytes()
            self._squares.keep((at, scene), square, len(square))
        return bytearray(square)

    def _inner(self, planes: Bytes) -> Bytes:
        return planes[:, self.radius : -self.radius, self.radius : -self.radius]

    def _dress(self, stage: Stage, around: Surroundings) -> Bytes:
        world = stage.state.world
        key = around, world.taken, world.locked, world.alarm.rung
        if (planes := self._dressed.get(key)) is None:
            unlit = around._replace(lanterns=())
            planes = self._dress(stage, unlit).copy() if around.lanterns else self._with_things(stage)
            self._inner(planes)[LIGHT] = stage.space.light_field(around.doors, around.doused, around.lanterns)
            self._dressed.keep(key, planes, planes.nbytes)
        return planes

    def _with_things(self, stage: Stage) -> Bytes:
        level, space, world, planes = stage.level, stage.space, stage.state.world, self._bare.copy()
        shut = ~world.doors & space.every_door
        loot = [cell for index, cell in enumerate(level.loot) if not world.taken >> index & 1]

        def doors(mask: int) -> list[Cell]:
            chosen = (space.doors[index] for index in bits(mask))
            return [cell for door in chosen for cell in ([door.cell] if door.cell else door.handles)]

        things = {
            LAMP: [lamp.at for index, lamp in enumerate(space.lamps) if not world.doused >> index & 1],
            SHUT_DOOR: doors(shut),
            LOCKED_DOOR: doors(shut & world.locked) if self._detailed else [],
            EXIT: list(stage.exits),
            LOOT: loot,
            OPTIONAL_LOOT: [cell for cell in loot if cell in level.optional and self._detailed],
        }
        inner = self._inner(planes)
        for code, cells in things.items():
            for x, y in cells:
                inner[THINGS, y, x] = code
        return planes
