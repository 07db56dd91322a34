"""Moves bundled by the rolls that they make, so that each roll is applied to many moves at once."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from footpad.planning.memory.states import Chances, Operator, States
from footpad.planning.movement.graph import Graph, Indexes
from footpad.planning.movement.hazards import Tick
from footpad.planning.movement.options import Leap
from footpad.planning.movement.rehearsal import Key

Rolls = tuple[Operator, ...]


class Bundle:
    """Moves in runs that make the same rolls. `origins` are flat indexes into [posture, slot]."""

    def __init__(self, origins: Indexes, runs: Sequence[tuple[int, Rolls]]) -> None:
        """Each run is given by its length."""
        self.origins, ends = origins, np.cumsum([length for length, _ in runs]).tolist()
        self._runs = [
            (slice(end - length, end), rolls)
            for end, (length, rolls) in zip(ends, runs, strict=True)
            if rolls
        ]
        self._order = origins.argsort(kind="stable")
        self._distinct, self._firsts = np.unique(origins.take(self._order), return_index=True)

    def roll(self, chances: Chances) -> Chances:
        """Turn each move's chances after its rolls into those before them, in place."""
        for run, rolls in self._runs:
            for operator in reversed(rolls):
                chances[run] = operator(chances[run])
        return chances

    def offer(self, chances: Chances, best: Chances) -> None:
        """Raise the best chances at each origin to those of its moves."""
        if len(chances):
            offered = np.maximum.reduceat(chances.take(self._order, axis=0), self._firsts)
            best[self._distinct] = np.maximum(offered, best.take(self._distinct, axis=0), out=offered)


class Checked(NamedTuple):
    """The moves of the feet that ask for checks, once for each posture before."""

    moves: Indexes
    bundle: Bundle


class Leaps(NamedTuple):
    leaps: list[Leap]
    ends: list[tuple[Key, Indexes]]
    """In order: a layer, and where some of the leaps end in it."""
    efforts: Indexes
    bundle: Bundle


def checked_moves(tick: Tick, states: States) -> Checked:
    graph, (forbidden, parts) = tick.graph, tick.hazards
    possible = graph.start.ravel() != graph.void
    possible[forbidden] = False
    sequence, sequences = np.zeros((graph.postures, possible.size), dtype=np.intp), [Rolls()]
    for part in parts:
        moves, codes = (
            part.charged[possible[part.charged]],
            states.codes[part.checks[:, possible[part.charged]]],
        )
        pairs, places = np.unique(sequence[:, moves] * len(states.operators) + codes, return_inverse=True)
        sequence[:, moves] = places.reshape(codes.shape) + len(sequences)
        for earlier, code in (divmod(pair, len(states.operators)) for pair in pairs.tolist()):
            sequences.append((*sequences[earlier], *[states.operators[code]] * bool(code)))
    # Sentries of a kind make the same rolls.
    firsts = {rolls: number for number, rolls in reversed(list(enumerate(sequences)))}
    postures, moves = sequence.nonzero()
    numbers = np.array([firsts[rolls] for rolls in sequences])[sequence[postures, moves]]
    order, (distinct, lengths) = numbers.argsort(kind="stable"), np.unique(numbers, return_counts=True)
    origins = postures * 2 * graph.size + graph.source.take(moves)
    runs = [
        (length, sequences[number])
        for number, length in zip(distinct.tolist(), lengths.tolist(), strict=True)
    ]
    return Checked(moves[order], Bundle(origins[order], runs))


def bundled_leaps(leaps: Sequence[Leap], graph: Graph, states: States) -> Leaps:
    def codes(leap: Leap) -> tuple[int, ...]:
        return tuple(int(states.codes[check]) for check in leap.checks)

    def rolls(leap: Leap) -> Rolls:
        checks = tuple(states.operators[code] for code in codes(leap))
        return checks if leap.acts or states.ageing.idle else (states.ageing, *checks)

    ordered, slots = sorted(leaps, key=lambda leap: (leap.end.key, leap.acts, codes(leap))), 2 * graph.size
    origins = np.array([leap.origin.posture * slots + leap.origin.slot for leap in ordered], dtype=np.intp)
    ends = [
        (key, np.array([leap.end.posture * slots + leap.end.slot for leap in group]))
        for key, group in groupby(ordered, key=lambda leap: leap.end.key)
    ]
    runs = [(len(list(group)), made) for made, group in groupby(ordered, key=rolls)]
    return Leaps(ordered, ends, np.array([leap.effort for leap in ordered]), Bundle(origins, runs))


def bundled_action(numbers: Indexes, graph: Graph, states: States) -> Bundle:
    """`numbers` are the action's rolls, as [posture before, cell]."""
    codes = states.codes[numbers[:, : graph.void]]
    postures, cells = np.divmod(codes.argsort(axis=None, kind="stable"), graph.void)
    distinct, lengths = np.unique(codes, return_counts=True)
    runs = [
        (length, (states.operators[code],))
        for code, length in zip(distinct.tolist(), lengths.tolist(), strict=True)
    ]
    return Bundle(postures * 2 * graph.size + cells, runs)
