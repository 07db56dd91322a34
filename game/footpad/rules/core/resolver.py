"""What a rule system implements. A resolver's fields are its parameters."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from footpad.dice.dice import Dice
from footpad.rules.core.creature import Creature
from footpad.rules.core.effects import Effect, Notice, SetState
from footpad.rules.core.memory import Minds
from footpad.rules.core.parameters import Parameters
from footpad.rules.core.registration import register
from footpad.rules.core.situation import Situation, Trigger

UNNOTICED = "unnoticed"

ActionKind = Literal["takedown", "attack", "other"]
Aim = Literal["creature", "cell", "loot", "item", "self", "entrance"]


@dataclass(frozen=True, slots=True)
class Result:
    """How an attempt ended. `figures` are numbers whose odds are worth showing, such as `damage`."""

    outcome: str
    effects: tuple[Effect, ...] = ()
    figures: Mapping[str, int] = field(default_factory=dict)
    silent: bool = False
    """Spares an action of the kind `attack` the noise of a fight."""


def usual_notice(situation: Situation) -> Notice:
    """What a failed check does, unless its rule says otherwise."""
    return Notice("investigate" if situation.trigger == "glimpse" else "alarm")


@dataclass(frozen=True, slots=True)
class Action:
    """Something a resolver lets a creature try."""

    name: str
    summary: str
    kind: ActionKind = "takedown"
    """Takedowns and attacks use up the round's attack. Open combat uses the first `attack`."""
    aim: Aim = "creature"
    """What it is aimed at. Unless that is a creature, the target is the sentry likeliest to mind."""
    good: tuple[str, ...] = ()
    """The outcomes that count as success, for bots and for the colour of a bar."""
    armed: bool = True
    """False for a blow that is done bare-handed, so that no weapon is named for it."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A whole number that the player may set before acting. It arrives in `Situation.choices`."""

    name: str
    label: str
    least: int
    most: int
    default: int


class Resolver(Parameters):
    """What the two kinds of resolver share. Either kind may offer actions."""

    name: ClassVar[str]
    section: ClassVar[str | None] = None
    """The creature section that it reads."""
    new_traits: ClassVar[Mapping[str, str]] = {}
    """Traits that it lets creatures have, each with its meaning."""
    new_weapon_traits: ClassVar[Mapping[str, str]] = {}
    actions: ClassVar[tuple[Action, ...]] = ()
    presets: ClassVar[Mapping[str, tuple[Choice, ...]]] = {}
    """For each action, choices that answer beforehand what it would otherwise ask as it goes."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        register(cls)

    def refusal(self, action: str, situation: Situation) -> str | None:
        """Why the action is not possible now, or None if it is."""
        return None

    def needs_check(self, action: str, situation: Situation) -> bool:
        """Whether the stealth resolver must first be passed, with the trigger `action`."""
        return False

    def reach(self, action: str, situation: Situation) -> float:
        """How far off the target may be, in cells: the weapon's range for a blow, and otherwise an arm's."""
        violent = any(each.name == action and each.kind != "other" for each in self.actions)
        return situation.weapon.range if violent else 1

    def choices(self, action: str, situation: Situation) -> tuple[Choice, ...]:
        """What the player may decide beforehand."""
        return ()

    def resolve(self, action: str, situation: Situation, dice: Dice) -> Result:
        """Carry out one of `actions`. All chance must come from `dice`."""
        raise NotImplementedError(f"{self.name} lists the action {action!r} but has no resolve()")

    @property
    def keeps_rounds(self) -> bool:
        """Whether it has an `each_round` worth calling."""
        return type(self).each_round is not Resolver.each_round

    @property
    def links_sentries(self) -> bool:
        """Whether one sentry's memory can sway another's, or the rest.

        The solver must then track them all.
        """
        return False

    def each_round(self, minds: Minds, dice: Dice) -> tuple[SetState, ...]:
        """Changes to memory as a round starts.

        Unless it `links_sentries`, it may be shown only some of them.
        """
        return ()

    def state(self, situation: Situation) -> str | None:
        """A word to draw over the target, for systems that give each sentry a state."""
        return None


class StealthResolver(Resolver):
    """Decides whether the target notices the attacker."""

    triggers: ClassVar[frozenset[Trigger]] = frozenset({"glimpse", "approach"})

    def approach_radius(self) -> float:
        """How near, in cells, the attacker comes before an `approach` is asked."""
        return 2

    @abstractmethod
    def sneak(self, situation: Situation, dice: Dice) -> Result:
        """Any outcome but `unnoticed` is a failed check.

        A failure without effects gets the usual ones: after a glimpse the target comes to look, and
        otherwise it has spotted the attacker.
        """


class TakedownResolver(Resolver):
    """Decides what attacks do, and keeps the books of open combat."""

    @abstractmethod
    def hit_points(self, creature: Creature) -> int:
        """How much `Damage` the creature takes before it is dead."""

    def initiative(self, creature: Creature, dice: Dice) -> int:
        """The higher acts sooner. The player wins ties."""
        return dice.roll("Initiative", "d20")

    def acts_when_surprised(self, creature: Creature, dice: Dice) -> bool:
        """Whether a surprised creature gets its first round after all."""
        return False

    def breaks(self, creature: Creature, dice: Dice) -> bool:
        """Whether a sentry flees. Asked once, when it has lost half its hit points."""
        return False

    def energy(self, creature: Creature) -> int:
        """The pool that `Spend` draws on; 0 where the system has none."""
        return 0

    def recovery(self, creature: Creature) -> int:
        """Energy regained each round."""
        return 0
