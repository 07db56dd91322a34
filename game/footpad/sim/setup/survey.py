"""What is worked out once for a level and shared by every game on it."""

from collections.abc import Callable, Hashable
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, TypeVar, cast

from footpad.sim.minds.beat import Beat, unroll
from footpad.sim.senses.eyes import Eyes, Surroundings
from footpad.space.cells import Cell

if TYPE_CHECKING:
    from footpad.sim.setup.level import Level

T = TypeVar("T")

PLAYER_CONE = 180
PLAYER_RANGE = 12


class Survey:
    """Lists run over everyone by number: the player, the sentries, then the allies."""

    def __init__(self, level: "Level") -> None:
        self._level = level
        sentries = level.sentries
        self.creatures = (level.player, *(s.creature for s in sentries), *(a.creature for a in level.allies))
        self.eyes = (
            Eyes.of(level.player, PLAYER_CONE, PLAYER_RANGE),
            *(Eyes.of(sentry.creature, sentry.cone, sentry.range) for sentry in sentries),
        )
        self.approach_radius = level.rules.stealth.approach_radius()
        self.out_of_approach = max(2, self.approach_radius**2) + 0.5
        """A squared distance past which nobody is near."""
        self.concern = tuple(ceil(max(eyes.range, self.approach_radius)) + 2 for eyes in self.eyes)
        """Past this many cells, not even a run comes within the watcher's notice."""
        self.bearers = tuple((n, sentry.lantern) for n, sentry in enumerate(sentries) if sentry.lantern)
        self.stalkers = tuple(n for n, sentry in enumerate(sentries) if sentry.brain.kind.sneaks)
        self.creaks = any("~" in row for row in level.space.rows)
        self.loot_at = {cell: index for index, cell in enumerate(level.loot)}
        self.all_loot = (1 << len(level.loot)) - 1
        self._worked_out: dict[Hashable, object] = {}
        self._overlooked: dict[int, frozenset[Cell]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """Whatever holds a survey is copied with the survey of its level's copy."""
        return getattr, (self._level, "survey")

    @cached_property
    def beats(self) -> tuple[Beat, ...]:
        """One for each sentry, from index 0."""
        return tuple(unroll(sentry, self._level.space) for sentry in self._level.sentries)

    @cached_property
    def names(self) -> tuple[str, ...]:
        level = self._level
        sentries = (s.name or f"{s.creature.name} {n}" for n, s in enumerate(level.sentries, 1))
        others = (*sentries, *(ally.creature.name for ally in level.allies))
        return ("You", *(name[:1].upper() + name[1:] for name in others))

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work something out on first use, and keep it for as long as the level."""
        if key not in self._worked_out:
            self._worked_out[key] = work()
        return cast(T, self._worked_out[key])

    def overlooked(self, number: int) -> frozenset[Cell]:
        """Every cell that a sentry's route sees, with all doors open."""
        if number not in self._overlooked:
            space = self._level.space
            scene = Surroundings(space, (1 << len(space.doors)) - 1)
            fields = (self.eyes[number].field(scene, *pose) for pose in set(self.beats[number - 1].poses))
            self._overlooked[number] = frozenset().union(*fields)
        return self._overlooked[number]
