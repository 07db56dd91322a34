"""All that a brain is ever told about the intruder."""

from dataclasses import dataclass
from typing import Literal

from footpad.space.cells import Cell, Direction

Sound = Literal["steps", "door", "stone", "struggle", "fight", "shout", "bell", "lock"]
SENTRIES_SOUNDS: tuple[Sound, ...] = ("shout", "bell")
"""Those that the party never makes."""
ClueKind = Literal["corpse", "unconscious", "victim", "absence", "loot", "door", "lamp"]


@dataclass(frozen=True, slots=True)
class Seen:
    """The intruder is in plain sight. It comes again on every tick that this lasts."""

    at: Cell
    facing: Direction


@dataclass(frozen=True, slots=True)
class Alerted:
    """The rules say how seriously to take something at this place."""

    at: Cell
    level: Literal["calm", "look", "investigate", "search", "alarm"]


@dataclass(frozen=True, slots=True)
class Heard:
    """A sound. For a shout or a bell, `at` is where the trouble is said to be."""

    at: Cell
    sound: Sound


@dataclass(frozen=True, slots=True)
class Found:
    """Something amiss. `index` numbers the colleague, loot, door or lamp."""

    at: Cell
    kind: ClueKind
    index: int


@dataclass(frozen=True, slots=True)
class Told:
    """A colleague within earshot called this out."""

    sender: int
    message: object


Percept = Seen | Alerted | Heard | Found | Told
