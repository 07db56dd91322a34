"""The dice that rules are written against. Seeded ones play the game; branching ones give its odds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple, TypeVar

from footpad.dice.expression import Expression
from footpad.dice.record import Modifier, Relation, meets

T = TypeVar("T")


class Verdict(IntEnum):
    """How a check went. Only `FAIL` is false."""

    FAIL = 0
    PASS = 1
    CRITICAL = 2


class Series(NamedTuple):
    """Whether some rolls reached a total, and the rolls up to the one that did."""

    reached: bool
    rolls: tuple[int, ...]


class Goal(NamedTuple):
    """What a check must do to pass."""

    relation: Relation
    target: int
    naturals: bool
    critical: bool

    def verdict(self, rolled: int, bonus: int, least: int, most: int) -> Verdict:
        """Judge a roll of dice that range from `least` to `most`."""
        if self.naturals or self.critical:
            best, worst = (most, least) if self.relation in ("above", "at least") else (least, most)
            if rolled == best:
                return Verdict.CRITICAL if self.critical else Verdict.PASS
            if rolled == worst:
                return Verdict.FAIL
        return Verdict.PASS if meets(rolled + bonus, self.relation, self.target) else Verdict.FAIL


class Dice(ABC):
    """All the chance and choice in a rule. Modifiers are (amount, reason) pairs."""

    @abstractmethod
    def roll(
        self,
        label: str,
        dice: Expression | str,
        modifiers: Sequence[Modifier] = (),
        *,
        minimum: int | None = None,
        advantage: bool = False,
        disadvantage: bool = False,
    ) -> int:
        """The total. The odds branch once for each total, so prefer `check` where a yes or no will do."""

    def check(
        self,
        label: str,
        dice: Expression | str,
        modifiers: Sequence[Modifier] = (),
        *,
        above: int | None = None,
        at_least: int | None = None,
        at_most: int | None = None,
        below: int | None = None,
        against: str = "",
        advantage: bool = False,
        disadvantage: bool = False,
        naturals: bool = False,
        critical: bool = False,
    ) -> Verdict:
        """Roll against one of `above`, `at_least`, `at_most` and `below`, which the log calls `against`.

        With `naturals` the best roll always passes and the worst always fails. `critical` does the same,
        and tells the best roll apart as `Verdict.CRITICAL`.
        """
        if (above, at_least, at_most, below).count(None) != 3:
            raise TypeError("check() takes exactly one of above, at_least, at_most and below")
        if at_least is not None:
            goal = Goal("at least", at_least, naturals, critical)
        elif above is not None:
            goal = Goal("above", above, naturals, critical)
        elif at_most is not None:
            goal = Goal("at most", at_most, naturals, critical)
        else:
            goal = Goal("below", below or 0, naturals, critical)
        return self._check(label, dice, modifiers, goal, against, advantage - disadvantage)

    def compare(self, label: str, terms: Sequence[Modifier], *, above: int, against: str = "") -> bool:
        """Whether the terms add up to more than a target. It takes no dice, but the log explains it."""
        return bool(self.check(label, "0", terms, above=above, against=against))

    @abstractmethod
    def reaches(
        self, label: str, dice: Expression | str, *, total: int, rounds: int, minimum: int | None = None
    ) -> Series:
        """Roll afresh in each of the next rounds, stopping once the rolls add up to `total`.

        The odds branch only twice, and there the rolls are just one example of that answer.
        """

    @abstractmethod
    def ask(self, question: str, default: bool) -> bool:
        """A decision in mid-action. The player is asked; everyone else takes the default."""

    @abstractmethod
    def note(self, text: str, passed: bool | None = None) -> None:
        """Put a line in the log, to explain something that no roll does."""

    @abstractmethod
    def next_round(self) -> None:
        """Later rolls belong to the next round, and the game shows them when it comes."""

    @abstractmethod
    def begin(self) -> None:
        """Start a fresh attempt, in the present round. The ruleset calls this; a rule need not."""

    def as_one_roll(self, play: Callable[[], T], every: Callable[[], tuple[list[tuple[T, int]], int]]) -> T:
        """What `play` returns, for a rule file. `every` lists all that it can, with the ways out of a total.

        The odds then branch once for each of those, however many rolls lie behind them.
        """
        return play()

    @abstractmethod
    def _check(
        self,
        label: str,
        dice: Expression | str,
        modifiers: Sequence[Modifier],
        goal: Goal,
        against: str,
        edge: int,
    ) -> Verdict:
        """`edge` is 1 to keep the higher of two rolls, and -1 to keep the lower."""
