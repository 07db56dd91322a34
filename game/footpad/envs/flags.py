"""What `Footpad-v1` shows: planes of 0 and 1, which a network can take as they are, and more facts."""

from collections.abc import Hashable
from math import hypot, inf
from typing import Any

import numpy as np
from gymnasium import spaces

from footpad.api import arguments
from footpad.envs import planes
from footpad.envs.observations import (
    FACTS,
    FALLEN,
    INTRUDER,
    MOODS,
    ORDERS,
    Observation,
    Observer,
    aims,
    box_space,
)
from footpad.sim.game import Game
from footpad.sim.state.stage import Stage
from footpad.space.cells import DIRECTIONS, OFFSETS, Cell
from footpad.space.memo import Memo


def _code(plane: int, code: int, last: int | None = None) -> tuple[int, int, int, int]:
    """A flag's plane, the bits of it that count, its first code and its number of codes."""
    return plane, 255, code, (last or code) - code + 1


_THINGS = ("loot", "exit", "shut-door", "lamp", "optional-loot", "locked-door", "key")
FLAGS = {
    **{name: _code(planes.TERRAIN, code) for code, name in enumerate(planes.TERRAINS) if code},
    **{f"way-{way}": (planes.WAYS, 1 << bit, 1 << bit, 1) for bit, way in enumerate(DIRECTIONS)},
    "dim": _code(planes.LIGHT, 1),
    "bright": _code(planes.LIGHT, 2),
    **{name: _code(planes.THINGS, code) for code, name in enumerate(_THINGS, 1)},
    "sentry": _code(planes.CREATURE, 1, len(DIRECTIONS)),
    "member": _code(planes.CREATURE, INTRUDER),
    "body": _code(planes.CREATURE, FALLEN),
    **{mood: _code(planes.MOOD, code) for mood, code in MOODS.items() if mood != "calm"},
    "holding": _code(planes.MOOD, ORDERS["hold"]),
    "in-cone": _code(planes.WATCHED, 1, 3),
    "glimpse": _code(planes.WATCHED, 2),
    "plain-sight": _code(planes.WATCHED, 3),
}
MORE_FACTS = ("way_x", "way_y", "walk", "crouched", "stones", "rung", "next_rung", "locks", "optional")


class FlagObserver(Observer):
    detailed = True

    def __init__(self, stage: Stage, radius: int) -> None:
        super().__init__(stage, radius)
        sources, *numbers = np.array(list(FLAGS.values()), np.uint8).T
        self._sources = sources.astype(np.intp)
        # Whole planes, since numpy is several times slower to broadcast over so few cells.
        self._bits, self._first, self._count = (
            np.repeat(each, self._side**2).reshape(-1, self._side, self._side) for each in numbers
        )
        self._ways: Memo[Hashable, tuple[float, float, float]] = Memo(megabytes=10)

    @staticmethod
    def space(radius: int) -> spaces.Space[Any]:
        return box_space(len(FLAGS), 1, radius, len(FACTS) + len(MORE_FACTS))

    def intruder(self, game: Game, *, own_eyes: bool) -> Observation:
        codes, facts = self._intruder(game, own_eyes)
        grid = self._as_grid(codes).take(self._sources, axis=0)
        grid &= self._bits
        grid -= self._first  # Lower codes wrap round to high ones.
        level, world, player = game.level, game.state.world, game.state.actors.player
        key = player.at, *self._aim_key(game)
        more = (
            *(self._ways.get(key) or self._ways.keep(key, self._way(game, key[-1]))),
            player.stance == "crouch",
            player.inventory.stones > 0,
            world.alarm.rung and world.alarm.rung / level.ladder.top,
            world.alarm.ticks_left and world.alarm.ticks_left / level.ladder.every,
            world.locked and world.locked.bit_count() / len(game.survey.locks),
            game.optional_left / len(level.optional) if level.optional else 0,
        )
        return {"grid": (grid < self._count).view(np.uint8), "facts": np.array(facts + more, np.float32)}

    def _way(self, game: Game, dropped: tuple[Cell, ...]) -> tuple[float, float, float]:
        """The first step of the shortest walk to any aim, and a length from 0 to 1. It minds no sentry."""
        space, at = game.space, game.state.player.at
        walks = [(space.distances(aim).item(at[::-1]), aim) for aim in aims(game, dropped)]
        length, aim = min(walks, default=(inf, at))
        if length in (0, inf):
            return 0, 0, length > 0
        field, steps = space.distances(aim), space.steps(at)
        way = min(steps, key=lambda way: field.item(steps[way].to[::-1]) + hypot(*OFFSETS[way]))
        return *OFFSETS[way], length / (length + self._width + self._height)


def observer_kind(version: int) -> type[Observer]:
    return (Observer, FlagObserver)[arguments.whole("version", version, 0, 1)]
