"""What is worked out once for a level and shared by every game on it."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial
from math import ceil
from typing import Any, NamedTuple, TypeVar, cast

from footpad.rules.core.creature import Creature
from footpad.rules.core.ruleset import Ruleset
from footpad.sim.minds.beat import Beat, unroll
from footpad.sim.senses.eyes import Eyes
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.setup.cast import Ally, Sentry
from footpad.sim.setup.ladder import Ladder
from footpad.sim.setup.locks import Lock, doors_at
from footpad.space.cells import Cell
from footpad.space.memo import Memo
from footpad.space.space import Space

T = TypeVar("T")

YOU = "You"
"""The name of a character who sneaks alone."""
PLAYER_CONE = 180
PLAYER_RANGE = 12


class Things(NamedTuple):
    """What a level has besides its map and its cast."""

    loot: tuple[Cell, ...]
    optional: frozenset[Cell]
    exits: frozenset[Cell]
    locks: tuple[Lock, ...]
    ladder: Ladder


class Survey:
    """Lists run over everyone by number: the player, the sentries, then the allies."""

    def __init__(
        self,
        space: Space,
        rules: Ruleset,
        player: Creature,
        sentries: tuple[Sentry, ...],
        allies: tuple[Ally, ...],
        things: Things,
    ) -> None:
        loot, optional, exits, locks, ladder = things
        self._space, self._sentries = space, sentries
        self.sneaks_as_party = bool(allies) and rules.world.party != "unseen"
        """Allies are full characters."""
        self.members = (0, *range(len(sentries) + 1, len(sentries) + len(allies) + 1))
        """The numbers of the level's own character and its allies."""
        self.creatures = (
            player,
            *(sentry.creature for sentry in sentries),
            *(ally.creature for ally in allies),
        )
        eyes_of = partial(Eyes.of, blindsight_in_smoke=rules.world.blindsight_in_smoke)
        self.eyes = (
            eyes_of(player, PLAYER_CONE, PLAYER_RANGE),
            *(eyes_of(sentry.creature, sentry.cone, sentry.range) for sentry in sentries),
            *(eyes_of(ally.creature, PLAYER_CONE, PLAYER_RANGE) for ally in allies),
        )
        self.approach_radius = radius = rules.stealth.approach_radius()
        self.concern = tuple(ceil(max(eyes.furthest, radius)) + 2 for eyes in self.eyes)
        """Past this many cells, not even a run comes within the watcher's notice."""
        self.bounds = tuple(
            (reach**2, max(2, max(radius, eyes.ring) ** 2) + 0.5, eyes.cone, eyes.range)
            for reach, eyes in zip(self.concern, self.eyes, strict=True)
        )
        """The squared distances past which nothing counts and only the cone does; then its cone and range."""
        self.widest_bound = max((own[0] for own in self.bounds[1 : len(sentries) + 1]), default=0)
        self.has_extras = bool(allies or ladder.rungs) or rules.keeps_rounds or rules.minds_exposure
        """A tick may have more to do than move one sneak and the sentries."""
        self.bearers = tuple((n, sentry.lantern) for n, sentry in enumerate(sentries, 1) if sentry.lantern)
        self.stalkers = tuple(n for n, sentry in enumerate(sentries, 1) if sentry.brain.kind.sneaks)
        self.creaks = {
            (x, y) for y, row in enumerate(space.rows) if "~" in row for x, c in enumerate(row) if c == "~"
        }
        """The only cells on which a walk is heard."""
        self.loot_at = {cell: index for index, cell in enumerate(loot)}
        self.needed_loot = sum(1 << index for index, cell in enumerate(loot) if cell not in optional)
        self.locks = {index: lock for lock in locks for index in doors_at(space, lock.at)}
        """By door."""
        self.exits = tuple(exits - ladder.shut(rung) for rung in range(ladder.top + 1))
        """Those that are open, for each rung of the alarm."""
        self.hit_points: dict[int, int] = {}
        """Those that have been asked for."""
        self.prospects: Memo[Hashable, Any] = Memo(megabytes=30)
        """For `actions.prospects`."""
        self.permits: Memo[Hashable, Any] = Memo(megabytes=30)
        """For `actions.permits`."""
        self.traces: Memo[Hashable, Any] = Memo(megabytes=5)
        """For `perception.clues`."""
        self._worked_out: dict[Hashable, object] = {}
        self._overlooked: dict[tuple[int, int], frozenset[Cell]] = {}

    @cached_property
    def beats(self) -> tuple[Beat, ...]:
        """One for each sentry, from index 0."""
        return tuple(
            unroll(self._space, s.route, s.mode == "back-and-forth", s.facing) for s in self._sentries
        )

    def beat(self, number: int, rung: int) -> Beat:
        """A sentry's, with the alarm on this rung."""
        sentry = self._sentries[number - 1]
        if (change := sentry.reroute) is None or rung < change.rung:
            return self.beats[number - 1]
        work = partial(unroll, self._space, change.route, sentry.mode == "back-and-forth", None)
        return self.once(("reroute", number), work)

    @cached_property
    def names(self) -> tuple[str, ...]:
        sentries = (s.name or f"{s.creature.name} {n}" for n, s in enumerate(self._sentries, 1))
        party = [self.creatures[number].name for number in self.members]
        if self.sneaks_as_party:
            party = [f"{name} {n}" if party.count(name) > 1 else name for n, name in enumerate(party, 1)]
        named = (party[0] if self.sneaks_as_party else YOU, *sentries, *party[1:])
        return tuple(name[:1].upper() + name[1:] for name in named)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work something out on first use, and keep it for as long as the level."""
        if key not in self._worked_out:
            self._worked_out[key] = work()
        return cast(T, self._worked_out[key])

    def memo(self, topic: str, megabytes: int = 10) -> Memo[Any, Any]:
        """A cache that every game on this level shares. Keep only what follows from its key alone."""
        return self.once(topic, lambda: Memo(megabytes=megabytes))

    def overlooked(self, number: int, rung: int = 0) -> frozenset[Cell]:
        """Every cell that a sentry's route sees, with all doors open."""
        if (number, rung) not in self._overlooked:
            space = self._space
            scene = Surroundings(space, space.every_door)
            fields = (self.eyes[number].field(scene, *pose) for pose in set(self.beat(number, rung).poses))
            self._overlooked[number, rung] = frozenset().union(*fields)
        return self._overlooked[number, rung]
