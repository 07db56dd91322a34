"""Where the sentries are at any moment, however far off.

Sentries that never meet each keep their own lap, so nobody has to play up to the moment.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from math import lcm
from random import Random
from uuid import uuid4

from footpad.planning.movement.rehearsal import Moment, signature_of
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.setup.level import Level
from footpad.sim.state.state import State
from footpad.space.cells import Cell, Direction, bits

_MOST_POSES = 40_000
"""Ticks times sentries, that a squad is watched for before its lap counts as unknown."""
_MOST_UNKNOWABLE = 1_500
"""The same, while some brain cannot say where in its patrol it is."""
_SPAN = 120
"""With no lap to go by, the sneak sets off within this many ticks."""

Outlook = tuple[int, Cell, Direction]
"""A sentry's number within its squad, where it is and how it faces."""


class Squad:
    """Sentries who may get in each other's way, on the level without the rest."""

    def __init__(self, level: Level, numbers: tuple[int, ...]) -> None:
        self.level, self.numbers = level, numbers
        self.on_route = level.is_on_routes
        """None of them goes by the clock, so a pose can be moved to any tick."""
        self.trodden = {beat.start.at for beat in level.survey.beats}
        self.poses = set[Outlook]()
        self.doors = 0
        """Those that they open."""
        self.rolls = False
        self._states: dict[int, State] = {}
        self.first, self.lap = 0, 0
        """The first tick that comes round again, and how soon; 0 if none was seen to."""
        self._rehearse()

    def _rehearse(self) -> None:
        moment, count = Moment.first(Game(self.level, intruder=False)), max(1, len(self.numbers))
        seen, unknowable = dict[Hashable, int](), 0
        while moment.tick * count < _MOST_POSES and unknowable < min(_MOST_UNKNOWABLE, _SPAN * count):
            state = moment.game.state
            self.trodden.update(sentry.at for sentry in state.sentries)
            self.poses.update((sentry.id, sentry.at, sentry.facing) for sentry in state.sentries)
            self.doors |= state.world.swinging
            for sentry in state.sentries if len(self.numbers) > 1 and self.on_route else ():
                self.trodden.update(sentry.brain.plan())  # A detour is chosen by who stands on it.
            if moment.used_dice or not state.ghost:
                self.rolls = True
                return
            signatures = tuple([signature_of(sentry, moment.tick) for sentry in state.sentries])
            if None in signatures or state.agenda or state.fight or moment.world.smoke:
                unknowable += count
            else:
                key = (moment.world, signatures) if self.on_route else moment.signature
                if (first := seen.setdefault(key, moment.tick)) < moment.tick:
                    self.first, self.lap = first, moment.tick - first
                    return
                self._states[moment.tick] = state
            moment = moment.next()

    @property
    def span(self) -> int:
        """How many different moments there are. With no lap, it is that of the routes as they are drawn."""
        if self.lap:
            return self.lap
        return _SPAN if self.rolls or not self.is_spanned else self._drawn_period

    @property
    def is_spanned(self) -> bool:
        """Whether `span` covers every way that they can be met, with no dice to it."""
        return bool(self.lap) or not (self.rolls or self.on_route or self._drawn_period > _SPAN)

    @property
    def _drawn_period(self) -> int:
        return Game(self.level, intruder=False).period

    def at(self, moment: int, seed: int = 0) -> State:
        """How they stand at a moment. Do not change it."""
        tick = self.first + (moment - self.first) % self.span
        if not self.rolls and tick in self._states:
            return self._states[tick]
        game = Game(self.level, seed, intruder=False)
        for _ in range(tick):
            game.step(Move("wait"))
        return game.state


class Squads:
    """The squads of a level, with all of its sentries or only some."""

    def __init__(self, level: Level) -> None:
        self.level, self.token = level, uuid4().hex
        self.everyone = tuple(range(1, len(level.sentries) + 1))
        self._levels = {(self.everyone, frozenset[int]()): level}
        self._squads: dict[tuple[int, ...], Squad] = {}
        self._splits: dict[tuple[int, ...], tuple[Squad, ...]] = {}

    @classmethod
    def of(cls, level: Level) -> "Squads":
        return level.survey.once("patrols", lambda: cls(level))

    def only(self, numbers: tuple[int, ...], unseeing: frozenset[int] = frozenset()) -> Level:
        """The level with just these sentries, numbered from 1. Some may be there only to walk."""
        if (key := (numbers, unseeing)) not in self._levels:
            chosen = {number: self.level.sentries[number - 1] for number in numbers}
            sentries = tuple(replace(each, range=0) if n in unseeing else each for n, each in chosen.items())
            self._levels[key] = replace(self.level, sentries=sentries)
        return self._levels[key]

    def squads(self, without: int | None = None) -> tuple[Squad, ...]:
        numbers = tuple(number for number in self.everyone if number != without)
        if numbers not in self._splits:
            self._splits[numbers] = self._split(numbers)
        return self._splits[numbers]

    def _squad(self, numbers: Iterable[int]) -> Squad:
        if (key := tuple(sorted(numbers))) not in self._squads:
            self._squads[key] = Squad(self.only(key), key)
        return self._squads[key]

    def _split(self, numbers: tuple[int, ...]) -> tuple[Squad, ...]:
        # A brain that leaves its route may go anywhere, and may share the map out with its colleagues.
        if not all(self.level.sentries[number - 1].brain.kind.follows_route for number in numbers):
            return (self._squad(numbers),)
        squads = [self._squad([number]) for number in numbers]
        while len(merged := self._merged(squads)) < len(squads):
            squads = merged
        return tuple(squads)

    def _merged(self, squads: list[Squad]) -> list[Squad]:
        rooms = {squad: self._room(squad) for squad in squads}
        joined = {squad: {squad} for squad in squads}
        for a, b in combinations(squads, 2):
            if not (rooms[a].isdisjoint(b.trodden) and rooms[b].isdisjoint(a.trodden)):
                both = joined[a] | joined[b]
                joined |= dict.fromkeys(both, both)
        numbers = {frozenset(n for squad in each for n in squad.numbers) for each in joined.values()}
        return [self._squad(each) for each in sorted(numbers, key=min)]

    def _room(self, squad: Squad) -> set[Cell]:
        """Where a colleague would be in its way, or would hold one of its doors."""
        cells = set(squad.trodden)
        for door in (self.level.space.doors[index] for index in bits(squad.doors)):
            cells |= door.cells
        return cells


def around(cells: Iterable[Cell], reach: int) -> set[Cell]:
    steps = range(-reach, reach + 1)
    return {(x + dx, y + dy) for x, y in cells for dx in steps for dy in steps}


def common_period(level: Level, squads: Sequence[Squad]) -> int:
    return lcm(level.rules.world.round, *(squad.span for squad in squads))


def random_moment(level: Level, squads: Sequence[Squad], seed: int) -> int:
    return Random(f"moment {seed}").randrange(common_period(level, squads))
