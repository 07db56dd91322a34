"""What an agent is shown: a square of planes centred on it, and a few numbers."""

from typing import Any, get_args

import numpy as np
from gymnasium import spaces

from footpad.envs.planes import CREATURE, LIGHT, LOOT, MOOD, PLANES, THINGS, WATCHED, Bytes, Planes
from footpad.envs.puppet import Puppet
from footpad.rules.core.situation import Mood
from footpad.sim.game import Game
from footpad.sim.perception import watching
from footpad.sim.queries.explain import in_own_view, own_view
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.stage import Stage
from footpad.space.cells import DIRECTIONS, Cell
from footpad.space.memo import Memo

Observation = dict[str, np.ndarray]

FACTS = ("x", "y", "facing", "health", "ready", "clock", "aim_x", "aim_y", "loot", "alarm")
INTRUDER, FALLEN = 9, 10
_FACINGS = {name: number for number, name in enumerate(DIRECTIONS)}
_MOODS = {name: number for number, name in enumerate(get_args(Mood), 1)}
_ORDERS = {"follow": len(_MOODS) + 1, "hold": len(_MOODS) + 2}
_LONGEST_CLOCK = 1000


def observation_space(radius: int) -> spaces.Space[Any]:
    side = 2 * radius + 1
    parts: dict[str, spaces.Space[Any]] = {
        "grid": spaces.Box(0, 255, (len(PLANES), side, side), np.uint8),
        "facts": spaces.Box(-1, 1, (len(FACTS),), np.float32),
    }
    return spaces.Dict(parts)


class Observer:
    """Makes the observations of one level, at one radius."""

    def __init__(self, stage: Stage, radius: int) -> None:
        level, self._radius, self._planes = stage.level, radius, Planes(stage, radius)
        self._period = min(_LONGEST_CLOCK, stage.period)
        self._loot = max(1, len(level.loot) + sum(sentry.pocket == "loot" for sentry in level.sentries))
        self._width, self._height = level.space.width, level.space.height
        self._reaches = [radius + eyes.furthest for eyes in stage.survey.eyes]
        """How far off each sentry can be and still have its cone in the square."""
        self._aims: Memo[tuple[Cell, int, tuple[Cell, ...]], Cell] = Memo(megabytes=10)

    @classmethod
    def of(cls, stage: Stage, radius: int) -> "Observer":
        return stage.survey.once(("observer", radius), lambda: cls(stage, radius))

    def intruder(self, game: Game, *, own_eyes: bool) -> Observation:
        """With `own_eyes`, or a stalker about, only what the character sees; else all in the square."""
        state, planes, around, radius = game.state, self._planes, game.surroundings(), self._radius
        player, crouched, sentries = (
            state.actors.player,
            state.actors.player.stance == "crouch",
            state.actors.sentries,
        )
        grid, at = planes.square(game, around, player), player.at
        x, y = at
        if own_eyes or game.survey.stalkers:
            view, seen = own_view(game), np.zeros(grid.shape[1:], np.uint8)
            for column, row in ((cell[0] - x + radius, cell[1] - y + radius) for cell in view):
                if _on(grid, column, row):
                    seen[row, column] = 1
            grid[LIGHT : THINGS + 1] *= seen
            sentries = [sentry for sentry in sentries if in_own_view(game, sentry, view)]
        for sentry in sentries:
            dx, dy, reach = sentry.at[0] - x, sentry.at[1] - y, self._reaches[sentry.id]
            if -radius <= dx <= radius and -radius <= dy <= radius:
                _draw(grid, sentry, radius + dx, radius + dy)
            if -reach <= dx <= reach and -reach <= dy <= reach and sentry.able:
                planes.add_cone(grid, at, game, around, sentry, crouched)
        dropped = _draw_party(grid, game, radius) if game.survey.sneaks_as_party else ()
        key = at, state.world.taken, dropped
        aim = self._aims.get(key) or self._aims.keep(key, _nearest_aim(game, dropped))
        loot, alarm = game.loot_left / self._loot, state.fight is not None
        return {"grid": grid, "facts": self._facts(game, player, aim, loot, alarm)}

    def sentry(self, stage: Stage, sentry: SentryActor) -> Observation:
        """The map, what lies in its cone, and where it last perceived anything."""
        state, around, brain, radius = stage.state, stage.surroundings(), sentry.brain, self._radius
        assert isinstance(brain, Puppet)
        grid, (x, y) = self._planes.square(stage, around, sentry), sentry.at
        if sentry.able:
            self._planes.add_cone(grid, sentry.at, stage, around, sentry, False)
        grid[LIGHT] *= grid[WATCHED] > 0
        grid[THINGS] *= grid[WATCHED] > 1
        for other in state.actors.sentries:
            column, row = other.at[0] - x + radius, other.at[1] - y + radius
            if _on(grid, column, row) and grid[WATCHED, row, column] > 1:
                _draw(grid, other, column, row)
        for member in (state.player, *(state.allies if stage.survey.sneaks_as_party else ())):
            column, row = member.at[0] - x + radius, member.at[1] - y + radius
            if not _on(grid, column, row):
                continue
            if member.down and member is not state.player:
                if grid[WATCHED, row, column] > 1 and not grid[CREATURE, row, column]:
                    grid[CREATURE, row, column] = FALLEN
            elif watching.sees(stage, sentry, member):
                grid[CREATURE, row, column] = INTRUDER
        facts = self._facts(stage, sentry, brain.lead or sentry.at, 0, brain.freshness(state.tick))
        return {"grid": grid, "facts": facts}

    def _facts(self, stage: Stage, body: Actor, aim: Cell, loot: float, alarm: float) -> np.ndarray:
        width, height, tick, (x, y) = self._width, self._height, stage.state.tick, body.at
        left, full = stage.hit_points(body) if body.wounds or body.conditions else (1, 1)
        own = (
            x / width,
            y / height,
            _FACINGS[body.facing] / 8,
            left / full,
            float(body.ready_at <= tick + 1),
        )
        rest = (
            tick % self._period / self._period,
            (aim[0] - x) / width,
            (aim[1] - y) / height,
            loot,
            float(alarm),
        )
        return np.array(own + rest, np.float32)


