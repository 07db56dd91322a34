"""Sight, darkvision, blindsight and hearing. Each has a range, and says what it gets of a subject."""

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, ClassVar, Literal

from footpad.rules.core.creature import Creature
from footpad.sim.senses.surroundings import Surroundings
from footpad.space.cells import SLACK, Cell, Cover, Light, adjacent, distance

if TYPE_CHECKING:
    from footpad.space.space import Space

Sight = Literal["plain", "glimpse", "nothing"]


@dataclass(frozen=True, slots=True)
class Sense:
    range: float = inf
    """In cells."""

    def reaches(self, cells: float) -> bool:
        return cells <= self.range + SLACK


class Eyesight(Sense):
    """Ordinary sight. It needs light, and the subject must be in the cone."""

    name: ClassVar[str] = "sight"

    def light(self, actual: Light) -> Light:
        """The light as this sense makes it out."""
        return actual

    def screen(self, around: Surroundings, cell: Cell) -> str | None:
        """What hides someone on the cell from this sense, if anything does."""
        if not around.obscured(cell):
            return None
        return "smoke" if cell in around.smoke else "foliage"

    def gets(
        self, around: Surroundings, at: Cell, cell: Cell, cover: Cover, crouched: bool
    ) -> tuple[Sight, str]:
        """What it gets of someone on a cell to which it has a clear line, and why."""
        if adjacent(at, cell):
            return "plain", "right beside it"
        light = self.light(around.light(cell))
        if light == "dark":
            return "nothing", "darkness"
        if screen := self.screen(around, cell):
            return "nothing", screen
        if crouched and cover != "none" and around.space.behind_low_cover(at, cell):
            return "nothing", "crouched behind low cover"
        if light == "dim":
            return "glimpse", "dim light"
        if cover != "none":
            return "glimpse", f"{cover} cover"
        return "plain", "in the open"


class Darkvision(Eyesight):
    """Sees one step brighter."""

    name = "darkvision"

    def light(self, actual: Light) -> Light:
        return "dim" if actual == "dark" else "bright"


@dataclass(frozen=True, slots=True)
class Blindsight(Eyesight):
    """Needs no light and no facing."""

    name: ClassVar[str] = "blindsight"
    in_smoke: bool = True

    def light(self, actual: Light) -> Light:
        return "bright"

    def screen(self, around: Surroundings, cell: Cell) -> str | None:
        return Eyesight.screen(self, around._replace(smoke=frozenset()) if self.in_smoke else around, cell)


class Hearing(Sense):
    def hears(self, space: "Space", doors: int, at: Cell, source: Cell, loudness: float) -> bool:
        """Whether a sound that carries `loudness` cells from `source` is heard at `at`."""
        dx, dy = at[0] - source[0], at[1] - source[1]
        if loudness <= 0 or dx * dx + dy * dy > loudness * loudness + 1:
            return False  # No way round is shorter than the straight one.
        in_range = self.range == inf or self.reaches(distance(at, source))
        return in_range and at in space.sound(source, loudness, doors)


EYESIGHT, HEARING = Eyesight(), Hearing()


def keener_senses(creature: Creature, blindsight_in_smoke: bool = True) -> tuple[Eyesight, ...]:
    """What the creature has that beats ordinary sight, keenest first."""
    senses = (
        Blindsight(creature.sense_range("blindsight"), blindsight_in_smoke),
        Darkvision(creature.sense_range("darkvision")),
    )
    return tuple(sense for sense in senses if sense.range)


def keenest(senses: tuple[Eyesight, ...], cells: float) -> Eyesight:
    """The first of these senses that reaches so far, or else ordinary sight."""
    for sense in senses:
        if sense.reaches(cells):
            return sense
    return EYESIGHT
