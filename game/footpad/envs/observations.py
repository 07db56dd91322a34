"""What an agent is shown: a square of planes centred on it, and a few numbers."""

from collections.abc import Hashable
from typing import Any, Self, get_args

import numpy as np
from gymnasium import spaces

from footpad.envs.cones import Cones
from footpad.envs.planes import CREATURE, KEY, LIGHT, LOOT, MOOD, PLANES, THINGS, WATCHED, Bytes, Planes
from footpad.envs.puppet import Puppet
from footpad.rules.core.situation import Mood
from footpad.sim.actions import belongings
from footpad.sim.game import Game
from footpad.sim.perception import watching
from footpad.sim.queries.explain import in_own_view, own_view
from footpad.sim.senses.sense import Sight
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.stage import Stage
from footpad.space.cells import DIRECTIONS, Cell
from footpad.space.memo import Memo

Observation = dict[str, np.ndarray]

FACTS = ("x", "y", "facing", "health", "ready", "clock", "aim_x", "aim_y", "loot", "alarm")
INTRUDER, FALLEN = 9, 10
_FACINGS = {name: number for number, name in enumerate(DIRECTIONS)}
MOODS = {name: number for number, name in enumerate(get_args(Mood), 1)}
ORDERS = {"follow": len(MOODS) + 1, "hold": len(MOODS) + 2}
_POCKETS: dict[str | None, int] = {"loot": LOOT, "key": KEY}
_LONGEST_CLOCK = 1000


def box_space(planes: int, most: int, radius: int, facts: int) -> spaces.Space[Any]:
    side = 2 * radius + 1
    parts: dict[str, spaces.Space[Any]] = {
        "grid": spaces.Box(0, most, (planes, side, side), np.uint8),
        "facts": spaces.Box(-1, 1, (facts,), np.float32),
    }
    return spaces.Dict(parts)


