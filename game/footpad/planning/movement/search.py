"""The search over position, time, stance, loot and doors: a sweep for each tick, and the way back."""

from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.caches import atlas_for
from footpad.planning.movement.gaze import Gaze
from footpad.planning.movement.graph import WAS_CROUCHED, Box, Scores
from footpad.planning.movement.layers import JUMPED, Jump, Key, Place, Win, blank, spell
from footpad.planning.movement.rehearsal import Moment
from footpad.planning.movement.risk import CODE_MASK, NEVER, RISK_SHIFT
from footpad.planning.movement.sweep import Sweep
from footpad.sim.game import Game
from footpad.sim.minds.percepts import Found
from footpad.sim.moves import Move
from footpad.sim.perception import clues
from footpad.sim.state.placing import bits

_OVERHEAD = 400
"""What a layer costs to advance besides its cells, counted in cells."""


class Search:
    """Call `advance` for each tick. `win` is the best way out so far, and ties go to the earliest."""

    def __init__(
        self, game: Game, box: Box | None = None, *, most_layers: int = 64, seeks_exit: bool = True
    ) -> None:
        self.game, self._most_layers, self._seeks_exit = game, most_layers, seeks_exit
        self.atlas = atlas_for(game, box or (0, 0, game.space.width, game.space.height))
        self.graph = self.atlas.graph
        self.frame = Moment.first(game)
        self.ticks = self.work = 0
        self.win: Win | None = None
        self.dropped = False
        """Some routes were left unexplored."""
        self.missed: dict[tuple[int, Found], None] = {}
        """Each sentry that would have found a route's traces, with the trace."""
        state, at, first = game.state, game.state.player.at, blank(self.graph)
        first[0, self.graph.number[at]] = 0
        self.layers = {Key(0, state.taken): first}
        zones = [{at: (sentry.watch.zone, -1)} for sentry in state.sentries]
        self._gazes = {0: {n: Gaze(n, at, (zone, zone)) for n, zone in enumerate(zones, 1)}}
        self._codes: list[dict[Key, NDArray[np.uint8]]] = []
        self._jumps: list[dict[Place, Jump]] = []
        self._seen: dict[Hashable, dict[Key, Scores]] = {}

    def advance(self) -> None:
        before, self.frame, self.ticks = self.frame, self.frame.next(), self.ticks + 1
        sweep = Sweep(self.atlas, before, self.frame, self._gazes)
        for key, layer in self.layers.items() if self._seeks_exit else ():
            self.win = min(
                filter(None, [self.win, *sweep.wins(key, layer, self.ticks)]), key=_rank, default=None
            )
        sweep.run(self.layers)
        self.work += (len(self.layers) + len({key.toggled for key in self.layers})) * (
            self.graph.size + _OVERHEAD
        )
        self.layers, self._gazes = self._sift(sweep.layers), sweep.gazes()
        self.dropped |= sweep.dropped
        self._jumps.append(sweep.jumps)
        self._codes.append({key: (layer & CODE_MASK).astype(np.uint8) for key, layer in self.layers.items()})
        for layer in self.layers.values():
            layer &= ~CODE_MASK
            layer[1] |= WAS_CROUCHED

    def winning_moves(self) -> list[Move]:
        return self.moves(self.win.last.origin, self.win.ticks - 1, self.win.last) if self.win else []

    def moves(self, spot: Place, ticks: int, last: Jump | None = None) -> list[Move]:
        """The moves that reach a spot after this many ticks, and then make `last`."""
        backwards = [last[1:]] if last else []
        for tick in reversed(range(ticks)):
            code = int(self._codes[tick][spot.key][int(spot.crouched), spot.slot])
            if code == JUMPED:
                spot, stance, move = self._jumps[tick][spot]
            else:
                kind = code & ~WAS_CROUCHED
                stance, move = spell(kind)
                slot = int(self.graph.source[kind, spot.slot % self.graph.size])
                spot = Place(spot.key, code >= WAS_CROUCHED, slot)
            backwards.append((stance, move))
        moves, held = [], self.game.state.stance
        for stance, move in reversed(backwards):
            if stance and move:
                moves += [Move(stance), move] if stance != held else [move]
                held = stance
        return moves

    def _sift(self, layers: dict[Key, Scores]) -> dict[Key, Scores]:
        """Drop what cannot beat the best win, was reached as safely a period ago, or is found out."""
        ceiling, signature = self.win.ceiling if self.win else NEVER, self.frame.signature
        # Keeping ticks 1, 2, 4, 8… catches a period of any length, after any lead-in, in little memory.
        if signature is not None and self.ticks.bit_count() == 1:
            self._seen.setdefault(signature, {})
        seen, kept = self._seen.get(signature), {}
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
        return {key: kept[key] for key in sorted(kept, key=_promise)[: self._most_layers]}

    def _found_out(self, key: Key) -> bool:
        level, state = self.game.level, self.game.state
        left_open = key.toggled & ~level.space.doors_at_start & (~state.doors | state.swinging)
        traces = [Found(level.loot[index], "loot", index) for index in bits(key.taken & ~state.taken)]
        traces += [clues.door_clue(level.space, index) for index in bits(left_open)]
        if not traces:
            return False
        game = self.frame.staged(key.toggled)
        scene = game.surroundings()
        for sentry in self.frame.active:
            for trace in traces:
                if clues.catches_eye(game.eyes(sentry), scene, sentry.at, sentry.facing, trace):
                    self.missed[sentry.id, trace] = None
                    return True
        return False


def _rank(win: Win) -> tuple[int, int, int]:
    return win.risk, win.ticks, win.score


def _promise(key: Key) -> tuple[bool, int, int]:
    """With too many layers, keep those that tidy up after themselves and have got furthest."""
    return key.toggled.bit_count() > 1, -key.taken.bit_count(), key.toggled.bit_count()
