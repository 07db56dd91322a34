"""What one tick forbids and which checks it asks for, for every move at once."""

from collections.abc import Mapping
from functools import cache, cached_property
from itertools import product

import numpy as np

from footpad.planning.movement.caches import Hazards, MoveCache
from footpad.planning.movement.checks import NO_CHECK, Ask
from footpad.planning.movement.gaze import UNSEEN, Gaze
from footpad.planning.movement.graph import RUN, SQUAT, STANCE_OF, WALK, Edge, Indexes
from footpad.planning.movement.rehearsal import Moment
from footpad.rules.core.odds import SNEAK
from footpad.rules.core.situation import Entrance, Trigger
from footpad.sim.actions import situations
from footpad.sim.actions.facts import blends_in
from footpad.sim.moves import STANCES
from footpad.sim.perception import watching
from footpad.sim.senses.exposure import ZONES, Zone, owed
from footpad.sim.senses.sense import HEARING
from footpad.space.cells import SLACK, Cell

_PLAIN = ZONES.index("plain")
_STANCE_OF = np.array(STANCE_OF)
_NONE = np.zeros(0, dtype=np.intp)


class Tick:
    """One tick, as met by routes that have left the same doors changed before it and after it."""

    def __init__(
        self,
        cache: MoveCache,
        before: Moment,
        after: Moment,
        earlier: Mapping[int, Gaze],
        acted: int,
        ended: int,
    ) -> None:
        """The masks are the doors changed once the player has acted, and at the tick's end."""
        self.cache, self.graph, self.before, self.after = cache, cache.graph, before, after
        self.ended, self.doors = ended, before.doors(acted)
        self.gazes = cache.gazes.of(after, ended)
        self._earlier, self._round_starts = earlier, after.game.round_starts
        self._triggers = frozenset(after.game.rules.stealth.triggers)

    def heard(self, cell: Cell, loudness: int) -> bool:
        space = self.before.game.space
        return any(
            HEARING.hears(space, self.doors, sentry.at, cell, loudness) for sentry in self.before.active
        )

    def can_step(self, edge: Edge) -> bool:
        """Whether a move can be made unheard."""
        graph = self.graph
        cells = [n for n in (edge.through, edge.end) if n is not None and n != edge.start]
        if edge.doors & ~self.doors or any(graph.cells[n] in self.before.occupied for n in cells):
            return False
        noise = graph.run_noise if edge.through is not None else graph.walk_noise
        return edge.kind >= SQUAT or not any(self.heard(graph.cells[n], int(noise[n])) for n in cells)

    def checks(self, edge: Edge, posture: int, excused: int | None = None) -> tuple[int, ...] | None:
        """Those on one move, or None if it is seen.

        `excused` is a sentry that has had its check on this tick.
        """
        if self.graph.cells[edge.end] in self.after.occupied:
            return None
        found = []
        for gaze in self.gazes:
            check = self._check(gaze, edge, posture)
            if check is None:
                return None
            if check and gaze.sentry != excused:
                found.append(check)
        return tuple(found)

    @cached_property
    def hazards(self) -> tuple[Indexes, list[Hazards]]:
        """The moves that are forbidden, and each sentry's checks, in the order that they are asked."""
        cache = self.cache
        parts = [self._hazards_of(gaze) for gaze in self.gazes]
        forbidden = [
            *(part.forbidden for part in parts),
            *self._shut_out(),
            *(self._noisy_moves(sentry.at) for sentry in self.before.active),
            *(cache.moves_onto(cell, stepping=True) for cell in self.before.occupied),
            *(cache.moves_onto(cell, stepping=False) for cell in self.after.occupied),
            _NONE,
        ]
        return np.concatenate(forbidden), [part for part in parts if len(part.charged)]

    def _shut_out(self) -> list[Indexes]:
        return [flat for doors, flat in self.graph.needing.items() if doors & ~self.doors]

    def _check(self, gaze: Gaze, edge: Edge, posture: int) -> int | None:
        cells, stance, role = self.graph.cells, STANCE_OF[edge.kind], self._role(gaze, edge)
        path = (cells[edge.end],) if edge.through is None else (cells[edge.through], cells[edge.end])
        zones = gaze.zones[stance]
        if not role and path[0] not in zones and path[-1] not in zones:
            return NO_CHECK
        found, earlier = [zones.get(cell, UNSEEN) for cell in path], self._earlier.get(gaze.sentry)
        before = earlier.zone(posture, cells[edge.start]) if earlier else None
        game = self.after.staged(self.ended)
        sentry, player = game.state.sentries[gaze.sentry - 1], game.state.player
        bystander = bool(role) and STANCES[stance] == "walk" and blends_in(game, sentry, player, path[-1])
        due = owed(before, [zone for zone, _ in found], self._round_starts, self._triggers, role, bystander)
        if due is None or due.what == "plain":
            return None if due else NO_CHECK
        return stance + (
            self._passing(gaze, path[-1], role, before) if due.what == "pass" else found[due.place][1]
        )

    def _role(self, gaze: Gaze, edge: Edge) -> Entrance | None:
        game = self.after.game
        return (
            watching.role_at_entrance(game, game.state.sentries[gaze.sentry - 1], edge.entrance)
            if edge.entrance
            else None
        )

    def _passing(self, gaze: Gaze, cell: Cell, role: Entrance | None, before: Zone) -> int:
        """The check for going through an entrance.

        Whoever is near and still unnoticed has passed the approach.
        """
        game = self.after.staged(self.ended)
        around, player, sentry = game.surroundings(), game.state.player, game.state.sentries[gaze.sentry - 1]
        cover, sneaked = (
            game.space.cover(sentry.at, cell, around.doors),
            before == "near" and "approach" in self._triggers,
        )
        footing = situations.check_footing(game, around, player, sentry, cell, cover, "pass", role, sneaked)
        return self.cache.checks.number(
            Ask(SNEAK, sentry.id, situations.encounter(game, around, player, sentry), footing)
        )

    def _noisy_moves(self, ear: Cell) -> Indexes:
        """Sound carries alike both ways, so it is spread once, from the ear."""
        graph = self.graph
        sound = self.before.game.space.sound(ear, graph.loudest, self.doors)
        # Keeping the mapping with its moves stops its id from being used again.
        kept = self.cache.noises.get(id(sound))
        if kept is None:
            cells = graph.numbers(sound)
            needed = np.maximum(
                SLACK, [graph.loudest - sound[graph.cells[n]] - SLACK for n in cells.tolist()]
            )
            walked, ran = cells[graph.walk_noise[cells] >= needed], cells[graph.run_noise[cells] >= needed]
            moves = [graph.arriving(slice(WALK, RUN), walked), graph.arriving(slice(RUN, SQUAT), ran)]
            flat = np.unique(np.concatenate([*moves, graph.running_through(ran)]))
            kept = self.cache.noises.keep(id(sound), (sound, flat), flat.nbytes + 170 * len(sound))
        return kept[1]

    @cached_property
    def _entering(self) -> list[Edge]:
        return (
            [edge for edge in self.graph.entering if not edge.doors & ~self.doors]
            if "pass" in self._triggers
            else []
        )

    def _hazards_of(self, gaze: Gaze) -> Hazards:
        earlier, graph = self._earlier.get(gaze.sentry), self.graph
        around = (self.doors, self.after.staged(self.ended).surroundings()) if self._entering else None
        key = (earlier, gaze, self._round_starts, around)
        found = self.cache.hazards.get(key)
        if found is None:
            found = self._spread(earlier, gaze)
            if passing := [edge for edge in self._entering if self._role(gaze, edge)]:
                flat = np.array([edge.kind * graph.size + edge.end for edge in passing])
                checks = [
                    [self._check(gaze, edge, was) or NO_CHECK for edge in passing]
                    for was in range(graph.postures)
                ]
                others = ~np.isin(found.charged, flat)
                found = found._replace(
                    charged=np.concatenate([found.charged[others], flat]),
                    checks=np.hstack([found.checks[:, others], checks]),
                )
            self.cache.hazards.keep(key, found, sum(part.nbytes for part in found))
        return found

    def _spread(self, earlier: Gaze | None, gaze: Gaze) -> Hazards:
        """`_check` for every move that touches one of the gaze's zones, entrances apart."""
        graph = self.graph
        was, (zones, asked) = self.cache.arrays(earlier)[0], self.cache.arrays(gaze)

        def touching(marked: np.ndarray) -> Indexes:
            return np.concatenate(
                [
                    moves.take(marked[stance % graph.postures].nonzero()[0], axis=0)
                    for stance, moves in enumerate(graph.by_cell)
                ],
                axis=None,
            )

        charged = np.sort(touching(asked != NO_CHECK))
        charged = charged[np.diff(charged, prepend=-1) != 0]  # A run can touch two of the cells.
        kind, end = np.divmod(charged, graph.size)
        posture, through = graph.posture_of[kind], graph.through[kind, end]
        table = where_owed(self._round_starts, self._triggers)
        place = table[was[:, graph.start[kind, end]], zones[posture, through], zones[posture, end]]
        stance = _STANCE_OF[kind]
        checks = np.where(
            place, np.where(place == 1, asked[posture, through], asked[posture, end]) + stance, NO_CHECK
        )
        worthwhile = place.any(axis=0)
        return Hazards(touching(zones == _PLAIN), charged[worthwhile], checks[:, worthwhile])


@cache
def where_owed(round_starts: bool, triggers: frozenset[Trigger]) -> Indexes:
    """The engine's rule as a table.

    By zone [before, run through, ended on]: 1 or 2 for the cell checked, else 0.
    """
    dues = (owed(before, path, round_starts, triggers) for before, *path in product(ZONES, repeat=3))
    return np.reshape([due.place + 1 if due and due.what != "plain" else 0 for due in dues], [len(ZONES)] * 3)
