"""The part of a game that changes. It is small, and copying it copies the game."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from footpad.rules.core.memory import Memory
from footpad.sim.events import Ending
from footpad.sim.senses.exposure import Zone
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.agenda import Due
from footpad.sim.state.roster import Roster
from footpad.space.cells import Cell, distance

Team = Literal["party", "sentries"]


class Alarm(NamedTuple):
    """How far up its ladder the level is."""

    rung: int = 0
    ticks_left: int = 0
    """Until time raises it; 0 if that will not happen."""
    counted: frozenset[tuple[str, int]] = frozenset()
    """The bodies and the loot that have raised it."""


class World(NamedTuple):
    """The things on the map. Doors, lamps and loot are bit masks over the level's lists."""

    doors: int
    """Those that are open."""
    pocketed: int = 0
    """Pieces of loot that sentries still carry, or that lie with a fallen member."""
    ajar: int = 0
    """Doors that should be shut, and that the party left open."""
    swinging: int = 0
    """Doors that will shut behind a sentry."""
    doused: int = 0
    taken: int = 0
    smoke: frozenset[Cell] = frozenset()
    smoke_until: int = 0
    locked: int = 0
    """Doors whose locks are whole, and whose keys the party lacks."""
    strained: tuple[int, ...] = ()
    """A locked door's number, once for each tick that has been spent on forcing it."""
    alarm: Alarm = Alarm()


class Watch(NamedTuple):
    """Where one subject stands with one watcher, as of the last tick."""

    zone: Zone = None
    hidden: bool = False
    """Since it was last in the cone, the subject has stood in darkness, foliage or cover."""
    sneaked: bool = False
    """It passed a check on this approach."""


OUT_OF_MIND = Watch(hidden=True)


class Combat(NamedTuple):
    """A fight in progress."""

    began: int
    surprised: Team | None = None
    volley: bool = False
    """The allies have yet to take their shots of the surprise round."""
    struck: bool = False
    """The player has struck in it."""
    order: tuple[int, ...] = ()
    """Sentries' numbers, by initiative."""


@dataclass(slots=True)
class State:
    world: World
    actors: Roster
    watches: dict[tuple[int, int], Watch]
    """By watcher and subject. A pair that is out of mind is left out."""
    fight: Combat | None = None
    memory: Memory = Memory()  # noqa: RUF009 - a frozenset
    agenda: tuple[Due, ...] = ()
    tick: int = 0
    drawn: int = 0
    """How many seeded dice have been rolled."""
    result: Ending | Literal["playing"] = "playing"
    ghost: bool = True
    traces: bool = False
    """There may be something for a sentry to find, or a condition to count down."""
    quiet: bool = True
    """Nobody has been spotted, no bell has rung and no fight has begun."""

    @property
    def player(self) -> Actor:
        return self.actors.player

    @property
    def sentries(self) -> list[SentryActor]:
        return self.actors.sentries

    @property
    def allies(self) -> list[Actor]:
        return self.actors.allies

    @property
    def present(self) -> bool:
        """False while the sentries patrol with no intruder to find."""
        return bool(self.actors.subjects)

    def watch(self, watcher: Actor, subject: Actor) -> Watch:
        return self.watches.get((watcher.id, subject.id), OUT_OF_MIND)

    def set_watch(self, watcher: Actor, subject: Actor, watch: Watch) -> None:
        if watch == OUT_OF_MIND:
            self.watches.pop((watcher.id, subject.id), None)
        else:
            self.watches[watcher.id, subject.id] = watch

    def in_plain_sight(self, watcher: Actor) -> Actor | None:
        """The nearest subject that the watcher had in plain sight on the last tick."""
        found = None
        for subject in self.actors.subjects:
            if self.watches.get((watcher.id, subject.id), OUT_OF_MIND).zone == "plain" and (
                found is None or distance(watcher.at, subject.at) < distance(watcher.at, found.at)
            ):
                found = subject
        return found

    @property
    def all_drawn(self) -> int:
        """How many seeded dice have been drawn so far, the brains' included."""
        return self.drawn + sum(sentry.drawn for sentry in self.sentries)

    def copy(self) -> "State":
        return State(
            self.world,
            self.actors.copy(),
            self.watches.copy(),
            self.fight,
            self.memory,
            self.agenda,
            self.tick,
            self.drawn,
            self.result,
            self.ghost,
            self.traces,
            self.quiet,
        )
