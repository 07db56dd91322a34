"""A body on the map, with its own stance, hands, inventory and controller."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Self, TypeVar

from footpad.rules.core.situation import Mood, Stance
from footpad.sim.minds.brain import Brain
from footpad.sim.minds.percepts import Found
from footpad.sim.moves import Move
from footpad.sim.setup.cast import Item, Order, Pocket
from footpad.sim.state.agenda import Due
from footpad.space.cells import Cell, Direction

T = TypeVar("T")

FOREVER = 1 << 60
Controller = Literal["player", "brain"] | Order
"""Who chooses its moves. An ally goes by its standing order."""

_DISABLING = ("dead", "unconscious", "stunned", "held", "away")
_OFF_ITS_FEET = ("dead", "unconscious", "away")
_NO_BRAIN = Brain(Brain.Settings())


class Hands(NamedTuple):
    """The numbers of the sentries that an actor has hold of."""

    dragging: int | None = None
    hostage: int | None = None
    gripping: int | None = None

    @property
    def burdened(self) -> bool:
        return self.dragging is not None or self.hostage is not None


EMPTY_HANDS = Hands()


class Inventory(NamedTuple):
    stones: int = 0
    items: tuple[Item, ...] = ()
    disguised: bool = False
    pocket: Pocket | None = None
    """What a pickpocket would get."""
    loot: int = 0
    """Pieces that a member of a party carries."""


class Task(NamedTuple):
    """What is left of an actor's last move."""

    until: int = 0
    """The last tick that it takes up."""
    queued: Move | None = None
    """An attack that waits for the actor's turn in the round."""
    lying_low: tuple[Due, ...] | None = None
    """While it waits something out: what will come of that, unless it is disturbed."""
    peek: tuple[Cell, int] | None = None
    """The cell that it is looking from, with the doors taken as open."""
    readied: Move | None = None
    """A blow that waits for another member's."""


IDLE = Task()


def _bookkeeping(default: T) -> T:
    """A field that neither a rule nor a refusal reads as it stands. `Actor.facts` has all the others."""
    return field(default=default, metadata={"bookkeeping": True})


@dataclass(slots=True)
class Actor:
    """The player, an ally or a sentry. Every value in it is replaced, never changed, so copies share them."""

    id: int
    at: Cell
    facing: Direction
    controller: Controller
    stance: Stance = "walk"
    hands: Hands = EMPTY_HANDS
    inventory: Inventory = Inventory()  # noqa: RUF009 - a tuple
    wounds: int = 0
    spent: int = 0
    bleeding: bool = False
    conditions: dict[str, int] = field(default_factory=dict, metadata={"bookkeeping": True})
    """Each condition, with the tick at which it ends."""
    task: Task = _bookkeeping(IDLE)
    ready_at: int = _bookkeeping(0)
    """The first tick on which it may attack."""
    moved_at: int = _bookkeeping(-1)
    initiative: int | None = _bookkeeping(None)
    cornered: int = _bookkeeping(0)
    """Ticks for which hunters have surrounded it."""
    trail: tuple[Cell, ...] = _bookkeeping(())
    """A follower's way from its own cell to that of the one ahead."""
    unseen: bool = False
    """An ally whom sentries ignore."""

    @property
    def dead(self) -> bool:
        return "dead" in self.conditions

    @property
    def down(self) -> bool:
        """It is in nobody's way: it lies on the floor, or is `away`."""
        return bool(self.conditions) and not self.conditions.keys().isdisjoint(_OFF_ITS_FEET)

    @property
    def away(self) -> bool:
        """It is a sentry that the alarm has yet to bring."""
        return "away" in self.conditions

    @property
    def able(self) -> bool:
        """It can see, hear and act."""
        return not self.conditions or self.conditions.keys().isdisjoint(_DISABLING)

    @property
    def is_member(self) -> bool:
        """It is the player, or an ally that is a full character."""
        return self.controller != "brain" and not self.unseen

    def drop_disguise(self) -> None:
        self.inventory = self.inventory._replace(disguised=False)

    def facts(self, tick: int) -> Hashable:
        """A cache key for all that a rule or a refusal can know of it. A new field joins it by default."""
        return _FACTS[type(self)](self), self.facing, self.moved_at == tick, *self.conditions

    def own_facts(self) -> Hashable:
        """The same for one who acts. Its facing, and whether it has just moved, bear only on a target."""
        return _FACTS[type(self)](self), *self.conditions

    def copy(self) -> Self:
        # Calling the class with its own fields is several times faster than copy.copy.
        return type(self)(*_FIELDS[type(self)](self))


@dataclass(slots=True)
class SentryActor(Actor):
    mood: Mood = "calm"
    asleep: bool = False
    stashed: bool = False
    """Its body is hidden."""
    brain: Brain = _bookkeeping(_NO_BRAIN)
    exposed_until: int = _bookkeeping(-1)
    """If it sneaks: until this tick the party knows that it is there."""
    shouted_at: int = _bookkeeping(-1)
    tested_nerve: bool = _bookkeeping(False)
    known: frozenset[Found] = _bookkeeping(frozenset())
    drawn: int = _bookkeeping(0)
    """How many random numbers its brain has used."""
    wants: Cell | None = _bookkeeping(None)
    """The cell that a colleague kept it from, for `blocked` ticks now."""
    blocked: int = _bookkeeping(0)
    yields_until: int = _bookkeeping(-1)
    trails_until: int = _bookkeeping(-1)
    """Under an alarm ladder, it listens until this tick for whoever it has seen."""

    def copy(self) -> Self:
        twin = type(self)(*_FIELDS[type(self)](self))
        twin.brain = self.brain.copy()
        return twin


def _getters(wanted: Callable[[Any], bool]) -> dict[type, Callable[[Actor], tuple[Any, ...]]]:
    return {kind: attrgetter(*(f.name for f in fields(kind) if wanted(f))) for kind in (Actor, SentryActor)}


_FIELDS = _getters(lambda each: True)
_FACTS = _getters(lambda each: not each.metadata and each.name != "facing")
