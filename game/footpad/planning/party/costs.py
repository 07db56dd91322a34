"""What one tick costs a column, for many moves at once."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.checks import Prices
from footpad.planning.movement.gaze import Gaze
from footpad.planning.movement.graph import KINDS, Indexes, Scores
from footpad.planning.movement.hazards import Tick, where_owed
from footpad.planning.movement.risk import NEVER, RISK_SHIFT


class TickCosts:
    """`prices` are each member's; or else a single one, for the party's one check."""

    def __init__(
        self,
        tick: Tick,
        earlier: Mapping[int, Gaze],
        barred: Sequence[Indexes],
        prices: Sequence[Prices],
        each: bool,
    ) -> None:
        self._tick, self._earlier, self._prices, self._each = tick, earlier, prices, each
        self._graph = tick.graph
        self.barred = np.zeros(KINDS * tick.graph.size, dtype=np.bool_)
        """By a move's flat index: it is seen, heard or blocked."""
        for flat in (tick.hazards[0], *barred):
            self.barred[flat] = True

    @cached_property
    def _zones(self) -> tuple[NDArray[np.int8], NDArray[np.int8], Indexes]:
        """The zones before, and the zones and their checks now. All are [sentry, posture, cell]."""
        arrays = self._tick.cache.arrays
        gazes: list[Gaze | None] = [*self._tick.gazes] or [None]
        now = [arrays(gaze) for gaze in gazes]
        before = [arrays(gaze and self._earlier.get(gaze.sentry))[0] for gaze in gazes]
        return (
            np.array(before),
            np.array([zones for zones, _ in now]),
            np.array([checks for _, checks in now]),
        )

    @cached_property
    def worth_crouching(self) -> NDArray[np.bool_]:
        """By cell."""
        zones = self._zones[1]
        return np.asarray((zones[:, 0] != zones[:, 1]).any(axis=0) | (self._graph.walk_noise > 0))

    def risks(self, was: Indexes, before: Indexes, posture: Indexes, after: Indexes) -> Scores:
        """`was` and `posture` are by move, and the cells [move, member]. Checks at entrances are left out."""
        earlier, zones, checks = self._zones
        found, game, size = np.zeros(len(was), dtype=np.int64), self._tick.after.game, self._graph.size
        ends = posture[:, None] * size + after
        asking = checks.reshape(len(checks), -1)
        rows = np.flatnonzero(asking.max(axis=0).take(ends).any(axis=1))
        if not len(rows):
            return found
        ends, owed = ends[rows], where_owed(game.round_starts, frozenset(game.rules.stealth.triggers))[:, 0]
        then = earlier.reshape(len(checks), -1).take(was[rows, None] * size + before[rows], axis=1)
        now = zones.reshape(len(checks), -1).take(ends, axis=1)
        sentries, moves, members = np.nonzero(now)
        if not self._each:
            # The party's check falls to the first member in its most exposed zone.
            first = members == now[sentries, moves].argmax(axis=1)
            sentries, moves, members = sentries[first], moves[first], members[first]
        was_in = then[sentries, moves, members] if self._each else then[sentries, moves].max(axis=1)
        numbers = asking[sentries, ends[moves, members]] + posture[rows[moves]]
        due = owed[was_in, now[sentries, moves, members]] > 0
        for member, prices in enumerate(self._prices):
            own = due & (members == member) if self._each else due
            np.add.at(found, rows[moves[own]], prices.of(numbers[own]) >> RISK_SHIFT)
        return np.minimum(found, NEVER >> RISK_SHIFT) << RISK_SHIFT
