"""What one tick costs a column, for many moves at once."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.checks import NO_CHECK, Prices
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

    def risks(
        self, was: Indexes, before: Indexes, posture: Indexes, kinds: Indexes, after: Indexes
    ) -> Scores:
        """`was` and `posture` are by move, and the rest [move, member]."""
        found = np.zeros(len(was), dtype=np.int64)
        checked = (self._zones[2] != NO_CHECK).any(axis=0)
        rows = np.flatnonzero(checked[posture[:, None], after].any(axis=1))
        if len(rows) and self._each:
            found[rows] = self._own_risks(was[rows], kinds[rows] * self._graph.size + after[rows])
        elif len(rows):
            found[rows] = self._shared_risks(was[rows], before[rows], posture[rows], after[rows])
        return np.minimum(found, NEVER >> RISK_SHIFT) << RISK_SHIFT

    def _own_risks(self, was: Indexes, flat: Indexes) -> Scores:
        found = np.zeros(len(was), dtype=np.int64)
        for part in self._tick.hazards[1]:
            places = np.full(len(self.barred), -1, dtype=np.int32)
            places[part.charged] = np.arange(len(part.charged))
            charged = places[flat]
            for member, prices in enumerate(self._prices):
                rows = np.flatnonzero(charged[:, member] >= 0)
                found[rows] += prices.of(part.checks[was[rows], charged[rows, member]]) >> RISK_SHIFT
        return found

    def _shared_risks(self, was: Indexes, before: Indexes, posture: Indexes, after: Indexes) -> Scores:
        earlier, zones, checks = self._zones
        game = self._tick.after.game
        now = zones[:, posture[:, None], after]
        owed = where_owed(game.round_starts, frozenset(game.rules.stealth.triggers))
        due = owed[earlier[:, was[:, None], before].max(axis=2), 0, now.max(axis=2)]
        sentries, rows = due.nonzero()
        exposed = after[rows, now[sentries, rows].argmax(axis=1)]
        found = np.zeros(len(was), dtype=np.int64)
        numbers = checks[sentries, posture[rows], exposed] + posture[rows]
        np.add.at(found, rows, self._prices[0].of(numbers) >> RISK_SHIFT)
        return found
