"""The search over position, time, stance, loot and doors: a sweep for each tick, and the way back."""

from collections.abc import Hashable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement import caches
from footpad.planning.movement.checks import NO_CHECK
from footpad.planning.movement.gaze import Gaze
from footpad.planning.movement.graph import POSTURE_SHIFT, Box, Indexes, Scores
from footpad.planning.movement.layers import JUMPED, Jump, Position, Win, as_move, blank
from footpad.planning.movement.options import Options
from footpad.planning.movement.rehearsal import Key, Moment
from footpad.planning.movement.risk import CODE_MASK, NEVER, RISK_SHIFT
from footpad.planning.movement.sweep import Sweep
from footpad.rules.core.situation import Stance
from footpad.sim.game import Game
from footpad.sim.minds.percepts import Found
from footpad.sim.moves import Move
from footpad.space.cells import bits

OVERHEAD = 400
"""What a layer costs to advance besides its cells, counted in cells."""


class Search:
    """Call `advance` for each tick. `win` is the best way out so far, and ties go to the earliest."""

    def __init__(
        self,
        game: Game,
        box: Box | None = None,
        *,
        most_layers: int = 64,
        seeks_exit: bool = True,
        lamps: int = 0,
        ceiling: int = NEVER,
        first: Moment | None = None,
    ) -> None:
        """It may put out the `lamps` in a mask. It drops any route whose score reaches the `ceiling`."""
        self._ceiling = ceiling
        self.game, self._most_layers, self._seeks_exit = game, most_layers, seeks_exit
        self.cache = caches.move_cache(game, box or (0, 0, game.space.width, game.space.height))
        self.graph, self.prices = self.cache.graph, caches.prices(game, self.cache.checks)
        self.first = self.moment = first or Moment.first(game, lamps)
        self.ticks = self.work = 0
        self.win: Win | None = None
        self.dropped = False
        """Some routes were left unexplored."""
        self.missed: dict[tuple[int, Found], None] = {}
        """Each sentry that would have found a route's traces, with the trace."""
        layer, key = blank(self.graph), self.moment.outset.key
        layer[0, self.graph.number[game.state.player.at]] = 0
        self.layers, self._gazes = {key: layer}, {key.toggled: gazes_now(game)}
        self._codes: list[dict[Key, NDArray[np.uint8]]] = []
        self._jumps: list[dict[Position, Jump]] = []
        self._seen: dict[Hashable, dict[Key, Scores]] = {}

    def advance(self) -> None:
        before, self.moment, self.ticks = self.moment, self.moment.next(), self.ticks + 1
        options = self._options(before, self.moment)
        sweep = Sweep(options, self.prices, self.layers)
        self.work += (len(self.layers) + len({key.toggled for key in self.layers})) * (
            self.graph.size + OVERHEAD
        )
        codes = {
            key: (layer & CODE_MASK).astype(np.uint8)
            for key, layer in sweep.layers.items()
            if options.can_leave(key)
        }
        for key in codes if self._seeks_exit else ():
            self._leave(key, sweep.layers[key], options.ways_out.slots)
        self.layers, self._gazes = self._sift(sweep.layers), options.gazes()
        self.dropped |= sweep.dropped
        self._jumps.append(sweep.jumps)
        self._codes.append({key: (layer & CODE_MASK).astype(np.uint8) for key, layer in self.layers.items()})
        if self.win and self.win.ticks == self.ticks:
            self._codes[-1][self.win.position.key] = codes[self.win.position.key]
        for layer in self.layers.values():
            layer &= ~CODE_MASK
            layer |= self.graph.posture_codes

    def _options(self, before: Moment, after: Moment) -> Options:
        return Options(self.cache, before, after, self._gazes)

    @property
    def keys(self) -> set[Key]:
        """Those of every layer that it has held."""
        return {self.moment.outset.key}.union(*self._codes)

    def winning_moves(self) -> list[Move]:
        return self.moves(self.win.position, self.win.ticks) if self.win else []

    def moves(self, position: Position, ticks: int) -> list[Move]:
        """The moves that reach a position after this many ticks."""
        forwards = reversed(list(self.way_back(position, ticks)))
        return with_stances(self.game.state.player.stance, (jump[1:] for jump in forwards))

    def way_back(self, position: Position, ticks: int) -> Iterator[Jump]:
        for tick in reversed(range(ticks)):
            code = int(self._codes[tick][position.key][position.posture, position.slot])
            if code == JUMPED:
                jump = self._jumps[tick][position]
            else:
                posture, kind = divmod(code, 1 << POSTURE_SHIFT)
                slot = int(self.graph.source[kind, position.slot % self.graph.size])
                jump = Jump(Position(position.key, posture, slot), *as_move(kind))
            yield jump
            position = jump.origin

    def _leave(self, key: Key, layer: Scores, exits: Indexes) -> None:
        """To be on an exit with all the loot is to have won, and no route goes on from there."""
        scores = layer[:, exits]
        if scores.size and (score := int(scores.min())) < (self.win.ceiling if self.win else NEVER) + (
            1 << RISK_SHIFT
        ):
            posture, place = divmod(int(scores.argmin()), len(exits))
            win = Win(score >> RISK_SHIFT, self.ticks, score, Position(key, posture, int(exits[place])))
            if score < self._ceiling and (self.win is None or win < self.win) and not self._found_out(key):
                self.win = win
        layer[:, exits] = NEVER

    def _sift(self, layers: dict[Key, Scores]) -> dict[Key, Scores]:
        """Drop what cannot beat the best win, was reached as safely a period ago, or is found out."""
        ceiling, signature = self.win.ceiling if self.win else self._ceiling, self.moment.signature
        # Keeping ticks 1, 2, 4, 8… catches a period of any length, after any lead-in, in little memory.
        if signature is not None and self.ticks.bit_count() == 1:
            self._seen.setdefault(signature, {})
        seen, kept = self._seen.get(signature), {}
        if self.game.level.optional:
            self._drop_needless_thefts(layers)
        for key, layer in layers.items():
            if seen is not None:
                risks, earlier = layer >> RISK_SHIFT, seen.setdefault(key, blank(self.graph))
                layer[risks >= earlier] = NEVER
                np.minimum(earlier, risks, out=earlier)
            layer[layer >= ceiling] = NEVER
            if layer.min() < NEVER and not self._found_out(key):
                kept[key] = layer
        if len(kept) <= self._most_layers:
            return kept
        self.dropped = True
        return {key: kept[key] for key in sorted(kept, key=promise)[: self._most_layers]}

    def _drop_needless_thefts(self, layers: dict[Key, Scores]) -> None:
        """Optional loot only leaves a trace, so take it only where no route as safe does without."""
        for key, layer in layers.items():
            for index in bits(key.taken & ~self.game.survey.needed_loot):
                if (rival := layers.get(key._replace(taken=key.taken ^ 1 << index))) is not None:
                    layer[layer >> RISK_SHIFT >= rival >> RISK_SHIFT] = NEVER

    def _found_out(self, key: Key) -> bool:
        if finder := self.moment.finder(key):
            self.missed[finder] = None
        return bool(finder)


def gazes_now(game: Game) -> dict[int, Gaze]:
    """As much of each sentry's gaze as the next tick needs: the zone that the player is really in."""
    state, at = game.state, game.state.player.at
    zones = {sentry.id: {at: (state.watch(sentry, state.player).zone, NO_CHECK)} for sentry in state.sentries}
    return {number: Gaze(number, at, (zone, zone, zone)) for number, zone in zones.items()}


def with_stances(held: Stance, steps: Iterable[tuple[Stance | None, Move | None]]) -> list[Move]:
    """Moves, with a change of stance wherever one is needed."""
    moves = []
    for stance, move in steps:
        if stance and move:
            moves += [Move(stance), move] if stance != held else [move]
            held = stance
    return moves


def promise(key: Key) -> tuple[bool, int, int]:
    """With too many layers, keep those that tidy up after themselves and have got furthest."""
    return key.toggled.bit_count() > 1, -key.taken.bit_count(), key.toggled.bit_count()
