"""What can bear on a squad at all. Every door is taken as open, so nothing is left out."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from math import dist
from typing import NamedTuple

from footpad.sim.events import Event, Moved, Sounded, WorkedDoor
from footpad.sim.senses.sense import HEARING
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.state import State, World
from footpad.space.cells import Cell, Direction, bits
from footpad.space.features import Door, Lamp
from footpad.studies.assessments.squads import Squad, around


class Touch(NamedTuple):
    """What the party lays open to notice: the cells that it treads, the doors that move, and its noise."""

    cells: set[Cell]
    doors: int
    sounds: list[Sounded]

    @classmethod
    def of(cls, before: State, events: Sequence[Event]) -> "Touch":
        party = {each.id: each.at for each in (before.player, *before.allies)}
        steps = (event.end for event in events if isinstance(event, Moved) and event.who in party)
        doors = sum({1 << event.door for event in events if isinstance(event, WorkedDoor)})
        return cls({*party.values(), *steps}, doors, [each for each in events if isinstance(each, Sounded)])

    @classmethod
    def joined(cls, touches: Sequence["Touch"]) -> "Touch":
        doors = sum({1 << index for each in touches for index in bits(each.doors)})
        cells = {cell for each in touches for cell in each.cells}
        return cls(cells, doors, [sound for each in touches for sound in each.sounds])


class Reach:
    def __init__(self, squad: Squad, lanterns: tuple[Lamp, ...]) -> None:
        """`lanterns` has each place to which any sentry of the level carries one."""
        self.squad, self._space, self.lanterns = squad, squad.level.space, lanterns
        self.open = self._space.every_door
        self.sight = cache(self._sight)
        survey = squad.level.survey
        furthest = (survey.eyes[n].furthest for n in range(1, len(squad.numbers) + 1))
        self.range = max(1.5, survey.approach_radius, *furthest)

    @cached_property
    def cells(self) -> frozenset[Cell]:
        """Those on which a sentry might see someone, hear them come up, or mind an entrance."""
        trodden = self.squad.trodden
        views = (self._space.view(cell, self.range, self.open) for cell in trodden)
        return frozenset(around(trodden, 1)).union(*views)

    @cached_property
    def lamps(self) -> int:
        """The mask of those that light any of its cells."""
        return sum(1 << n for n, lamp in enumerate(self._space.lamps) if self.glow(lamp))

    @cached_property
    def doors(self) -> int:
        """The mask of those that can change what it sees, or the light that it sees by."""
        cells = self.cells.union(*map(self.glow, (*self._space.lamps, *self.lanterns)))
        return sum(1 << door.index for door in self._space.doors if not cells.isdisjoint(doorway(door)))

    def hears(self, sound: Sounded) -> bool:
        space, trodden = self._space, self.squad.trodden
        return any(HEARING.hears(space, self.open, at, sound.at, sound.loudness) for at in trodden)

    def feels(self, touch: Touch) -> bool:
        if not self.cells.isdisjoint(touch.cells) or touch.doors & self.doors:
            return True
        return any(map(self.hears, touch.sounds))

    def clues(self, world: World, touch: Touch) -> frozenset[Cell]:
        """The cells in reach that may show something amiss, once a move is made in this world."""
        doors = (self._space.doors[index] for index in bits(world.ajar | touch.doors))
        loot = (at for n, at in enumerate(self.squad.level.loot) if world.taken >> n & 1 or at in touch.cells)
        return self._in_sight.intersection([*loot, *(cell for door in doors for cell in doorway(door))])

    @cached_property
    def _in_sight(self) -> frozenset[Cell]:
        return frozenset().union(*(self.sight(*pose) for pose in self.squad.poses))

    def _sight(self, number: int, at: Cell, facing: Direction) -> frozenset[Cell]:
        """The cells of which a sentry could get anything from a pose, by the best light."""
        eyes, brightest = (
            self.squad.level.survey.eyes[number],
            Surroundings(self._space, self.open, 0, self.lanterns),
        )
        field = eyes.field(brightest, at, facing).items()
        seen = (
            cell for cell, cover in field if eyes.judge(brightest, at, cell, cover, False)[0] != "nothing"
        )
        return frozenset((at, *seen))

    def glow(self, lamp: Lamp) -> frozenset[Cell]:
        """The cells that a lamp lights, if any of them is in reach."""
        space, far = self._space, 2 * lamp.radius + self.range
        if space.ambient == "bright" or all(dist(lamp.at, at) > far for at in self.squad.trodden):
            return frozenset()
        glow = frozenset((lamp.at, *space.view(lamp.at, 2 * lamp.radius, self.open)))
        return frozenset() if glow.isdisjoint(self.cells) else glow


def lanterns_of(squad: Squad) -> list[Lamp]:
    radius = max(sentry.lantern for sentry in squad.level.sentries)
    return [Lamp(cell, radius) for cell in sorted(squad.trodden)] if radius else []


def doorway(door: Door) -> Iterable[Cell]:
    """A line may pass through a thin door, and yet miss the cells on either side."""
    return (door.cell,) if door.cell else around(door.cells, 1)
