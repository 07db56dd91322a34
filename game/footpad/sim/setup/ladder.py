"""A level's alarm ladder. Fields are named as the level file names them."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Literal

from footpad.space.cells import Cell

Cause = Literal["sighting", "body", "loot", "bell", "time", "rules"]


@dataclass(frozen=True, slots=True)
class Rung:
    """A `[[rung]]`. Sentries that arrive or change their routes say themselves on which rung."""

    name: str | None = None
    wake: bool = False
    shut: frozenset[Cell] = frozenset()
    """Exits."""
    lamps: int = 0
    """A mask of the lamps that are dark until now. The file says so in each `[[lamp]]`."""


@dataclass(frozen=True, slots=True)
class Ladder:
    """Rungs count from 1, and the alarm starts below them, on 0. With no rungs, there is no alarm."""

    rungs: tuple[Rung, ...] = ()
    sighting: int = 1
    """The rungs that it rises for each."""
    body: int = 1
    loot: int = 1
    bell: int = 1
    every: int = 0
    """It rises a rung each time that so many ticks have gone by; 0 is never."""

    @property
    def top(self) -> int:
        return len(self.rungs)

    def name(self, rung: int) -> str:
        return (self.rungs[rung - 1].name or f"Alarm {rung}") if rung else "No alarm"

    def awake(self, rung: int) -> bool:
        """Whether the sleepers are up, once it has come to this rung."""
        return any(each.wake for each in self.rungs[:rung])

    def shut(self, rung: int) -> frozenset[Cell]:
        return frozenset().union(*(each.shut for each in self.rungs[:rung]))

    def unlit(self, rung: int) -> int:
        """A mask of the lamps that are yet to be lit."""
        return reduce(or_, (each.lamps for each in self.rungs[rung:]), 0)
