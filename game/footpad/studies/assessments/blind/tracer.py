"""What each squad asks of the blind sneak, for each moment of its own lap.

While nobody is disturbed, squads do not sway each other, but for three things. A lantern or an opened door
may change what another squad sees, so that squad is traced in their company. And a squad may change the
sneak's pace, by holding a door open or minding the loot. Those are the *lead*, and are in every walk.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import cache, reduce
from math import lcm
from operator import or_
from typing import NamedTuple

from footpad.sim.setup.level import Level
from footpad.studies.assessments.blind.path import BlindPath
from footpad.studies.assessments.blind.periods import mean_of_product, shortest_repeat
from footpad.studies.assessments.blind.reach import Reach, Touch, lanterns_of
from footpad.studies.assessments.blind.sway import Sway
from footpad.studies.assessments.blind.traces import (
    LAST,
    Hazard,
    NotSeparable,
    Stride,
    Test,
    Trace,
    Walk,
    is_open,
)
from footpad.studies.assessments.blind.walker import Slip, Walker
from footpad.studies.assessments.setting_off import set_off
from footpad.studies.assessments.squads import Squad, Squads

Table = Sequence[Trace]
"""A trace for each moment. It repeats."""

_MOST_WORK = 120_000
"""Moves played in all, each counted once more for every few actors in its game."""
_LONGEST_TABLE = 200_000
_ACTORS_PER_MOVE = 4
_GLANCES_PER_MOVE = 10
_SET_UP = 4
_ROAMING = 2
"""A sentry that finds its own way takes longer over a tick."""


class _Course(NamedTuple):
    """The party's walk with only the lead about, from one of its moments."""

    moment: int
    strides: list[Stride]


class _OffPace(Exception):
    def __init__(self, squads: Sequence[Squad]) -> None:
        self.squads = squads


