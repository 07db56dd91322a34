"""What one sentry, in one pose, would make of the player on each cell. The engine gives every answer."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.rehearsal import Moment
from footpad.planning.movement.risk import NEVER, risk
from footpad.rules.core.odds import SNEAK
from footpad.rules.core.situation import Entrance, Trigger
from footpad.sim.actions import situations
from footpad.sim.game import Game
from footpad.sim.perception import watching
from footpad.sim.queries.preview import hope_for_the_best
from footpad.sim.senses.eyes import Surroundings, Zone, trigger
from footpad.sim.state.state import SentryActor
from footpad.space.cells import Cell, adjacent
from footpad.space.memo import Memo
from footpad.space.view import HIDDEN


@dataclass(frozen=True, eq=False)
class Gaze:
    """For each stance, upright then crouched: the cells in a zone, and the risk of the check there."""

    sentry: int
    at: Cell
    zones: tuple[dict[Cell, tuple[Zone, int]], dict[Cell, tuple[Zone, int]]]

    def zone(self, crouched: bool, cell: Cell) -> Zone:
        return self.zones[crouched].get(cell, (None, 0))[0]

    def charge(self, before: Zone, crouched: bool, cells: tuple[Cell, ...], round_starts: bool) -> int | None:
        """The risk of a tick spent on these cells, or None if it asks no check."""
        found = [self.zones[crouched][cell] for cell in cells if cell in self.zones[crouched]]
        if any(zone == "plain" for zone, _ in found):
            return NEVER
        return next((cost for zone, cost in found if cost >= 0 and trigger(before, zone, round_starts)), None)


class Gazes:
    """Remembers gazes, which repeat as patrols do, for one level and its rules."""

    def __init__(self) -> None:
        self._by_pose: Memo[Hashable, Gaze] = Memo(megabytes=20)
        self._by_view: Memo[Hashable, Gaze] = Memo(megabytes=60)
        self._lights: Memo[Hashable, NDArray[np.uint8]] = Memo(megabytes=20)
        self._risks: Memo[Hashable, int] = Memo(megabytes=10)

    def of(self, frame: Moment, toggled: int) -> list[Gaze]:
        """One for each of the frame's active sentries."""
        game, found = frame.staged(toggled), []
        scene = game.surroundings()
        for sentry in frame.active:
            flanked = tuple(other.at for other in frame.active if adjacent(other.at, sentry.at))
            key = (sentry.id, sentry.at, sentry.facing, _manner(game, sentry), flanked, scene[1:])
            found.append(
                self._by_pose.get(key) or self._by_pose.keep(key, self._look(game, scene, sentry), 500)
            )
        return found

    def risk(
        self, game: Game, sentry: SentryActor, kind: Trigger, cell: Cell, role: Entrance, sneaked: bool
    ) -> int:
        """The risk of going through an entrance."""
        situation = replace(
            situations.for_check(game, game.state.player, sentry, kind, cell, role), sneaked=sneaked
        )
        return risk(hope_for_the_best(game, SNEAK, situation)[1])

    def _look(self, game: Game, scene: Surroundings, sentry: SentryActor) -> Gaze:
        """Most doors and lanterns change nothing that this sentry sees, so go by what it does see."""
        view = game.space.view(
            sentry.at, max(game.eyes(sentry).range, game.survey.approach_radius, 1.5), scene.doors
        )
        lit = self._lights.get(scene[1:4])
        if lit is None:
            lit = game.space.light_field(*scene[1:4])
            self._lights.keep(scene[1:4], lit, lit.nbytes)
        y, x = (view.codes < HIDDEN).nonzero()
        bearing = (
            sentry.id,
            _manner(game, sentry),
            scene.light(sentry.at),
            situations.is_backed(game, sentry),
        )
        lights = lit[y + view.top, x + view.left].tobytes()
        key = (bearing, sentry.at, sentry.facing, view.codes.tobytes(), lights, scene.smoke)
        gaze = self._by_view.get(key)
        if gaze is None:
            gaze = Gaze(sentry.id, sentry.at, self._zones(game, scene, sentry, bearing))
            self._by_view.keep(key, gaze, 200 * len(gaze.zones[0]) + 2 * view.codes.size)
        return gaze

    def _zones(
        self, game: Game, scene: Surroundings, sentry: SentryActor, bearing: Hashable
    ) -> tuple[dict[Cell, tuple[Zone, int]], dict[Cell, tuple[Zone, int]]]:
        state, space, eyes = game.state, game.space, game.survey.eyes[sentry.id]
        field = game.eyes(sentry).field(scene, sentry.at, sentry.facing)
        near = space.view(sentry.at, max(game.survey.approach_radius, 1.5), scene.doors)
        covers = {sentry.at: "none", **dict(near.items()), **field}

        def judge(cell: Cell, crouched: bool) -> tuple[Zone, int]:
            state.stance = "crouch" if crouched else "walk"
            zone = watching.zone_of_player(game, scene, sentry, cell, crouched)
            kind = trigger(None, zone, False)
            if kind is None or kind not in game.rules.stealth.triggers:
                return zone, -1
            away = (cell[0] - sentry.at[0]) ** 2 + (cell[1] - sentry.at[1]) ** 2
            key = (
                bearing,
                kind,
                away,
                eyes.light(scene, cell),
                covers[cell],
                space.terrain(cell),
                cell in field,
            )
            if key not in self._risks:
                situation = situations.for_check(game, state.player, sentry, kind, cell)
                self._risks.keep(key, risk(hope_for_the_best(game, SNEAK, situation)[1]))
            return zone, self._risks[key]

        upright = {cell: judge(cell, False) for cell in covers}
        disguise = state.disguised or bool(game.level.crowd)
        crouched = {
            cell: judge(cell, True) if disguise or covers[cell] != "none" else upright[cell]
            for cell in covers
        }
        return {c: z for c, z in upright.items() if z[0]}, {c: z for c, z in crouched.items() if z[0]}


def _manner(game: Game, sentry: SentryActor) -> Hashable:
    """All that a check can know of a sentry, besides where it stands and looks."""
    state = game.state
    word = sentry.spell if state.tick < sentry.spell_until else sentry.state
    party = tuple(ally.order for ally in state.allies)
    player = (state.fight_began is None, state.disguised, state.player.spent, party)
    return (
        sentry.mood,
        sentry.asleep,
        sentry.moved_at >= state.tick,
        word,
        tuple(sentry.conditions),
        sentry.wounds,
        sentry.pocket,
        player,
    )
