"""The part of a game that never changes. Fields are named as the level file names them."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from footpad.rules.core.creature import Creature
from footpad.rules.core.ruleset import Ruleset
from footpad.sim.setup.cast import Ally, Item, Sentry
from footpad.sim.setup.ladder import Ladder
from footpad.sim.setup.locks import Lock
from footpad.sim.setup.survey import Survey, Things
from footpad.space.cells import Cell, Direction
from footpad.space.space import Space

if TYPE_CHECKING:
    from PIL.Image import Image

PromptCue = Literal["start", "near", "loot", "suspected", "spotted", "takedown", "door", "alarm", "hide"]


@dataclass(frozen=True, slots=True)
class Prompt:
    """A `[[prompt]]`: a line of guidance, shown once `when` happens (`near`: within `radius` of `at`)."""

    text: str
    when: PromptCue = "start"
    at: Cell | None = None
    radius: float = 1.5


@dataclass(frozen=True, slots=True)
class Par:
    """The `[par]` goals, beyond winning."""

    ghost: bool = False
    no_kills: bool = False
    ticks: int | None = None
    quiet: bool = False
    all_loot: bool = False


@dataclass(frozen=True, eq=False)
class Level:
    """A map with its cast and rules."""

    name: str
    space: Space
    rules: Ruleset
    player: Creature
    start: Cell | None = None
    exits: frozenset[Cell] = frozenset()
    loot: tuple[Cell, ...] = ()
    sentries: tuple[Sentry, ...] = ()
    allies: tuple[Ally, ...] = ()
    about: str = ""
    """A sentence or two for the menu."""
    facing: Direction = "e"
    """The player's, at the start."""
    stones: int = 3
    items: tuple[Item, ...] = ()
    bells: tuple[Cell, ...] = ()
    """Where a sentry can ring the alarm."""
    crowd: frozenset[Cell] = frozenset()
    """Cells where the player passes for a bystander."""
    disguised: bool = False
    entrances: frozenset[Cell] = frozenset()
    """Archways and gates, which count as entrances as doors do."""
    prompts: tuple[Prompt, ...] = ()
    par: Par = Par()
    picture: "Callable[[], Image] | None" = field(default=None, repr=False)
    """Loads the floor's picture, which is stretched over the whole map. The file gives its path."""
    notes: tuple[str, ...] = ()
    """What an importer left out. Not a key of the file."""
    source: str = field(default="", repr=False)
    """The level file's text. Not a key of the file."""
    file: Path | None = field(default=None, repr=False)
    """Where it was read from. Not a key of the file."""
    optional: frozenset[Cell] = frozenset()
    """Those of the cells in `loot` whose loot is not needed to win."""
    locks: tuple[Lock, ...] = ()
    ladder: Ladder = Ladder()  # noqa: RUF009 - it is frozen
    """The file's `[alarm]` and its `[[rung]]` tables."""

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle leaves the caches behind."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def check_cast(self) -> None:
        """Refuse a creature that lacks a section which the rules read."""
        for creature in self.survey.creatures:
            self.rules.require(creature)

    @property
    def is_on_routes(self) -> bool:
        """Whether every sentry's brain keeps to its route while calm."""
        return all(sentry.brain.kind.follows_route for sentry in self.sentries)

    @property
    def needed_loot(self) -> tuple[Cell, ...]:
        """That on the floor which a win needs."""
        return tuple(cell for cell in self.loot if cell not in self.optional)

    def needing_all_loot(self) -> "Level":
        """For planning a run that takes the optional loot too."""
        return replace(self, optional=frozenset())

    @cached_property
    def survey(self) -> Survey:
        """What the engine works out once about the level."""
        things = Things(self.loot, self.optional, self.exits, self.locks, self.ladder)
        return Survey(self.space, self.rules, self.player, self.sentries, self.allies, things)
