"""What can bear on a squad at all. Every door is taken as open, so nothing is left out."""

from collections.abc import Iterable
from functools import cached_property
from math import dist

from footpad.sim.events import Event, Moved, Sounded, WorkedDoor
from footpad.sim.senses.sense import HEARING
from footpad.sim.state.state import State, World
from footpad.space.cells import Cell, bits
from footpad.space.features import Door, Lamp
from footpad.studies.assessments.patrols import Squad, around


class Touch:
    """What one move of the party lays open to notice."""

    def __init__(self, before: State, events: Iterable[Event]) -> None:
        party = {each.id: each.at for each in (before.player, *before.allies)}
        self.cells, self.doors, self.sounds = set(party.values()), 0, list[Sounded]()
        for event in events:
            if isinstance(event, Moved) and event.who in party:
                self.cells.add(event.end)
            elif isinstance(event, WorkedDoor):
                self.doors |= 1 << event.door
            elif isinstance(event, Sounded):
                self.sounds.append(event)


class Reach:
    def __init__(self, squad: Squad, lanterns: Iterable[Lamp]) -> None:
        """`lanterns` has each place to which any sentry of the level carries one."""
        self._squad, self._space, self._lanterns = squad, squad.level.space, lanterns
        self._open = (1 << len(self._space.doors)) - 1
        self._elbows = frozenset(around(squad.trodden, 1))
        survey = squad.level.survey
        furthest = (survey.eyes[n].furthest for n in range(1, len(squad.numbers) + 1))
        self._range = max(1.5, survey.approach_radius, *furthest)

    @cached_property
    def cells(self) -> frozenset[Cell]:
        """Those on which a sentry might see someone, hear them come up, or mind an entrance."""
        trodden = self._squad.trodden
        views = (self._space.view(cell, self._range, self._open) for cell in trodden)
        return self._elbows.union(*views)

    @cached_property
    def lamps(self) -> int:
        """The mask of those that light any of its cells."""
        return sum(1 << n for n, lamp in enumerate(self._space.lamps) if self._glow(lamp))

    @cached_property
    def doors(self) -> int:
        """The mask of those that can change what it sees, or the light that it sees by."""
        cells = self.cells.union(*map(self._glow, (*self._space.lamps, *self._lanterns)))
        return sum(1 << door.index for door in self._space.doors if not cells.isdisjoint(_doorway(door)))

    def hears(self, sound: Sounded) -> bool:
        space, trodden = self._space, self._squad.trodden
        return any(HEARING.hears(space, self._open, at, sound.at, sound.loudness) for at in trodden)

    def feels(self, touch: Touch) -> bool:
        if not self.cells.isdisjoint(touch.cells) or touch.doors & self.doors:
            return True
        return any(map(self.hears, touch.sounds))

    def has_clues(self, world: World) -> bool:
        """Whether the party has left anything that the squad might come to see."""
        doors = (self._space.doors[index] for index in bits(world.ajar))
        left = [self._squad.level.loot[index] for index in bits(world.taken)]
        return not self.cells.isdisjoint([*left, *(cell for door in doors for cell in _doorway(door))])

    def is_swayed_by(self, other: Squad, sounds: Iterable[Sounded]) -> bool:
        """Whether another squad can stand at this one's back, or change what it gets by a lantern or a door."""
        if not self._elbows.isdisjoint(other.trodden):
            return True
        if other.doors & self.doors or any(map(self._glow, lanterns_of(other))):
            return True
        doorways = {cell for index in bits(other.doors) for cell in _doorway(self._space.doors[index])}
        return bool(doorways) and any(
            not doorways.isdisjoint(self._space.sound(each.at, each.loudness, self._open))
            for each in sounds
            if self.hears(each)
        )

    def _glow(self, lamp: Lamp) -> frozenset[Cell]:
        """The cells that a lamp lights, if any of them is in reach."""
        space, far = self._space, 2 * lamp.radius + self._range
        if space.ambient == "bright" or all(dist(lamp.at, at) > far for at in self._squad.trodden):
            return frozenset()
        glow = frozenset((lamp.at, *space.view(lamp.at, 2 * lamp.radius, self._open)))
        return frozenset() if glow.isdisjoint(self.cells) else glow


def lanterns_of(squad: Squad) -> list[Lamp]:
    radius = max(sentry.lantern for sentry in squad.level.sentries)
    return [Lamp(cell, radius) for cell in sorted(squad.trodden)] if radius else []


def _doorway(door: Door) -> Iterable[Cell]:
    """A line may pass through a thin door, and yet miss the cells on either side."""
    return (door.cell,) if door.cell else around(door.handles | door.blocks, 1)
