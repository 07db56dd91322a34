"""A brain's window on the world. Nothing here tells where an unseen player is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import TypeVar

from footpad.rules.core.creature import Creature
from footpad.sim.minds.beat import Beat
from footpad.space.cells import Cell, Direction
from footpad.space.space import Space

T = TypeVar("T")


class Senses(ABC):
    """What one sentry knows: itself, its orders, the map, and the colleagues in earshot."""

    __slots__ = ("number", "space")

    number: int
    space: Space

    @property
    @abstractmethod
    def at(self) -> Cell:
        """Its cell."""

    @property
    @abstractmethod
    def facing(self) -> Direction:
        """The way it looks."""

    @property
    @abstractmethod
    def tick(self) -> int:
        """The present tick."""

    @property
    @abstractmethod
    def creature(self) -> Creature:
        """What it is."""

    @property
    @abstractmethod
    def beat(self) -> Beat:
        """Its route from the level file, tick by tick."""

    @property
    @abstractmethod
    def sleeps(self) -> bool:
        """Whether the level has it asleep at its post."""

    @property
    def dogged(self) -> bool:
        """Under an alarm ladder: it has lately seen the intruder, and hears even quiet steps."""
        return False

    @property
    @abstractmethod
    def sight_range(self) -> float:
        """How far its cone reaches, in cells."""

    @property
    @abstractmethod
    def bells(self) -> tuple[Cell, ...]:
        """Where the alarm can be rung."""

    @property
    @abstractmethod
    def fleeing(self) -> bool:
        """The rules have put it to flight."""

    @property
    @abstractmethod
    def exposed(self) -> bool:
        """It was creeping up, and the player has noticed."""

    @property
    @abstractmethod
    def blocked(self) -> int:
        """For how many ticks running a colleague has been in its way."""

    @abstractmethod
    def roster(self) -> dict[int, Cell]:
        """The number and starting cell of each sentry with this kind of brain, itself included."""

    @abstractmethod
    def colleagues(self) -> list[Cell]:
        """Where the other sentries within three cells stand."""

    @abstractmethod
    def looked_at(self) -> list[Cell]:
        """The cells where it would now see or glimpse a standing figure, its own included."""

    @abstractmethod
    def attacks(self) -> dict[str, float]:
        """The takedowns and attacks open to it on a player in sight, each with its chance of going well."""

    @abstractmethod
    def is_takedown(self, action: str) -> bool:
        """Whether one of `attacks()` is a takedown, as opposed to an open attack."""

    @abstractmethod
    def random(self, below: int) -> int:
        """A seeded whole number from 0 up to, but not including, `below`."""

    @abstractmethod
    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work something out from the map once for the level, for every sentry and game. Do not alter it."""

    @abstractmethod
    def say(self, text: str) -> None:
        """Speak for the player's benefit. No sentry reacts."""

    @abstractmethod
    def shout(self, trouble: Cell) -> None:
        """Call everyone in earshot to a place. At most once a tick."""

    @abstractmethod
    def call(self, message: object) -> None:
        """Pass anything to the colleagues in earshot, as `Told`. Do not alter it afterwards."""