class Observer:
    """Makes the observations of one level, at one radius.

    Until they are handed over, the planes are one run of bytes, which is quicker to write to than an array.
    """

    detailed = False
    """Whether locks, keys and optional loot have codes of their own."""

    def __init__(self, stage: Stage, radius: int) -> None:
        level, self._radius, self._side = stage.level, radius, 2 * radius + 1
        self._planes, self._cones, self._area = (
            Planes(stage, radius, self.detailed),
            Cones(radius),
            self._side**2,
        )
        self._period = min(_LONGEST_CLOCK, stage.period)
        self._loot = max(1, len(level.needed_loot) + sum(each.pocket == "loot" for each in level.sentries))
        self._width, self._height = level.space.width, level.space.height
        self._reaches = [radius + eyes.furthest for eyes in stage.survey.eyes]
        """How far off each sentry can be and still have its cone in the square."""
        self._aims: Memo[Hashable, tuple[Cell, float]] = Memo(megabytes=10)
        self._views: Memo[Hashable, tuple[dict[Cell, Sight], Bytes]] = Memo(megabytes=30)

    @staticmethod
    def space(radius: int) -> spaces.Space[Any]:
        return box_space(len(PLANES), 255, radius, len(FACTS))

    @classmethod
    def of(cls, stage: Stage, radius: int) -> Self:
        return stage.survey.once((cls.__name__, radius), lambda: cls(stage, radius))

    def intruder(self, game: Game, *, own_eyes: bool) -> Observation:
        """With `own_eyes`, or a stalker about, only what the character sees; else all in the square."""
        codes, facts = self._intruder(game, own_eyes)
        return {"grid": self._as_grid(codes), "facts": np.array(facts, np.float32)}

    def _intruder(self, game: Game, own_eyes: bool) -> tuple[bytearray, tuple[float, ...]]:
        state, radius, reaches, watchers = game.state, self._radius, self._reaches, []
        player, sentries = state.actors.player, state.actors.sentries
        x, y = at = player.at
        codes = self._planes.square(game, at)
        if own_eyes or game.survey.stalkers:
            view, seen = self._own_view(game)
            self._as_grid(codes)[LIGHT : THINGS + 1] *= seen
            sentries = [sentry for sentry in sentries if in_own_view(game, sentry, view)]
        for sentry in sentries:
            dx, dy, reach = sentry.at[0] - x, sentry.at[1] - y, reaches[sentry.id]
            if -radius <= dx <= radius and -radius <= dy <= radius:
                self._draw(codes, sentry, (radius + dy) * self._side + radius + dx)
            if -reach <= dx <= reach and -reach <= dy <= reach and (not sentry.conditions or sentry.able):
                watchers.append(sentry)
        if watchers:
            codes[WATCHED * self._area :] = self._cones.plane(game, watchers, at, player.stance == "crouch")
        if game.survey.sneaks_as_party:
            self._draw_party(codes, game)
        key = at, *self._aim_key(game)
        aim, loot = self._aims.get(key) or self._aims.keep(
            key, (_nearest(at, aims(game, key[-1])), game.loot_left / self._loot)
        )
        return codes, self._facts(game, player, aim, loot, state.fight is not None)

    def sentry(self, stage: Stage, sentry: SentryActor) -> Observation:
        """The map, what lies in its cone, and where it last perceived anything. Until it arrives, noughts."""
        state, brain, area = stage.state, sentry.brain, self._area
        assert isinstance(brain, Puppet)
        if sentry.away:
            blank = self._as_grid(bytearray(len(PLANES) * area))
            return {"grid": blank, "facts": np.zeros(len(FACTS), np.float32)}
        codes = self._planes.square(stage, sentry.at)
        watched = self._cones.plane(stage, [sentry] if sentry.able else [], sentry.at, False)
        codes[WATCHED * area :] = watched
        grid = self._as_grid(codes)
        grid[LIGHT] *= grid[WATCHED] > 0
        grid[THINGS] *= grid[WATCHED] > 1
        for other in state.actors.sentries:
            if (place := self._place(sentry, other)) is not None and watched[place] > 1:
                self._draw(codes, other, place)
        for member in (state.player, *(state.allies if stage.survey.sneaks_as_party else ())):
            if (place := self._place(sentry, member)) is None:
                continue
            if member.down and member is not state.player:
                if watched[place] > 1 and not codes[CREATURE * area + place]:
                    codes[CREATURE * area + place] = FALLEN
            elif watching.sees(stage, sentry, member):
                codes[CREATURE * area + place] = INTRUDER
        facts = self._facts(stage, sentry, brain.lead or sentry.at, 0, brain.freshness(state.tick))
        return {"grid": grid, "facts": np.array(facts, np.float32)}

    def _as_grid(self, codes: bytearray) -> Bytes:
        return np.ndarray((len(PLANES), self._side, self._side), np.uint8, codes)

    def _place(self, centre: Actor, other: Actor) -> int | None:
        """How far into a plane the other's cell comes, if it is in the square."""
        column, row = other.at[0] - centre.at[0] + self._radius, other.at[1] - centre.at[1] + self._radius
        return row * self._side + column if 0 <= column < self._side and 0 <= row < self._side else None

    def _own_view(self, game: Game) -> tuple[dict[Cell, Sight], Bytes]:
        """What the character sees, and a plane with a 1 for each of those cells."""
        player, radius = game.state.player, self._radius
        key = player.id, player.at, player.facing, player.task.peek, game.state.present, game.surroundings()
        if (found := self._views.get(key)) is None:
            view, seen = own_view(game), np.zeros((self._side, self._side), np.uint8)
            across, down = radius - player.at[0], radius - player.at[1]
            for x, y in view:
                if 0 <= x + across < self._side and 0 <= y + down < self._side:
                    seen[y + down, x + across] = 1
            found = self._views.keep(key, (view, seen), 50 * len(view) + self._area)
        return found

    def _draw(self, codes: bytearray, sentry: SentryActor, place: int) -> None:
        area, down = self._area, sentry.conditions and sentry.down
        if not sentry.conditions or not (sentry.stashed or (down and codes[CREATURE * area + place])):
            codes[CREATURE * area + place] = FALLEN if down else 1 + _FACINGS[sentry.facing]
            codes[MOOD * area + place] = MOODS[sentry.mood]
            if self.detailed and sentry.inventory.pocket in _POCKETS:
                codes[THINGS * area + place] = _POCKETS[sentry.inventory.pocket]

    def _draw_party(self, codes: bytearray, game: Game) -> None:
        """The other members, whom the player always knows of."""
        area = self._area
        for ally in game.state.allies:
            if (place := self._place(game.state.player, ally)) is None:
                continue
            if not ally.down:
                codes[CREATURE * area + place], codes[MOOD * area + place] = INTRUDER, ORDERS[ally.controller]
                continue
            codes[CREATURE * area + place] = codes[CREATURE * area + place] or FALLEN
            if ally.inventory.loot:
                codes[THINGS * area + place] = LOOT

    def _aim_key(self, game: Game) -> tuple[int, int, int, tuple[Cell, ...]]:
        """What the aims depend on. The last is the cells where loot lies with a fallen member."""
        world, allies = game.state.world, game.state.actors.allies
        dropped = belongings.dropped_loot(game) if allies else ()
        return world.taken, world.pocketed, world.alarm.rung, dropped

    def _facts(self, stage: Stage, body: Actor, aim: Cell, loot: float, alarm: float) -> tuple[float, ...]:
        width, height, tick, (x, y) = self._width, self._height, stage.state.tick, body.at
        left, full = stage.hit_points(body) if body.wounds or body.conditions else (1, 1)
        return (
            x / width,
            y / height,
            _FACINGS[body.facing] / 8,
            left / full,
            1.0 if body.ready_at <= tick + 1 else 0.0,
            tick % self._period / self._period,
            (aim[0] - x) / width,
            (aim[1] - y) / height,
            loot,
            float(alarm),
        )


def aims(game: Game, dropped: tuple[Cell, ...]) -> list[Cell]:
    """The loot that a win still needs, or else the open exits."""
    return [*belongings.loot_on_floor(game, game.state.world.taken), *dropped] or list(game.exits)


def _nearest(at: Cell, cells: list[Cell]) -> Cell:
    return min(cells, key=lambda cell: (abs(cell[0] - at[0]) + abs(cell[1] - at[1]), cell), default=at)
