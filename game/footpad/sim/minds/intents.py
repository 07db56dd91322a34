"""What a brain can ask its sentry to do with a tick."""

from dataclasses import dataclass

from footpad.sim.minds.percepts import Found
from footpad.space.cells import Direction


@dataclass(frozen=True, slots=True)
class Step:
    """Walk a cell, or run two with `then`, opening doors in stride. With `strike`, attack if in reach."""

    direction: Direction
    then: Direction | None = None
    strike: bool = False


@dataclass(frozen=True, slots=True)
class Stand:
    """Stay put, turning to `facing` if it is given."""

    facing: Direction | None = None


@dataclass(frozen=True, slots=True)
class Sleep:
    """Doze, seeing nothing. Sounds and stealth checks still reach a sleeper."""


@dataclass(frozen=True, slots=True)
class Attack:
    """Use one of `Senses.attacks()`, or the ordinary blow."""

    action: str | None = None


@dataclass(frozen=True, slots=True)
class Mend:
    """From beside it: shut the door, light the lamp or wake the colleague."""

    clue: Found


@dataclass(frozen=True, slots=True)
class Ring:
    """From beside a bell, rouse every sentry and send them to `trouble`."""

    trouble: tuple[int, int]


Intent = Step | Stand | Sleep | Attack | Mend | Ring
