"""The part of a game that changes. It is small, and copying it copies the game."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from footpad.dice.record import Roll
from footpad.rules.core.effects import Effect
from footpad.rules.core.situation import Mood
from footpad.sim.events import Acted, Ending, Stance
from footpad.sim.minds.brain import Brain
from footpad.sim.minds.percepts import Found
from footpad.sim.moves import Move
from footpad.sim.senses.eyes import Zone
from footpad.sim.setup.level import Item
from footpad.space.cells import Cell, Direction

PLAYER = 0
FOREVER = 1 << 60
OFF_MAP: Cell = (-10_000, -10_000)


class Watch(NamedTuple):
    """Where one sneak stands with one watcher, as of the last tick."""

    zone: Zone = None
    hidden: bool = False
    sneaked: bool = False


OUT_OF_MIND = Watch(hidden=True)


@dataclass(slots=True)
class Actor:
    """A creature on the map. Its `conditions` are replaced, never changed in place, so copies share them."""

    id: int
    at: Cell
    facing: Direction
    conditions: dict[str, int] = field(default_factory=dict)
    """Each condition, with the tick at which it ends."""
    wounds: int = 0
    spent: int = 0
    bleeding: bool = False
    ready_at: int = 0
    """The first tick on which it may attack."""
    moved_at: int = -1
    initiative: int | None = None

    @property
    def dead(self) -> bool:
        return "dead" in self.conditions

    @property
    def down(self) -> bool:
        """It lies on the floor, where others can step over it."""
        return "dead" in self.conditions or "unconscious" in self.conditions

    @property
    def able(self) -> bool:
        """It can see, hear and act."""
        return not self.conditions or self.conditions.keys().isdisjoint(_DISABLING)


_DISABLING = ("dead", "unconscious", "stunned", "held")
_NO_BRAIN = Brain(Brain.Settings())


@dataclass(slots=True)
class SentryActor(Actor):
    brain: Brain = _NO_BRAIN
    mood: Mood = "calm"
    asleep: bool = False
    watch: Watch = OUT_OF_MIND
    """The player, as this sentry's quarry."""
    watched: Watch = OUT_OF_MIND
    """This sentry, as the player's; kept only for brains that sneak."""
    exposed_until: int = -1
    """Until this tick the player knows that it is there."""
    checked_at: int = -1
    shouted_at: int = -1
    state: str | None = None
    spell: str | None = None
    """A state that stands in for `state` until `spell_until`."""
    spell_until: int = 0
    pocket: Literal["loot"] | Item | None = None
    stashed: bool = False
    tested_nerve: bool = False
    known: frozenset[Found] = frozenset()
    drawn: int = 0
    """How many random numbers its brain has used."""
    wants: Cell | None = None
    """The cell that a colleague kept it from, for `blocked` ticks now."""
    blocked: int = 0
    yields_until: int = -1


@dataclass(slots=True)
class AllyActor(Actor):
    order: Literal["follow", "hold"] = "follow"


class Due(NamedTuple):
    """The rest of an action that takes time."""

    tick: int
    actor: int
    target: int | None
    happening: Roll | Effect | Acted


@dataclass(slots=True)
class State:
    """Doors, lamps and loot are bitmasks over the level's lists."""

    player: Actor
    sentries: list[SentryActor]
    allies: list[AllyActor]
    standing: dict[Cell, int]
    """Who is on their feet in each cell."""
    doors: int
    stones: int
    items: tuple[Item, ...]
    disguised: bool
    present: bool = True
    """False while the sentries run with no intruder to find."""
    tick: int = 0
    drawn: int = 0
    result: Ending | Literal["playing"] = "playing"
    ghost: bool = True
    stance: Stance = "walk"
    ajar: int = 0
    """Doors that should be shut, and that the player left open."""
    swinging: int = 0
    """Doors that will shut behind a sentry."""
    doused: int = 0
    taken: int = 0
    pockets_owed: int = 0
    """Pieces of loot that sentries still carry."""
    smoke: frozenset[Cell] = frozenset()
    smoke_until: int = 0
    traces: bool = False
    """There may be something for a sentry to find."""
    busy_until: int = 0
    queued: Move | None = None
    """An attack that waits for the player's turn in the round."""
    peek: tuple[Cell, int] | None = None
    """The cell that the player is looking from, with the doors taken as open."""
    dragging: int | None = None
    hostage: int | None = None
    gripping: int | None = None
    lying_low: tuple[Due, ...] | None = None
    """While the player waits something out: what will come of it, unless they are disturbed."""
    agenda: tuple[Due, ...] = ()
    fight_began: int | None = None
    surprised: Literal["player", "sentries"] | None = None
    volley: bool = False
    struck: bool = False
    cornered: int = 0
    order: tuple[int, ...] | None = None
    """Sentries' numbers in initiative order, during a fight."""

    def copy(self) -> "State":
        twin = State(*_FIELDS[State](self))
        twin.player = _copy_body(self.player)
        twin.sentries = [_copy_body(body) for body in self.sentries]
        twin.allies = [_copy_body(body) for body in self.allies]
        twin.standing = self.standing.copy()
        for sentry in twin.sentries:
            sentry.brain = sentry.brain.copy()
        return twin


AnyBody = TypeVar("AnyBody", bound=Actor)
# Calling the class with its own fields is several times faster than copy.copy.
_FIELDS = {
    kind: attrgetter(*(f.name for f in fields(kind))) for kind in (State, Actor, SentryActor, AllyActor)
}


def _copy_body(body: AnyBody) -> AnyBody:
    return type(body)(*_FIELDS[type(body)](body))
