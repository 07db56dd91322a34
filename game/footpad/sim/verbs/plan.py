"""A move, worked out once. The tick carries the plan out, and previews read it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from footpad.sim.minds.percepts import Sound
from footpad.sim.moves import Move
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell


class PlannedSound(NamedTuple):
    at: Cell
    sound: Sound
    loudness: int
    doors: int
    """Those that are open as it is made."""


@dataclass(slots=True)
class MovePlan:
    carry_out: Callable[[], None]
    ticks: int = 1
    """Unless the game ends first, or a wait is broken off."""
    cells: tuple[Cell, ...] = ()
    """Those that the actor steps on."""
    sounds: tuple[PlannedSound, ...] = ()
    rolled: bool = False
    """It is one of the ruleset's actions, whose result may add time, steps and noise."""


Verb = Callable[[Stage, Actor, Move], MovePlan]
"""Plans a move, or raises Impossible with the reason. Either way it changes nothing."""
