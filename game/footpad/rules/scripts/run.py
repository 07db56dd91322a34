"""One run of a script: on real dice, or on every way that they can fall."""

from collections.abc import Hashable
from typing import Any

from footpad.dice.dice import Dice
from footpad.rules.core.effects import Value
from footpad.rules.scripts import limits
from footpad.rules.scripts.tally import Tally
from footpad.rules.scripts.values import Mistake
from footpad.rules.scripts.view import Slot, View

Frame = tuple[Any, ...]
"""All that differs between branches: the memory written, the effects so far, then each variable."""
WRITES, EFFECTS, FIRST_VARIABLE = range(3)
UNSET = object()
Frames = Tally[Frame]


class Writes(dict[Slot, Value]):
    """Memory that differs from what the run began with. It never changes."""

    __slots__ = ("_hash",)

    def __hash__(self) -> int:  # type: ignore[override]
        try:
            return self._hash
        except AttributeError:
            self._hash: int = hash(frozenset(self.items()))
            return self._hash


def changed(frame: Frame, place: int, value: object) -> Frame:
    return (*frame[:place], value, *frame[place + 1 :])


class Run:
    def __init__(self, view: View, dice: Dice | None) -> None:
        self.view = view
        self.dice = dice
        """None when working out the odds."""
        self.returned = Tally[tuple[object, Writes, tuple[int, ...]]]()
        self.effects: dict[Hashable, int] = {}
        """Frames hold these numbers, which are quicker to hash."""
        self.starts: dict[Slot, Value] = {}
        self.spreads: dict[Hashable, Tally[Any]] = {}
        self.counted: set[Hashable] = set()
        """The dice whose counting has been paid for."""
        self._steps = limits.STEPS

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise Mistake(
                f"the script is past the limit of {limits.STEPS:,} steps. Use shorter loops or fewer dice, "
                "and check() in place of roll() where a yes or no will do."
            )

    def admit(self, frames: Tally[Any], steps: int) -> None:
        """Pay for so many steps in each of these frames. Long numbers cost more."""
        if len(frames.ways) > limits.STATES:
            raise Mistake(
                f"the odds are past the limit of {limits.STATES:,} states. Keep fewer rolls at once: "
                "add each to a total, or compare it, as soon as it is made."
            )
        self.spend(4 + len(frames.ways) * (steps + frames.total.bit_length() // 200))
