"""What one pair of eyes makes of one cell. These are pure functions, which the solver shares."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from footpad.rules.core.creature import Creature
from footpad.space.cells import SLACK, Cell, Cover, Direction, Light, adjacent
from footpad.space.features import Lamp
from footpad.space.space import Space

Sight = Literal["plain", "glimpse", "nothing"]
Zone = Literal["near", "glimpse", "plain"] | None
"""How exposed a sneak is to one watcher. `near` is unseen, but within the approach radius."""

_ONE_STEP_BRIGHTER: dict[Light, Light] = {"dark": "dim", "dim": "bright", "bright": "bright"}


class Surroundings(NamedTuple):
    """Everything about the map that can change what is seen."""

    space: Space
    doors: int
    doused: int = 0
    lanterns: tuple[Lamp, ...] = ()
    smoke: frozenset[Cell] = frozenset()

    def light(self, cell: Cell) -> Light:
        return self.space.light(cell, self.doors, self.doused, self.lanterns)

    def obscured(self, cell: Cell) -> bool:
        return self.space.terrain(cell) == "foliage" or cell in self.smoke


class Eyes(NamedTuple):
    cone: float
    range: float
    darkvision: bool = False
    blindsight: bool = False

    @classmethod
    def of(cls, creature: Creature, cone: float, reach: float) -> "Eyes":
        blindsight = "blindsight" in creature.traits
        return cls(360 if blindsight else cone, reach, "darkvision" in creature.traits, blindsight)

    def field(self, scene: Surroundings, at: Cell, facing: Direction) -> Mapping[Cell, Cover]:
        """The cells in the cone with a clear line, and the cover of each."""
        return scene.space.cone(at, facing, self.cone, self.range, scene.doors)

    def light(self, scene: Surroundings, cell: Cell) -> Light:
        """The light as these eyes make it out."""
        if self.blindsight:
            return "bright"
        light = scene.light(cell)
        return _ONE_STEP_BRIGHTER[light] if self.darkvision else light

    def judge(
        self, scene: Surroundings, at: Cell, cell: Cell, cover: Cover, crouched: bool
    ) -> tuple[Sight, str]:
        """What they get of someone on a cell of their `field`, and why."""
        if adjacent(at, cell):
            return "plain", "right beside it"
        light = self.light(scene, cell)
        if light == "dark":
            return "nothing", "darkness"
        if scene.obscured(cell):
            return "nothing", "smoke" if cell in scene.smoke else "foliage"
        if crouched and cover != "none" and scene.space.behind_low_cover(at, cell):
            return "nothing", "crouched behind low cover"
        if light == "dim":
            return "glimpse", "dim light"
        if cover != "none":
            return "glimpse", f"{cover} cover"
        return "plain", "in the open"

    def sight(
        self, scene: Surroundings, at: Cell, facing: Direction, cell: Cell, crouched: bool = False
    ) -> Sight:
        """What they get of someone on any cell."""
        cover = self.field(scene, at, facing).get(cell)
        return "nothing" if cover is None else self.judge(scene, at, cell, cover, crouched)[0]


SHUT_EYES = Eyes(0, 0)


def zone(
    eyes: Eyes, scene: Surroundings, at: Cell, facing: Direction, cell: Cell, crouched: bool, radius: float
) -> Zone:
    """How exposed a sneak on `cell` is to a watcher whose approach radius is given."""
    sight = eyes.sight(scene, at, facing, cell, crouched)
    if sight != "nothing":
        return sight
    near = distance(at, cell) <= radius + SLACK and scene.space.cover(at, cell, scene.doors) != "total"
    return "near" if near else None


def trigger(before: Zone, now: Zone, round_starts: bool) -> Literal["glimpse", "approach"] | None:
    """The check that a tick asks for. It depends on this tick and the last alone, so route odds multiply."""
    if now == "glimpse" and (before != "glimpse" or round_starts):
        return "glimpse"
    return "approach" if now == "near" and before != "near" else None


def distance(a: Cell, b: Cell) -> float:
    """As the rules count it: straight, but with all eight neighbours at 1."""
    squared = (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
    return 1 if squared == 2 else float(squared**0.5)
