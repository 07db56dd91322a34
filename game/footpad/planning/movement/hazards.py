"""What one tick forbids and what it charges, for every move at once."""

from collections.abc import Mapping

import numpy as np

from footpad.planning.movement.caches import ZONE_CODES, Hazards, MoveCache
from footpad.planning.movement.gaze import Gaze
from footpad.planning.movement.graph import (
    CROUCHED_KINDS,
    RUN,
    SQUAT,
    UPRIGHT_KINDS,
    WALK,
    Edge,
    Indexes,
    Scores,
)
from footpad.planning.movement.rehearsal import Moment
from footpad.planning.movement.risk import NEVER
from footpad.sim.actions import situations
from footpad.sim.perception import watching
from footpad.space.cells import SLACK, Cell


class Tick:
    """One tick, as met by routes that have left the same doors changed before it and after it."""

    def __init__(
        self,
        atlas: MoveCache,
        before: Moment,
        after: Moment,
        gazes: Mapping[int, Gaze],
        toggled: int,
        acted: int,
        ended: int,
    ) -> None:
        """The masks are the doors changed as the tick begins, once the player has acted, and at its end."""
        self.atlas, self.graph, self.before, self.after = atlas, atlas.graph, before, after
        self.toggled, self.acted, self.ended = toggled, acted, ended
        self.doors = before.doors(acted)
        self.round_starts = after.game.round_starts
        self.gazes = atlas.gazes.of(after, ended)
        self._earlier = gazes
        world = before.game.world
        self._loudest = max(world.run_noise, world.floor_noise, world.soft_run_noise, world.door_noise)

    def heard(self, cell: Cell, loudness: int) -> bool:
        """Whether a sentry would hear this. Sound carries alike both ways, so it spreads from the ear."""
        return loudness > 0 and any(
            sound.get(cell, -1) + SLACK >= self._loudest - loudness for sound in self._earshots(cell)
        )

    def can_step(self, edge: Edge, *, leaving: bool = False) -> bool:
        """Whether a move can be made unheard. The last step to an exit makes no sound."""
        graph = self.graph
        cells = [n for n in (edge.through, edge.end) if n is not None and n != edge.start]
        if edge.doors & ~self.doors or any(graph.cells[n] in self.before.occupied for n in cells):
            return False
        noise = graph.run_noise if edge.through is not None else graph.walk_noise
        loud = cells[: -1 if leaving else None] if edge.kind < SQUAT else []
        return not any(self.heard(graph.cells[n], int(noise[n])) for n in loud)

    def charge(self, edge: Edge, was_crouched: bool, *, excused: int | None = None) -> int:
        """The risk of being seen on one move. `excused` is a sentry that has had its check on this tick."""
        if self.graph.cells[edge.end] in self.after.occupied:
            return NEVER
        charges = ((gaze, self._charge(gaze, edge, was_crouched)) for gaze in self.gazes)
        total = sum(c for gaze, c in charges if gaze.sentry != excused or self._in_plain_sight(gaze, edge))
        return min(NEVER, total)

    def hazards(self) -> Hazards:
        graph, atlas = self.graph, self.atlas
        parts = [self._hazards_of(gaze) for gaze in self.gazes]
        forbidden = [
            *(part.forbidden for part in parts),
            *(flat for doors, flat in graph.needing.items() if doors & ~self.doors),
            *(self._noisy_moves(sentry.at) for sentry in self.before.active),
            *(atlas.moves_onto(cell, stepping=True) for cell in self.before.occupied),
            *(atlas.moves_onto(cell, stepping=False) for cell in self.after.occupied),
            np.zeros(0, dtype=np.intp),
        ]
        return Hazards(np.concatenate(forbidden), *_summed([part for part in parts if len(part.charged)]))

    def _in_plain_sight(self, gaze: Gaze, edge: Edge) -> bool:
        return gaze.zone(edge.kind >= SQUAT, self.graph.cells[edge.end]) == "plain"

    def _charge(self, gaze: Gaze, edge: Edge, was_crouched: bool) -> int:
        cells, crouched = self.graph.cells, edge.kind >= SQUAT
        earlier = self._earlier.get(gaze.sentry)
        before = earlier.zone(was_crouched, cells[edge.start]) if earlier else None
        path = (cells[edge.end],) if edge.through is None else (cells[edge.through], cells[edge.end])
        charge = gaze.charge(before, crouched, path, self.round_starts)
        if edge.entrance and not any(gaze.zone(crouched, cell) == "plain" for cell in path):
            game = self.after.staged(self.ended)
            sentry = game.state.sentries[gaze.sentry - 1]
            role = watching.role_at_entrance(game, sentry, edge.entrance)
            if role == "guarded" or (role and charge is None):
                game.state.stance = "crouch" if crouched else "walk" if edge.through is None else "run"
                if situations.blends_in(game, sentry, path[-1]):
                    return 0
                return self.atlas.gazes.risk(game, sentry, "pass", path[-1], role, before == "near")
        return charge or 0

    def _earshots(self, cell: Cell) -> list[Mapping[Cell, float]]:
        reach, space = self._loudest, self.before.game.space
        near = (
            s.at for s in self.before.active if max(abs(s.at[0] - cell[0]), abs(s.at[1] - cell[1])) <= reach
        )
        return [space.sound(at, reach, self.doors) for at in near]

    def _noisy_moves(self, ear: Cell) -> Indexes:
        graph, sound = self.graph, self.before.game.space.sound(ear, self._loudest, self.doors)
        # Keeping the mapping with its moves stops its id from being used again.
        kept = self.atlas.noises.get(id(sound))
        if kept is None:
            cells = graph.numbers(sound)
            needed = np.maximum(
                SLACK, [self._loudest - sound[graph.cells[n]] - SLACK for n in cells.tolist()]
            )
            walked, ran = cells[graph.walk_noise[cells] >= needed], cells[graph.run_noise[cells] >= needed]
            moves = [graph.arriving(slice(WALK, RUN), walked), graph.arriving(slice(RUN, SQUAT), ran)]
            flat = np.unique(np.concatenate([*moves, graph.running_through(ran)]))
            kept = self.atlas.noises.keep(id(sound), (sound, flat), flat.nbytes + 170 * len(sound))
        return kept[1]

    def _hazards_of(self, gaze: Gaze) -> Hazards:
        earlier, game = self._earlier.get(gaze.sentry), self.after.game
        passing = (
            [e for e in self.graph.entering if not e.doors & ~self.doors] if self.atlas.asks_passes else []
        )
        scene = (self.doors, self.after.staged(self.ended).surroundings()[1:]) if passing else None
        key = (earlier, gaze, self.round_starts, scene)
        found = self.atlas.hazards.get(key)
        if found is None:
            found = self._spread(earlier, gaze)
            sentry = game.state.sentries[gaze.sentry - 1]
            if passing := [e for e in passing if watching.role_at_entrance(game, sentry, e.entrance)]:
                flat = np.array([edge.kind * self.graph.size + edge.end for edge in passing])
                charges = [[self._charge(gaze, edge, was) for edge in passing] for was in (False, True)]
                others = ~np.isin(found.charged, flat)
                found = found._replace(
                    charged=np.concatenate([found.charged[others], flat]),
                    charges=np.hstack([found.charges[:, others], charges]),
                )
            self.atlas.hazards.keep(key, found, sum(part.nbytes for part in found))
        return found

    def _spread(self, earlier: Gaze | None, gaze: Gaze) -> Hazards:
        """`Gaze.charge` for every move that touches one of its zones."""
        graph = self.graph
        was, (zones, risks) = self.atlas.arrays(earlier)[0], self.atlas.arrays(gaze)
        plain = [(zones[stance] == ZONE_CODES["plain"]).nonzero()[0] for stance in (0, 1)]
        asked = [(risks[stance] > 0).nonzero()[0] for stance in (0, 1)]

        def touching(cells: list[Indexes]) -> Indexes:
            ends = [graph.arriving(UPRIGHT_KINDS, cells[0]), graph.arriving(CROUCHED_KINDS, cells[1])]
            return np.concatenate([*ends, graph.running_through(cells[0])])

        charged = np.unique(touching(asked))
        kind, end = np.divmod(charged, graph.size)
        stance = (kind >= SQUAT).astype(np.intp)
        through = np.where((kind >= RUN) & (kind < SQUAT), graph.through[(kind - RUN) % 8, end], graph.void)
        before = was[:, graph.start[kind, end]]
        charges = np.zeros(before.shape, dtype=np.int64)
        for cells in (end, through):  # A check on the cell that a run passes comes first, so it wins.
            zone, cost = zones[stance, cells], risks[stance, cells]
            fresh = (zone != before) | (self.round_starts & (zone == ZONE_CODES["glimpse"]))
            charges = np.where(fresh & (cost >= 0), cost, charges)
        worthwhile = charges.any(axis=0)
        return Hazards(touching(plain), charged[worthwhile], charges[:, worthwhile])


def _summed(parts: list[Hazards]) -> tuple[Indexes, Scores]:
    """Where several sentries charge for one move, the charges add up."""
    if not parts:
        return np.zeros(0, dtype=np.intp), np.zeros((2, 0), dtype=np.int64)
    if len(parts) == 1:
        return parts[0].charged, parts[0].charges
    charged = np.concatenate([part.charged for part in parts])
    order = charged.argsort(kind="stable")
    charged, charges = charged[order], np.hstack([part.charges for part in parts])[:, order]
    firsts = np.flatnonzero(np.diff(charged, prepend=-1))
    hopeless = np.maximum.reduceat(charges, firsts, axis=1) >= NEVER
    return charged[firsts], np.where(hopeless, NEVER, np.add.reduceat(charges, firsts, axis=1))
