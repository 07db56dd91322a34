"""A distribution in whole numbers, in which equal values merge as they are added."""

from collections.abc import Hashable
from math import lcm
from typing import Generic, TypeVar

from footpad.dice.counting import digits
from footpad.rules.scripts import limits
from footpad.rules.scripts.values import Mistake

T = TypeVar("T", bound=Hashable)


class Tally(Generic[T]):
    """Each value's ways out of `total`. They add up to less, if some of the chance went elsewhere."""

    __slots__ = ("total", "ways")

    def __init__(self, ways: dict[T, int] | None = None, total: int = 1) -> None:
        self.ways, self.total = {} if ways is None else ways, total

    def add(self, value: T, ways: int, total: int) -> None:
        if total != self.total:
            if self.total % total:
                self._widen(lcm(self.total, total))
            ways *= self.total // total
        self.ways[value] = self.ways.get(value, 0) + ways

    def merge(self, other: "Tally[T]", ways: int = 1, total: int = 1) -> None:
        """Add all of another, which itself comes about in `ways` out of `total`."""
        total *= other.total
        for value, more in other.ways.items():
            self.add(value, ways * more, total)

    def _widen(self, total: int) -> None:
        if digits(total) > limits.DIGITS:
            raise Mistake(
                f"the odds are past the limit of {limits.DIGITS:,} digits. Roll fewer dice, or less often."
            )
        factor, self.total = total // self.total, total
        self.ways = {value: ways * factor for value, ways in self.ways.items()}
