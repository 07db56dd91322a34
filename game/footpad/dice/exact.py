"""Exact odds: run a rule once down every branch that its dice can take."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from footpad.dice.chances import Ways, check_ways, roll_ways, series_ways
from footpad.dice.dice import Dice, Goal, Series, Verdict
from footpad.dice.expression import Expression
from footpad.dice.record import Modifier
from footpad.errors import FootpadError

T = TypeVar("T")

MOST_BRANCHES = 100_000
MOST_ROLLS = 200


def branches(rule: Callable[[Dice], T], given: Sequence[object] = ()) -> list[tuple[T, Fraction]]:
    """What the rule returns on each branch, with its chance. Questions get their defaults.

    `given` fixes the first rolls and answers, as `Undecided.history` holds them.
    """
    return [(value, Fraction(ways, total)) for value, ways, total in counted_branches(rule, given)]


def timed_branches(rule: Callable[[Dice], T]) -> list[tuple[T, Fraction, int]]:
    """`branches`, each with the number of later rounds that its rolls go on for."""
    dice, found = _BranchingDice(()), []
    while dice.next_branch():
        dice.rounds = 0
        found.append((rule(dice), Fraction(dice.ways, dice.total), dice.rounds))
    return found


def counted_branches(rule: Callable[[Dice], T], given: Sequence[object] = ()) -> list[tuple[T, int, int]]:
    """`branches`, with each chance as ways out of a total, which is quicker to add up."""
    dice = _BranchingDice(given)
    found = []
    while dice.next_branch():
        found.append((rule(dice), dice.ways, dice.total))
    return found


class _BranchingDice(Dice):
    """Replays a path, then takes the first way at each new fork and keeps the others for later."""

    def __init__(self, given: Sequence[object]) -> None:
        self._waiting: list[tuple[tuple[Any, ...], int, int]] = [(tuple(given), 1, 1)]
        self._branches = 1
        self._path: tuple[Any, ...] = ()
        self._replay: list[Any] = []
        self.ways = self.total = 1
        self.rounds = 0

    def next_branch(self) -> bool:
        if not self._waiting:
            return False
        self._path, self.ways, self.total = self._waiting.pop()
        self._replay = list(self._path[::-1])
        return True

    def _fork(self, options: Ways[T]) -> T:
        (first, ways), *others = options.values
        self._branches += len(others)
        if self._branches > MOST_BRANCHES or len(self._path) >= MOST_ROLLS:
            raise FootpadError(
                f"this rule branches too much for exact odds: the limits are {MOST_BRANCHES:,} branches and "
                f"{MOST_ROLLS} rolls. Use fewer dice, ask check() in place of roll(), and cap any rerolls."
            )
        self.total *= options.total
        for value, count in others:
            self._waiting.append(((*self._path, value), self.ways * count, self.total))
        self._path += (first,)
        self.ways *= ways
        return first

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
        if self._replay:
            total: int = self._replay.pop()
            return total
        return self._fork(roll_ways(dice, _bonus(modifiers), minimum, advantage - disadvantage))

    def _check(
        self,
        label: str,
        dice: Expression | str,
        modifiers: Sequence[Modifier],
        goal: Goal,
        against: str,
        edge: int,
    ) -> Verdict:
        if self._replay:
            verdict: Verdict = self._replay.pop()
            return verdict
        return self._fork(check_ways(dice, _bonus(modifiers), goal, edge))

    def reaches(
        self, label: str, dice: Expression | str, *, total: int, rounds: int, minimum: int | None = None
    ) -> Series:
        if self._replay:
            series: Series = self._replay.pop()
            return series
        if rounds > MOST_ROLLS:
            raise FootpadError(
                f"{label} for {rounds} rounds is past the limit of {MOST_ROLLS} for exact odds."
            )
        return self._fork(series_ways(dice, total, rounds, minimum))

    def as_one_roll(self, play: Callable[[], T], every: Callable[[], tuple[list[tuple[T, int]], int]]) -> T:
        if self._replay:
            result: T = self._replay.pop()
            return result
        results, total = every()
        return self._fork(Ways(tuple(results), total))

    def ask(self, question: str, default: bool) -> bool:
        return bool(self._replay.pop()) if self._replay else self._fork(Ways(((default, 1),), 1))

    def note(self, text: str, passed: bool | None = None) -> None:
        """Odds keep no log."""

    def next_round(self) -> None:
        self.rounds += 1

    def begin(self) -> None:
        """A path runs on through every attempt in the rule."""


def _bonus(modifiers: Sequence[Modifier]) -> int:
    return sum([amount for amount, _ in modifiers])
