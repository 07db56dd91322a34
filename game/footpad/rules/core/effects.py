"""What a rule can do to the world. The engine knows these and no rule system.

Effects fall on the target unless they say otherwise. A duration is in rounds: a number, or a dice
expression that the engine rolls, which keeps it out of the odds.
"""

from dataclasses import dataclass
from typing import Literal

from footpad.dice.expression import Expression

Condition = Literal["stunned", "unconscious", "held", "distracted", "fleeing"]
Alertness = Literal["look", "investigate", "search", "alarm"]
Keeper = Literal["level", "attacker", "target", "pair"]
Value = str | int | bool | None


@dataclass(frozen=True, slots=True)
class Damage:
    """Lose hit points, and die on reaching none. A target that can still act knows it was attacked."""

    amount: int


@dataclass(frozen=True, slots=True)
class Kill:
    """Die, whatever the hit points. It makes no sound of its own."""


@dataclass(frozen=True, slots=True)
class Inflict:
    """Suffer a condition for `rounds` × `scale` rounds, or for good."""

    condition: Condition
    rounds: int | Expression | None = None
    scale: int = 1


@dataclass(frozen=True, slots=True)
class Bleed:
    """Take this damage afresh each round from the next one on, until dead."""

    damage: Expression
    minimum: int = 0


@dataclass(frozen=True, slots=True)
class Noise:
    """A sound from the target's cell, or the attacker's, that carries this many cells."""

    loudness: int
    at: Literal["target", "attacker"] = "target"


@dataclass(frozen=True, slots=True)
class Notice:
    """The target turns to look, comes over, starts a search, or has spotted the attacker."""

    level: Alertness


@dataclass(frozen=True, slots=True)
class Fight:
    """Open combat starts, with initiative. A surprised side may lose its first round."""

    surprised: Literal["attacker", "target"] | None = None


@dataclass(frozen=True, slots=True)
class Calm:
    """The target gives up its search and goes back to its duty."""


@dataclass(frozen=True, slots=True)
class RaiseAlarm:
    """The level's alarm goes up so many rungs of its ladder as the tick ends, if it has one."""

    rungs: int = 1


@dataclass(frozen=True, slots=True)
class SetState:
    """Remember a word or a number, to come back from `Situation.recall`. None forgets it.

    By default it is kept on the target, as `Situation.state`. With `rounds` it wears off, and what was there
    before comes back.
    """

    state: Value
    rounds: int | None = None
    key: str = "state"
    on: Keeper | int = "target"
    """Whose it is. `each_round` names an actor by number."""


@dataclass(frozen=True, slots=True)
class Spend:
    """The attacker pays energy."""

    amount: int


@dataclass(frozen=True, slots=True)
class Hold:
    """The attacker grips the target for these rounds. Letting go drops every `Later` still to come."""

    rounds: int


@dataclass(frozen=True, slots=True)
class Wait:
    """The attacker keeps still for these rounds. Being disturbed drops every `Later` still to come."""

    rounds: int


@dataclass(frozen=True, slots=True)
class Deed:
    """Something that only the map can carry out, on what the action was aimed at."""

    kind: Literal["pick-pocket", "take-hostage", "steal", "throw", "withdraw", "use-item"]


@dataclass(frozen=True, slots=True)
class Later:
    """Effects that fall this many rounds from now."""

    rounds: int
    effects: tuple["Effect", ...]


@dataclass(frozen=True, slots=True)
class OnOther:
    """Effects that fall on the target of `Situation.others[index]`."""

    index: int
    effects: tuple["Effect", ...]


Effect = (
    Damage
    | Kill
    | Inflict
    | Bleed
    | Noise
    | Notice
    | Fight
    | Calm
    | RaiseAlarm
    | SetState
    | Spend
    | Hold
    | Wait
    | Deed
    | Later
    | OnOther
)