def _draw_party(grid: Bytes, game: Game, radius: int) -> tuple[Cell, ...]:
    """Draw the other members, whom the player always knows of. Gives the cells where loot lies with one."""
    (x, y), allies = game.state.player.at, game.state.allies
    for ally in allies:
        column, row = ally.at[0] - x + radius, ally.at[1] - y + radius
        if not _on(grid, column, row):
            continue
        if not ally.down:
            grid[CREATURE, row, column], grid[MOOD, row, column] = INTRUDER, _ORDERS[ally.controller]
            continue
        grid[CREATURE, row, column] = grid[CREATURE, row, column] or FALLEN
        if ally.inventory.loot:
            grid[THINGS, row, column] = LOOT
    return tuple(ally.at for ally in allies if ally.down and ally.inventory.loot)


def _nearest_aim(game: Game, dropped: tuple[Cell, ...]) -> Cell:
    level, (x, y) = game.level, game.state.actors.player.at
    wanted = [cell for index, cell in enumerate(level.loot) if not game.state.world.taken >> index & 1]
    wanted += dropped
    return min(
        wanted or level.exits, key=lambda cell: (abs(cell[0] - x) + abs(cell[1] - y), cell), default=(x, y)
    )


def _on(grid: Bytes, column: int, row: int) -> bool:
    return 0 <= column < grid.shape[2] and 0 <= row < grid.shape[1]


def _draw(grid: Bytes, sentry: SentryActor, column: int, row: int) -> None:
    if not sentry.conditions or not (sentry.stashed or (sentry.down and grid[CREATURE, row, column])):
        grid[CREATURE, row, column] = FALLEN if sentry.down else 1 + _FACINGS[sentry.facing]
        grid[MOOD, row, column] = _MOODS[sentry.mood]
