"""One tick of the search: every move from every position, priced as if memory stood still."""

from collections.abc import Mapping

import numpy as np

from footpad.planning.movement.checks import Prices
from footpad.planning.movement.graph import CREEP, POSTURE_SHIFT, RUN, SQUAT, Indexes, Scores
from footpad.planning.movement.layers import JUMPED, Jump, Position, as_move, blank
from footpad.planning.movement.options import Options
from footpad.planning.movement.rehearsal import Key
from footpad.planning.movement.risk import CODE_BITS, CODE_MASK, NEVER


class Sweep:
    """Moves of the feet go by arrays. The few that change layers are looked at one by one."""

    def __init__(self, options: Options, prices: Prices, layers: Mapping[Key, Scores]) -> None:
        self._options, self._graph, self._prices = options, options.graph, prices
        self._charges: dict[int, tuple[Indexes, Scores]] = {}
        self._landings: list[tuple[Position, int, Jump]] = []
        self.layers = {
            key: self._move(key, layer) for key, layer in layers.items() if not options.unforeseen(key)
        }
        self.dropped = len(self.layers) < len(layers)
        self.jumps: dict[Position, Jump] = {}
        handy = self._graph.handles or options.before.game.level.loot or options.before.outset.lamps
        for key, layer in layers.items() if handy else ():
            self._leap(key, layer)
        for end, score, jump in self._landings:
            if end.key not in self.layers:
                self.layers[end.key] = blank(self._graph)
            if score < self.layers[end.key].item(end.posture, end.slot):
                self.layers[end.key][end.posture, end.slot], self.jumps[end] = score, jump

    def _move(self, key: Key, layer: Scores) -> Scores:
        graph, size, tick = self._graph, self._graph.size, self._options.tick(key.toggled)
        if key.toggled not in self._charges:
            self._charges[key.toggled] = self._summed(key.toggled)
        charged, charges = self._charges[key.toggled]
        scores = layer.min(axis=0).take(graph.source)
        flat = scores.reshape(-1)
        flat[charged] = (layer.take(graph.source.take(charged), axis=1) + charges).min(axis=0)
        for barred in (tick.hazards[0], *self._options.withheld(key)):
            flat[barred] = NEVER
        scores += graph.toll[:, None]
        self._pick_up(key, scores)
        moved = blank(graph)
        if graph.postures == 2:
            scores[:SQUAT].min(axis=0, out=moved[0, :size])
        else:
            scores[:RUN].min(axis=0, out=moved[0, :size])
            scores[RUN:SQUAT].min(axis=0, out=moved[2, :size])
        scores[SQUAT:CREEP].min(axis=0, out=moved[1, :size])
        scores[CREEP:].min(axis=0, out=moved[1, size:])
        return moved

    def _summed(self, toggled: int) -> tuple[Indexes, Scores]:
        """Where several sentries charge for one move, the charges add up."""
        parts = self._options.tick(toggled).hazards[1]
        if not parts:
            return np.zeros(0, dtype=np.intp), np.zeros((self._graph.postures, 0), dtype=np.int64)
        charged = np.concatenate([part.charged for part in parts])
        order = charged.argsort(kind="stable")
        checks = np.concatenate([part.checks for part in parts], axis=1).take(order, axis=1)
        charged, charges = charged.take(order), self._prices.of(checks)
        firsts = np.flatnonzero(np.diff(charged, prepend=-1))
        if len(firsts) == len(charged):
            return charged, charges
        hopeless = np.maximum.reduceat(charges, firsts, axis=1) >= NEVER
        return charged[firsts], np.where(hopeless, NEVER, np.add.reduceat(charges, firsts, axis=1))

    def _pick_up(self, key: Key, scores: Scores) -> None:
        for edge in self._options.onto_loot(key):
            score = scores.item(edge.kind, edge.end)
            if score < NEVER and (taken := self._options.loot_after(key, edge)) != key.taken:
                scores[edge.kind, edge.end] = NEVER
                origin = Position(key, (score & CODE_MASK) >> POSTURE_SHIFT, edge.start)
                end = Position(Key(key.toggled, taken), *self._graph.landing(edge))
                self._landings.append((end, score | JUMPED, Jump(origin, *as_move(edge.kind))))

    def _leap(self, key: Key, layer: Scores) -> None:
        postures = range(self._graph.postures)

        def held(slot: int) -> list[int]:
            return [posture for posture in postures if layer.item(posture, slot) < NEVER]

        def least(origin: Position, effort: int) -> int:
            return (layer.item(origin.posture, origin.slot) | JUMPED) + (effort << CODE_BITS)

        def wanted(origin: Position, end: Position, effort: int) -> bool:
            rivals = self.layers.get(end.key)
            return rivals is None or least(origin, effort) < rivals.item(end.posture, end.slot)

        for origin, end, effort, checks, _, stance, move in self._options.leaps(key, held, wanted):
            if (score := least(origin, effort) + self._prices.total(checks)) < NEVER:
                self._landings.append((end, score, Jump(origin, stance, move)))
