"""When one squad's doors, lanterns or nearness can change what another gets of the party."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache

from footpad.space.cells import SLACK, Cell, Direction, bits, distance
from footpad.studies.assessments.blind.reach import Reach, Touch, doorway, lanterns_of
from footpad.studies.assessments.blind.traces import Stride
from footpad.studies.assessments.squads import Outlook, Squad, around


class Sway:
    """That of `other` over the squad whose reach is given."""

    def __init__(self, reach: Reach, other: Squad) -> None:
        self._reach, self._squad, self.other = reach, reach.squad, other
        self._space = space = reach.squad.level.space
        self._doorways = {cell for index in bits(other.doors) for cell in doorway(space.doors[index])}
        self._beside = self._squad.trodden & around(other.trodden | self._doorways, 1)
        """Where a sentry may have one of the others, or their door, at its back."""
        self._doors = other.doors & reach.doors
        self._carried = {cell for lantern in lanterns_of(other) for cell in reach.glow(lantern)}
        lamps = (each for each in (*space.lamps, *reach.lanterns) if self._doors and reach.glow(each))
        self._flickers = self._carried.union(*(self._cut(lamp.at, 2 * lamp.radius) for lamp in lamps))
        """The cells whose light is not always the same."""
        self._elbows, self._unsure = around(self._squad.trodden, 1), cache(self._unsure_from)

    def is_felt(self, walk: Touch) -> bool:
        """Whether it can matter at all, on a walk that touches all this."""
        if not (self._beside or self._doors or self._carried):
            return self._muffles(walk)
        shown = {*walk.cells, *(cell for n in bits(walk.doors) for cell in doorway(self._space.doors[n]))}
        return self._muffles(walk) or any(
            not shown.isdisjoint(self._unsure(*pose)) for pose in self._squad.poses
        )

    def ticks(self, window: Sequence[Stride], moment: int) -> list[tuple[int, int]]:
        """Those on which it can matter, from this moment of the swayed squad's lap, and by which doors."""
        ticks = []
        for stride in window:
            touch, world, muffled = stride.touch, stride.before.world, self._muffles(stride.touch)
            clues = self._reach.clues(world, touch)
            for tick in range(stride.ticks, stride.until + 1):
                poses = ((each.id, each.at, each.facing) for each in self._squad.at(moment + tick).sentries)
                if muffled or any(self._matters(pose, touch.cells, clues) for pose in poses):
                    ticks.append((tick, ~world.ajar))
        return ticks

    def signs(self, ticks: Iterable[tuple[int, int]], moment: int) -> Hashable:
        """Equal for two moments of the other squad's lap, if it does the same on all these ticks."""
        signs = list[Hashable]()
        for tick, doors in ticks:
            state = self.other.at(moment + tick)
            signs.append(state.world.swinging & doors)
            for each in state.sentries if self._carried or self._beside else ():
                signs.append(each.at if self._carried or each.at in self._elbows else None)
        return tuple(signs)

    def _matters(self, pose: Outlook, party: set[Cell], clues: frozenset[Cell]) -> bool:
        unsure = self._unsure(*pose)
        return not (unsure.isdisjoint(party) and unsure.isdisjoint(clues & self._reach.sight(*pose)))

    def _unsure_from(self, number: int, at: Cell, facing: Direction) -> frozenset[Cell]:
        """The cells on which a sneak might be seen or checked from a pose, in a way that can be swayed."""
        reach, level = self._reach, self._squad.level
        near = (cell for cell in reach.cells if distance(at, cell) <= level.survey.approach_radius + SLACK)
        minded = (
            reach.cells
            if "pass" in level.rules.stealth.triggers
            else reach.sight(number, at, facing).union(near)
        )
        if at in self._beside or at in self._flickers:  # A rule may ask how the sentry itself stands.
            return minded
        return minded & (self._flickers | self._cut(at, reach.range))

    def _muffles(self, touch: Touch) -> bool:
        return bool(self._doorways) and any(
            not self._doorways.isdisjoint(self._space.sound(each.at, each.loudness, self._reach.open))
            for each in touch.sounds
            if self._reach.hears(each)
        )

    def _cut(self, at: Cell, reach: float) -> set[Cell]:
        """The cells whose cover the other squad's doors change, with the rest all open or all shut."""
        cells = set[Cell]()
        for rest in (self._reach.open & ~self._doors, 0) if self._doors else ():
            clear, cut = (self._space.view(at, reach, doors) for doors in (rest | self._doors, rest))
            cells.update(cell for cell, cover in clear.items() if cut.get(cell) != cover)
        return cells
