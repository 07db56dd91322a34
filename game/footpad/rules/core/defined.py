"""What the rest of Footpad may ask of a resolver that a ruleset file defines."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

from footpad.dice.dice import Dice
from footpad.rules.core.creature import Creature
from footpad.rules.core.effects import Keeper, SetState, Value
from footpad.rules.core.memory import Minds, Notes
from footpad.rules.core.resolver import Resolver


class Gauge(NamedTuple):
    """One remembered value, as the window shows it."""

    label: str
    value: Value
    size: int | None
    """Set for a clock."""

    @property
    def reading(self) -> str:
        if isinstance(self.value, bool):
            return "yes" if self.value else "no"
        return f"{self.value}/{self.size}" if self.size else str(self.value)

    @property
    def text(self) -> str:
        if isinstance(self.value, bool):
            return self.label if self.value else f"not {self.label}"
        return f"{self.label} {self.reading}".strip()


class Stat(NamedTuple):
    value: object
    about: str
    estimated: bool
    """A formula worked it out from the creature's other numbers."""


class Defined(Resolver):
    """These are kept out of `Resolver`, where they could clash with a plug-in's parameters."""

    @property
    @abstractmethod
    def table(self) -> dict[str, Any]:
        """What stands under `[define.NAME]`."""

    @property
    @abstractmethod
    def reads_everyone(self) -> bool:
        """Whether a check or an action needs `Recollection.everyone`."""

    @property
    @abstractmethod
    def minds_exposure(self) -> bool:
        """Whether it has a `given_away` worth calling."""

    @property
    @abstractmethod
    def only_judges(self) -> bool:
        """Whether its checks, and its actions on no creature, can do no more than alert and remember."""

    @property
    @abstractmethod
    def remembers(self) -> bool:
        """Whether any of its scripts may write to memory."""

    @abstractmethod
    def given_away(self, minds: Minds, cause: str, dice: Dice) -> tuple[SetState, ...]:
        """Changes to memory once the first of the party has attacked, been heard or been seen."""

    @abstractmethod
    def uses(self, name: str) -> bool:
        """Whether any of its scripts names this key of a situation."""

    @abstractmethod
    def sections(self, creature: Creature) -> tuple[str, ...]:
        """Those that it may read of this creature."""

    @abstractmethod
    def stats(self, creature: Creature) -> dict[str, Stat]:
        """The numbers that it reads from `[house]`, as this creature has them."""

    @abstractmethod
    def starts(self) -> Mapping[str, Mapping[str, Value]]:
        """For each keeper of memory, the starting values."""

    @abstractmethod
    def gauges(self, keeper: Keeper, notes: Notes) -> list[Gauge]:
        """What to show of one keeper's memory: all of the level's, and otherwise what has changed."""
