"""What one sentry, in one pose, would make of the player on each cell. The engine gives every answer."""

from collections.abc import Hashable
from dataclasses import dataclass

from footpad.planning.movement.checks import NO_CHECK, Ask, Checks
from footpad.planning.movement.rehearsal import Moment
from footpad.rules.core.odds import SNEAK
from footpad.sim.actions import situations
from footpad.sim.actions.facts import blends_in
from footpad.sim.actions.situations import Encounter
from footpad.sim.game import Game
from footpad.sim.perception import watching
from footpad.sim.senses.exposure import Zone, trigger
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import SentryActor
from footpad.space.cells import Cell, Cover
from footpad.space.memo import Memo
from footpad.space.view import HIDDEN

Zones = dict[Cell, tuple[Zone, int]]
"""The cells in a zone, each with the number of the check that entering it asks for."""
UNSEEN: tuple[Zone, int] = None, NO_CHECK


@dataclass(frozen=True, eq=False)
class Gaze:
    sentry: int
    at: Cell
    zones: tuple[Zones, Zones, Zones]
    """For each of `STANCES`."""

    def zone(self, stance: int, cell: Cell) -> Zone:
        return self.zones[stance].get(cell, UNSEEN)[0]


class Gazes:
    """Remembers gazes, which repeat as patrols do, for one level and its rules."""

    def __init__(self, checks: Checks) -> None:
        self.checks = checks
        self._by_pose: Memo[Hashable, Gaze] = Memo(megabytes=20)
        self._by_moment: Memo[Hashable, list[Gaze]] = Memo(megabytes=10)
        self._by_view: Memo[Hashable, Gaze] = Memo(megabytes=60)
        self._encounters: dict[tuple[int, Encounter], object] = {}

    def of(self, moment: Moment, toggled: int) -> list[Gaze]:
        """One for each of the moment's active sentries."""
        game = moment.staged(toggled)
        state, around = game.state, game.surroundings()
        if state.fight or len(moment.active) < sum(not sentry.away for sentry in state.sentries):
            return self._each(moment, game, around)
        # Previews from one tick and the next look at the same moments.
        others = [each.facts(moment.tick) for each in state.actors.everyone if each is not state.player]
        key = around, state.world.alarm.rung, state.player.own_facts(), *others
        known = self._by_moment.get(key)
        return known or self._by_moment.keep(key, self._each(moment, game, around), 400 * len(key))

    def _each(self, moment: Moment, game: Game, around: Surroundings) -> list[Gaze]:
        player, found = game.state.player, []
        party = player.own_facts()
        for sentry in moment.active:
            encounter = situations.encounter(game, around, player, sentry)
            pair = sentry.facts(moment.tick), party, encounter
            gaze = self._by_pose.get((pair, around))
            found.append(
                gaze
                or self._by_pose.keep((pair, around), self._look(game, around, sentry, encounter, pair), 700)
            )
        return found

    def _look(
        self, game: Game, around: Surroundings, sentry: SentryActor, encounter: Encounter, pair: Hashable
    ) -> Gaze:
        """Most doors and lanterns change nothing that this sentry sees, so go by what it does see."""
        reach = max(game.survey.eyes[sentry.id].furthest, game.survey.approach_radius, 1.5)
        view = game.space.view(sentry.at, reach, around.doors)
        lit = game.space.light_field(around.doors, around.doused, around.lanterns)
        y, x = (view.codes < HIDDEN).nonzero()
        key = pair, view.codes.tobytes(), lit[y + view.top, x + view.left].tobytes(), around.smoke
        gaze = self._by_view.get(key)
        if gaze is None:
            gaze = Gaze(sentry.id, sentry.at, self._zones(game, around, sentry, encounter))
            self._by_view.keep(key, gaze, 200 * len(gaze.zones[0]) + 2 * view.codes.size)
        return gaze

    def _zones(
        self, game: Game, around: Surroundings, sentry: SentryActor, encounter: Encounter
    ) -> tuple[Zones, Zones, Zones]:
        player, triggers = game.state.player, game.rules.stealth.triggers
        near = game.space.cone(sentry.at, "n", 360, max(game.survey.approach_radius, 1.5), around.doors)
        covers: dict[Cell, Cover] = {
            sentry.at: "none",
            **near,
            **game.eyes(sentry).field(around, sentry.at, sentry.facing),
        }
        token = self._encounters.setdefault((sentry.id, encounter), object())

        def judge(cell: Cell) -> tuple[Zone, int]:
            zone = watching.zone_of(game, around, sentry, player, cell)
            if (kind := trigger(None, zone, False)) is None or kind not in triggers:
                return zone, NO_CHECK
            footing = situations.check_footing(game, around, player, sentry, cell, covers[cell], kind)
            return zone, self.checks.number(Ask(SNEAK, sentry.id, encounter, footing), (token, footing))

        player.stance = "run"
        running = {cell: judge(cell) for cell in covers}
        player.stance = "crouch"
        crouched = running | {cell: judge(cell) for cell, cover in covers.items() if cover != "none"}
        player.stance = "walk"
        running, crouched = (
            {cell: each for cell, each in zones.items() if each[0]} for zones in (running, crouched)
        )
        walking = running
        if can_blend_in(game):
            walking = {
                cell: each for cell, each in running.items() if not blends_in(game, sentry, player, cell)
            }
        return walking, crouched, running


def can_blend_in(game: Game) -> bool:
    """Whether a walker may be seen otherwise than a runner."""
    return game.state.player.inventory.disguised or bool(game.level.crowd)
