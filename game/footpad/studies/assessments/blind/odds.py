"""Puts the squads' traces together: the exact chance of a ghost run, and where the rest is lost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from math import gcd, lcm
from random import Random

import numpy as np
from numpy.typing import NDArray

from footpad.rules.core.creature import Creature
from footpad.sim.setup.level import Level
from footpad.studies.assessments.blind.ledger import BLANK, LOST, ROUND, Ledger
from footpad.studies.assessments.blind.periods import mean_of_product, shortest_repeat
from footpad.studies.assessments.blind.tracer import Table, openings
from footpad.studies.assessments.blind.traces import LAST, Hazard, NotSeparable, Test, Trace, is_open
from footpad.studies.assessments.blind.walker import Slip

_MOMENTS = 1_000
"""The blame is shared out over this many moments, or over all if there are no more."""
_WIDEST = 3_000_000
_MOST_WORK = 60_000_000
_SKIP, _WALL = ROUND - 1, ROUND - 2
"""In place of a test: nothing happens, or the sneak is sure to be noticed."""
_NO_SLIP = Slip(None, None, "action", (0, 0), 0)

Numbers = NDArray[np.int64]
Turn = tuple[int, int, int]
"""A hazard's tick, turn and sentry."""


class BlindOdds:
    """Its answers may raise NotSeparable."""

    def __init__(
        self,
        level: Level,
        tables: Sequence[Table],
        tests: Sequence[Test],
        without: int | None = None,
        recast: Mapping[Creature, Creature] | None = None,
    ) -> None:
        self._tables = [shortest_repeat(table) for table in tables]
        hazards = {hazard for table in self._tables for trace in set(table) for hazard in trace}
        rolls = [hazard for hazard in hazards if hazard.test is not None]
        self._ledger = Ledger(level, tests, {h.test for h in rolls if h.test is not None}, without, recast)
        if level.rules.keeps_rounds and rolls:
            self._tables.append(_rounds(level.rules.world.round, max(hazard.tick for hazard in rolls)))

    @cached_property
    def ghost(self) -> Fraction:
        # A walk that is sure to be noticed needs no dice, and may leave no moment at all.
        if not mean_of_product([openings(table) for table in self._tables]):
            return Fraction(0)
        if not self._ledger.is_shared:
            alone = [{trace: self._chance(trace) for trace in set(table)} for table in self._tables]
            if not self._ledger.is_shared:
                pairs = zip(alone, self._tables, strict=True)
                return mean_of_product([shortest_repeat([own[t] for t in table]) for own, table in pairs])
        return self._in_order()

    def slips(self, moments: int = _MOMENTS) -> dict[Slip, float]:
        """The chance that each is the first."""
        period, ledger, found = lcm(*map(len, self._tables)), self._ledger, dict[Slip, float]()
        draw = Random("blame")
        starts = range(period) if period <= moments else [draw.randrange(period) for _ in range(moments)]
        walks = Counter(tuple(table[start % len(table)] for table in self._tables) for start in starts)
        for traces, count in walks.items():
            for hazard, before, after in self._steps(hazard for trace in traces for hazard in trace):
                if lost := float(ledger.chance(before) - ledger.chance(after)) * count / len(starts):
                    culprits = {} if hazard.test is None else ledger.culprits(before, hazard.test)
                    for who, share in culprits.items() or [(hazard.slip.who, 1.0)]:
                        slip = hazard.slip._replace(who=who)
                        found[slip] = found.get(slip, 0) + lost * share
        return found

    def _chance(self, trace: Trace) -> Fraction:
        return self._ledger.chance(next((after for *_, after in reversed([*self._steps(trace)])), BLANK))

    def _steps(self, hazards: Iterable[Hazard]) -> Iterator[tuple[Hazard, int, int]]:
        """Each hazard in turn, with the prospects before and after it."""
        ordered, ledger, prospect, tick = sorted(hazards, key=_turn), self._ledger, BLANK, 0
        last = {hazard.sentry: hazard for hazard in ordered}
        for hazard in ordered:
            before = prospect if hazard.test is None else ledger.aged(prospect, hazard.tick - tick)
            prospect, tick = ledger.after(before, hazard.test), hazard.tick
            yield hazard, before, prospect
            if prospect == LOST:
                return
            if hazard.sentry and last[hazard.sentry] is hazard:
                prospect = ledger.forget(prospect, frozenset([hazard.sentry]))

    def _in_order(self) -> Fraction:
        """For rules that carry something from one sentry to the next: every moment at once, turn by turn.

        Moments are told apart only by the remainder that matters both to what is past and to what is to come.
        """
        ledger, prospects, tick = self._ledger, np.array([BLANK]), 0
        steps = sorted((step for table in self._tables for step in _columns(table)), key=lambda s: s[0])
        walls = [openings(table) for table in self._tables if not any(map(_has_rolls, table))]
        last = {turn[2]: place for place, (turn, _) in enumerate(steps)}
        to_come = [lcm(*map(len, walls))]
        for _, column in reversed(steps):
            to_come.append(lcm(to_come[-1], len(column)))
        to_come.pop()
        work = 0
        for place, ((now, _, sentry), column) in enumerate(steps):
            work += (length := lcm(len(prospects), len(column)))
            if length > _WIDEST or work > _MOST_WORK:
                raise NotSeparable
            tests, kinds = np.unique(column, return_inverse=True)
            pairs = np.resize(prospects, length) * len(tests) + np.resize(kinds, length)
            onward = np.zeros(pairs.max() + 1, dtype=np.int64)
            for pair in np.flatnonzero(np.bincount(pairs)).tolist():
                prospect, test = ledger.aged(pair // len(tests), now - tick), tests.item(pair % len(tests))
                prospect = (
                    prospect if test == _SKIP else ledger.after(prospect, None if test == _WALL else test)
                )
                done = sentry and last[sentry] == place
                onward[pair] = ledger.forget(prospect, frozenset([sentry])) if done else prospect
            prospects, tick = self._averaged(onward[pairs], gcd(length, to_come.pop())), now
        return mean_of_product([[ledger.chance(each) for each in prospects.tolist()], *walls])

    def _averaged(self, prospects: Numbers, length: int) -> Numbers:
        """For each remainder by `length`, the mean of the prospects that have it."""
        if length == len(prospects):
            return prospects
        rows = np.sort(prospects.reshape(-1, length).T, axis=1)
        means = cache(lambda row: self._ledger.mean(Counter(np.frombuffer(row, dtype=np.int64).tolist())))
        return np.array([means(row.tobytes()) for row in rows])


def _turn(hazard: Hazard) -> Turn:
    return hazard.tick, hazard.turn, hazard.sentry


def _has_rolls(trace: Trace) -> bool:
    return bool(trace) and is_open(trace)


def _columns(table: Table) -> Iterator[tuple[Turn, Sequence[int]]]:
    """For each turn on which the squad may ask for a roll, the test at each moment."""
    tests = [{_turn(each): each.test for each in trace} if is_open(trace) else None for trace in table]
    for place, turn in enumerate(sorted({turn for each in tests for turn in each or ()})):
        shut = _SKIP if place else _WALL
        column = [shut if each is None else each.get(turn, _SKIP) for each in tests]
        yield turn, shortest_repeat([_WALL if test is None else test for test in column])


def _rounds(length: int, last: int) -> Table:
    """A round begins after all else on the last tick of the one before."""
    return [
        tuple(Hazard(tick, LAST + 1, 0, ROUND, _NO_SLIP) for tick in range(-moment % length, last, length))
        for moment in range(length)
    ]
