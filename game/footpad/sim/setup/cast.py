"""The sentries and allies of a level. Fields are named as the level file names them."""

from dataclasses import dataclass
from typing import Literal

from footpad.rules.core.creature import Creature
from footpad.sim.minds.beat import Waypoint
from footpad.sim.minds.brain import BrainSpec
from footpad.space.cells import Cell, Direction

Item = Literal["smoke", "potion", "disguise"]
Pocket = Literal["loot", "key"] | Item
Order = Literal["follow", "hold"]


@dataclass(frozen=True, slots=True)
class Reroute:
    """The route that a sentry takes up when the alarm comes to a rung."""

    rung: int
    route: tuple[Waypoint, ...]


@dataclass(frozen=True, slots=True)
class Sentry:
    """A `[[sentry]]`. It starts on its first waypoint."""

    creature: Creature
    route: tuple[Waypoint, ...]
    brain: BrainSpec
    mode: Literal["loop", "back-and-forth"] = "loop"
    facing: Direction | None = None
    """If left out: the first waypoint's `face`, else the way it will walk, else south."""
    cone: float = 90
    range: float = 8
    name: str | None = None
    lantern: float = 0
    """The radius of the lamp that it carries."""
    asleep: bool = False
    pocket: Pocket | None = None
    """What it carries. Loot in a pocket is needed to win, like loot on the floor."""
    key: str = ""
    """The name of the key in its pocket."""
    rung: int = 0
    """It is away until the alarm comes to this rung."""
    reroute: Reroute | None = None


@dataclass(frozen=True, slots=True)
class Ally:
    """An `[[ally]]`: one of the player's party."""

    creature: Creature
    at: Cell
    order: Order = "follow"
