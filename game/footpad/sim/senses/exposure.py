"""How exposed a sneak is to a watcher, and which check that is owed.

The tick and the solver both ask here.
"""

from collections.abc import Container, Sequence
from typing import Literal, NamedTuple

from footpad.rules.core.situation import Entrance, Trigger
from footpad.sim.senses.eyes import Eyes
from footpad.sim.senses.surroundings import Surroundings
from footpad.space.cells import SLACK, Cell, Direction, distance

Zone = Literal["near", "glimpse", "plain"] | None
"""`near` is unseen, but within the approach radius."""
ZONES: tuple[Zone, ...] = (None, "near", "glimpse", "plain")
"""From the least exposed to the most."""


class Owed(NamedTuple):
    """What a tick comes to, and on which of the cells that the sneak stood on during it."""

    what: Trigger | Literal["plain"]
    place: int


def zone(
    eyes: Eyes, around: Surroundings, at: Cell, facing: Direction, cell: Cell, crouched: bool, radius: float
) -> Zone:
    """How exposed a sneak on `cell` is to a watcher whose approach radius is given."""
    sight = eyes.sight(around, at, facing, cell, crouched)
    if sight != "nothing":
        return sight
    near = distance(at, cell) <= radius + SLACK and around.space.cover(at, cell, around.doors) != "total"
    return "near" if near else None


def trigger(before: Zone, now: Zone, round_starts: bool) -> Trigger | None:
    """The check for going from one zone to another."""
    if now == "glimpse" and (before != "glimpse" or round_starts):
        return "glimpse"
    return "approach" if now == "near" and before != "near" else None


def owed(
    before: Zone,
    zones: Sequence[Zone],
    round_starts: bool,
    triggers: Container[Trigger],
    entrance: Entrance | None = None,
    bystander: bool = False,
) -> Owed | None:
    """Plain sight, or else the one check that a watcher asks on a tick spent in these zones.

    `entrance` is the watcher's role at an entrance that was gone through. A bystander walks through freely.
    """
    last = len(zones) - 1
    if "plain" in zones:
        return Owed("plain", last - zones[::-1].index("plain"))
    found = None
    for place, now in enumerate(zones):
        if (kind := trigger(before, now, round_starts)) and kind in triggers:
            found = Owed(kind, place)
            break
    if entrance == "guarded" or (entrance and not found):
        return None if bystander else Owed("pass", last)
    return found