class Tracer:
    def __init__(self, level: Level, path: BlindPath, watch: Callable[[], None] = lambda: None) -> None:
        self._level, self._path, self._watch, self._patrols = level, path, watch, Squads.of(level)
        self._round = level.rules.world.round
        self._steals = bool(level.loot) and any(action.aim == "loot" for action in level.rules.actions)
        self._lanterns = tuple(lamp for squad in self._patrols.squads() for lamp in lanterns_of(squad))
        self._sway = cache(lambda squad, other: Sway(self._reach(squad), other))
        self._reaches: dict[Squad, Reach] = {}
        self._courses: dict[Hashable, list[_Course]] = {}
        self._tables: dict[Hashable, Table] = {}
        self._horizons: dict[Hashable, int] = {}
        self._pace_setters: set[int] = set()
        self._numbers: dict[Test, int] = {}
        self.tests: list[Test] = []
        self.work, self._allowed = 0, _MOST_WORK

    def allow(self, work: int) -> None:
        """From now on, give up after this much more."""
        self._allowed = self.work + work

    def tables(self, without: int | None = None, doused: int = 0) -> list[Table]:
        """With a sentry left out, or the lamps of a mask unlit. Raises NotSeparable."""
        squads = self._patrols.squads(without)
        if not all(squad.is_spanned for squad in squads):
            raise NotSeparable
        while True:
            lead = tuple(squad for squad in squads if not self._pace_setters.isdisjoint(squad.numbers))
            try:
                tables = self._in_turn(squads, lead, doused)
            except _OffPace as off:
                if set(off.squads) <= set(lead):
                    raise NotSeparable from None
                self._pace_setters.update(number for squad in off.squads for number in squad.numbers)
            else:
                return [*tables, *self._dead_ends(without, lead)]

    def _in_turn(self, squads: Sequence[Squad], lead: tuple[Squad, ...], doused: int) -> list[Table]:
        """As the sneak comes to them. Past a tick that no moment lets it reach, there is nothing to trace."""
        if squads and not squads[0].on_route:
            return [self._whole_table(squads[0], doused)]
        strides = max((course.strides for course in self._courses_of(lead, doused)), key=len)

        def met(squad: Squad) -> int:
            return next((n for n, each in enumerate(strides) if self._reach(squad).feels(each.touch)), LAST)

        tables, open_at, horizon = list[Table](), [], LAST
        for squad in sorted(squads, key=met):
            if any(table := self._table(squad, squads, lead, doused, horizon)):
                tables.append(table)
                open_at.append(openings(table))
                if horizon == LAST and not mean_of_product(open_at):
                    horizon = max(trace[-1].tick for each in tables for trace in each if not is_open(trace))
        return tables

    def _dead_ends(self, without: int | None, lead: tuple[Squad, ...]) -> list[Table]:
        """What stops a walk that nobody notices: loot in a pocket, or a path that the party cannot follow."""
        end, last = self._path.cells[-1], len(self._path.cells) - 1
        carriers = (n for n, each in enumerate(self._level.sentries, 1) if each.pocket == "loot")
        slips = [Slip(number, None, "pocket", end, last) for number in carriers if number != without]
        if not lead and (stride := self._courses_of(())[0].strides[-1]).pace is None:
            slips.append(Slip(None, 0, "action", stride.before.player.at, stride.walker.step))
        return [[(Hazard(LAST, LAST, slip.sentry or 0, None, slip),)] for slip in slips[:1]]

    def _reach(self, squad: Squad) -> Reach:
        if squad not in self._reaches:
            self._reaches[squad] = Reach(squad, self._lanterns)
        return self._reaches[squad]

    def _walk(
        self,
        moments: Mapping[Squad, int],
        clock: int,
        doused: int,
        stride: Stride | None = None,
        onlookers: frozenset[int] = frozenset(),
    ) -> Walk:
        ticks, so_far = (stride.ticks, stride.before) if stride and stride.ticks else (0, None)
        moments = {squad: moment + ticks for squad, moment in moments.items()}
        game = set_off(
            self._patrols,
            moments,
            clock % self._round + ticks,
            doused=doused,
            so_far=so_far,
            unseeing=onlookers,
        )
        game.state.world = game.state.world._replace(pocketed=0)  # That is a dead end of its own.
        numbers = sorted(number for squad in moments for number in squad.numbers)
        walker = copy(stride.walker) if stride and so_far else Walker(self._path)
        self._spend(_SET_UP + max((0 if s.lap else at % s.span for s, at in moments.items()), default=0))
        return Walk(game, walker, [0, *numbers, *self._level.survey.members[1:]], ticks)

    def _spend(self, moves: int, walk: Walk | None = None) -> None:
        self.work += moves * (1 + len(walk.game.state.actors.everyone) // _ACTORS_PER_MOVE if walk else 1)
        if self.work > self._allowed:
            raise NotSeparable
        self._watch()

    def _courses_of(self, lead: tuple[Squad, ...], doused: int = 0) -> list[_Course]:
        """One for each moment of the lead. Moments that set the same pace share theirs."""
        doused &= _mask(self._reach(squad).lamps for squad in lead)
        if (key := (*lead, doused)) not in self._courses:
            period = lcm(*(squad.span for squad in lead))
            if period * _SET_UP > self._allowed:
                raise NotSeparable
            paces, kept = [], dict[str, _Course]()
            for moment in range(period):
                course = self._course(lead, moment, doused)
                paces.append("".join(f"{each.pace};" for each in course.strides if each.pace))
                kept.setdefault(paces[-1], course)
            # A walk that is noticed halfway needs no course of its own, if another goes the same way so far.
            longest = sorted(kept, key=len, reverse=True)
            stand_in = {pace: next(kept[each] for each in longest if each.startswith(pace)) for pace in kept}
            self._courses[key] = [stand_in[pace] for pace in paces]
        return self._courses[key]

    def _course(self, lead: tuple[Squad, ...], moment: int, doused: int) -> _Course:
        walk, strides = self._walk(dict.fromkeys(lead, moment), moment, doused), []
        while not walk.is_over:
            ticks, before, walker = walk.ticks, walk.game.state.copy(), copy(walk.walker)
            events, pace = walk.stride()
            strides.append(Stride(ticks, walk.ticks, before, walker, Touch.of(before, events), pace))
        self._spend(2 * len(strides), walk)
        return _Course(moment, strides)

    def _table(
        self, squad: Squad, squads: Sequence[Squad], lead: tuple[Squad, ...], doused: int, horizon: int
    ) -> Table:
        reach, courses = self._reach(squad), self._courses_of(lead, doused)
        distinct = {course.moment: course for course in courses}.values()
        felt = [
            s.touch
            for course in distinct
            for s in course.strides
            if s.ticks < horizon and reach.feels(s.touch)
        ]
        if not (felt or squad in lead):
            return [()]
        walk = Touch.joined(felt)
        company = [other for other in squads if other is squad or self._sway(squad, other).is_felt(walk)]
        doused &= _mask(self._reach(each).lamps for each in (*company, *lead))
        key = squad, tuple(company), lead, doused
        if key not in self._tables or self._horizons[key] < horizon:
            self._tables[key] = self._trace_all(squad, company, lead, courses, doused, horizon)
            self._horizons[key] = horizon
        return self._tables[key]

    def _trace_all(
        self,
        squad: Squad,
        company: list[Squad],
        lead: tuple[Squad, ...],
        courses: list[_Course],
        doused: int,
        horizon: int,
    ) -> Table:
        # Where the lead sways this squad, its pace is not all that matters of it.
        joined = not set(company).isdisjoint(lead)
        company = [*dict.fromkeys([*company, *lead])] if joined else company
        lap = lcm(*(each.span for each in company))
        distinct = {course.moment: course for course in courses}
        windows = {
            moment: [each for each in self._window(squad, course, lap, joined) if each.ticks < horizon]
            for moment, course in distinct.items()
        }
        if not any(windows.values()):
            return [()]
        if (period := lcm(lap, len(courses), self._round)) > _LONGEST_TABLE:
            raise NotSeparable
        sways = [self._sway(squad, each) for each in company if each is not squad]
        onlookers = frozenset(n for sway in sways if sway.other not in lead for n in sway.other.numbers)

        @cache
        def ticks(sway: Sway, course: int, moment: int) -> list[tuple[int, int]]:
            self._spend(len(windows[course]) // _GLANCES_PER_MOVE)
            return sway.ticks(windows[course], moment)

        @cache
        def signs(sway: Sway, course: int, own: int, theirs: int) -> Hashable:
            return theirs if joined or self._steals else sway.signs(ticks(sway, course, own), theirs)

        table, known = list[Trace](), dict[Hashable, dict[int | None, Trace]]()
        self._spend(period // _GLANCES_PER_MOVE)
        for moment in range(period):
            course, clock, own = (
                courses[moment % len(courses)].moment,
                moment % self._round,
                moment % squad.span,
            )
            key = course, own, *[signs(sway, course, own, moment % sway.other.span) for sway in sways]
            traces = known.setdefault(key, {})
            if (trace := traces.get(None, traces.get(clock))) is None:
                moments = dict.fromkeys(lead, course) | dict.fromkeys(company, moment)
                walk = (
                    self._walk(moments, clock, doused, windows[course][0], onlookers)
                    if windows[course]
                    else None
                )
                trace = self._follow(walk, windows[course], squad, moments, lead) if walk else ()
                # The round only says when dice are rolled again, so it has no bearing on a walk with none.
                if not (walk and walk.slip and walk.slip.sentry in onlookers):
                    traces[clock if any(each.test is not None for each in trace) else None] = trace
            table.append(trace)
        return table

    def _window(self, squad: Squad, course: _Course, lap: int, joined: bool) -> list[Stride]:
        """The moves from the first that the squad could feel, to a lap after the last if clues are left."""
        strides, reach = course.strides, self._reach(squad)
        felt = [n for n, stride in enumerate(strides) if reach.feels(stride.touch)]
        if self._steals or joined:
            return strides if felt or joined else []  # A theft goes by how the thief came there.
        if not felt:
            return []
        after = strides[min(felt[-1] + 1, len(strides) - 1)]
        until = after.until + lap * bool(reach.clues(after.before.world, after.touch))
        return [stride for stride in strides[felt[0] :] if stride.ticks <= until]

    def _follow(
        self, walk: Walk, window: list[Stride], squad: Squad, cast: Iterable[Squad], lead: tuple[Squad, ...]
    ) -> Trace:
        moves = 0
        for stride in window:
            if walk.is_over:
                break
            moves, pace = moves + 1, walk.stride()[1]
            if pace and pace != stride.pace and stride.pace:
                raise _OffPace(list(cast))
        self._spend(moves, walk)
        return self._hazards(walk, {*squad.numbers, *([None] if squad in lead[:1] else [])})

    def _whole_table(self, squad: Squad, doused: int) -> Table:
        """For sentries who may go anywhere: the whole walk, from every moment."""
        if (key := (squad, doused)) not in self._tables:
            table = []
            for moment in range(lcm(squad.span, self._round)):
                walk = self._walk({squad: moment}, moment, doused)
                while not walk.is_over:
                    walk.stride()
                self._spend(_ROAMING * walk.ticks, walk)
                table.append(self._hazards(walk, {*squad.numbers, None}))
            self._tables[key] = table
        return self._tables[key]

    def _hazards(self, walk: Walk, own: set[int | None]) -> Trace:
        """Those that are down to these sentries. The rest are in their own squads' traces."""
        hazards = []
        for tick, turn, test, slip in walk.tests:
            if test.sentry in own:
                if (number := self._numbers.setdefault(test, len(self.tests))) == len(self.tests):
                    self.tests.append(test)
                hazards.append(Hazard(tick, turn, test.sentry or 0, number, slip))
        if walk.slip and walk.slip.sentry in own:
            hazards.append(Hazard(walk.ticks, LAST, walk.slip.sentry or 0, None, walk.slip))
        return tuple(hazards)


def openings(table: Table) -> Sequence[Fraction]:
    """1 for each moment at which good rolls would get the sneak by, and 0 for the rest."""
    return shortest_repeat([Fraction(is_open(trace)) for trace in table])


def _mask(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)
