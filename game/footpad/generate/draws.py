"""Random choices from our own dice, not `random`, so that a seed gives the same level on every Python."""

from collections.abc import Sequence
from typing import TypeVar

from footpad.dice.seeded import SeededDice

T = TypeVar("T")


class Draws:
    def __init__(self, seed: int) -> None:
        self.below = SeededDice(seed).below

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self.below(1 << 30))
