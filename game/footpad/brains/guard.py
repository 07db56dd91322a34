"""The ordinary guard: it keeps to its route, and searches where it last knew the intruder to be."""

from collections.abc import Hashable
from itertools import pairwise
from typing import NamedTuple

from footpad.brains.conduct import Conduct
from footpad.sim.minds.beat import Beat
from footpad.sim.minds.intents import Intent, Sleep, Stand, Step
from footpad.sim.minds.senses import Senses
from footpad.sim.turns.sentries import PATIENCE
from footpad.space.cells import Cell

_POKE_RANGE = 4
_PLAN_AHEAD = 12


class _Pace(NamedTuple):
    start: Cell
    intent: Intent
    following: int


class Guard(Conduct):
    """The base of the shipped brains. Override `patrol`, or `begin_search` and `search`, to make another."""

    _paces: tuple[_Pace, ...] = ()
    _pace = 0
    _beat: Beat | None = None
    _spot: Cell = (0, 0)
    _linger_until: int | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.follows_route = cls.patrol is Guard.patrol and cls.act is Guard.act

    def patrol(self, senses: Senses) -> Intent:
        """Walk the route. After a detour, take it up where it was left."""
        start, intent, following = (self._paces or self._learn_route(senses))[self._pace]
        if senses.at != start:
            return self.walk_to(senses, start) or Stand()
        self._pace, self._way = following, ()
        return intent

    def _learn_route(self, senses: Senses) -> tuple[_Pace, ...]:
        beat, sleeps = senses.beat, senses.sleeps  # The level keeps its beats, so an id names one.
        self._paces = senses.once(("paces", id(beat), sleeps), lambda: _paces(beat, sleeps))
        if beat != self._beat:
            self._beat, self._pace = beat, 0
        return self._paces

    def take_new_route(self) -> None:
        self._paces = ()

    def begin_search(self, senses: Senses) -> None:
        self._spot, self._linger_until = self.lead, None

    def search(self, senses: Senses) -> Intent:
        """Go to the last known position, then poke about near it."""
        if self._linger_until is None:
            far = len(self.plan()) > _POKE_RANGE
            step = self.walk_to(senses, self._spot, run=far and self.hurrying(senses))
            if step and senses.blocked <= PATIENCE:
                return step
            self._linger_until = senses.tick + self.settings.look_ticks // 2
        if senses.tick >= self._linger_until:
            nearby = list(senses.space.view(self.lead, _POKE_RANGE, -1)) or [self.lead]
            self._spot, self._linger_until = nearby[senses.random(len(nearby))], None
        return self.look_about(senses)

    def phase(self, tick: int) -> Hashable | None:
        return (self._pace, self._way, self._place) if self.follows_route and self.mode == "Patrol" else None

    def plan(self) -> tuple[Cell, ...]:
        if self._way or not self._paces or not self.mode.startswith("Patrol"):
            return super().plan()
        ahead = range(self._pace + 1, self._pace + 1 + _PLAN_AHEAD)
        return tuple(dict.fromkeys(self._paces[n % len(self._paces)].start for n in ahead))


class OnRoute(Guard):
    """Patrol: keeps to the post or route in the level file."""

    name = "route"
    patrol = Guard.patrol


class LastKnown(Guard):
    """Search: goes to where the intruder was last known to be, and pokes about near it."""

    name = "last-known"
    search = Guard.search


def _paces(beat: Beat, sleeps: bool) -> tuple[_Pace, ...]:
    poses = (beat.poses[-1], *beat.poses)
    stay = Sleep() if sleeps and beat.is_post else None
    return tuple(
        _Pace(a.at, Step(b.facing) if a.at != b.at else stay or Stand(b.facing), (n + 1) % len(beat.poses))
        for n, (a, b) in enumerate(pairwise(poses))
    )
