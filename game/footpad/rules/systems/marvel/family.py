"""The `[murpg]` section of a creature, and the traits that the Marvel Universe rules read."""

from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import model_validator

from footpad.rules.core.family import Family, lacks
from footpad.rules.core.fields import READ_WORDS, WRITE_WORDS, Count, Number, Positive
from footpad.rules.core.parameters import Parameters

if TYPE_CHECKING:
    from footpad.rules.core.creature import Creature

SneakOption = Literal[
    "improved",
    "enhanced",
    "superior",
    "lightning",
    "ranged",
    "ranged-far",
    "power",
    "power-far",
    "vicious",
    "lethal",
]
CriticalOption = Literal["vicious", "lethal"]

_PREREQUISITES = {"enhanced": "improved", "superior": "enhanced"}


class Murpg(Parameters):
    """Marvel Universe numbers, in stones."""

    health: Positive
    energy: Count = 6
    close: Count = 1
    ranged: Count = 1
    bonus: Number = 0
    defense: Count = 0
    stealth: Number = 0
    notice: Number = 1
    intelligence: Count = 2
    agility: Count = 2
    speed: Count = 2
    initiative: Number = 2
    sneak: Count = 0
    sneak_options: Annotated[frozenset[SneakOption], READ_WORDS, WRITE_WORDS] = frozenset()
    critical: Count = 0
    critical_options: Annotated[frozenset[CriticalOption], READ_WORDS, WRITE_WORDS] = frozenset()

    @model_validator(mode="after")
    def _has_prerequisites(self) -> Self:
        for option, needed in _PREREQUISITES.items():
            if option in self.sneak_options and needed not in self.sneak_options:
                raise ValueError(f"the sneak option {option!r} needs {needed!r}. Add it to sneak_options.")
        return self


FAMILY = Family(
    "murpg",
    Murpg,
    traits={
        "no-vitals": "Takes no critical hits.",
    },
    weapon_traits={
        "loud": "Is heard even in a sneak attack.",
    },
    title="Marvel Universe",
    labels={
        "health": "Health",
        "energy": "Energy",
        "close": "Close Combat",
        "ranged": "Ranged Combat",
        "bonus": "Other modifiers",
        "defense": "Defense",
        "stealth": "Stealth",
        "notice": "Notice",
        "intelligence": "Intelligence",
        "agility": "Agility",
        "speed": "Speed",
        "initiative": "Initiative",
        "sneak": "Sneak Attack",
        "critical": "Critical Hit",
        "sneak_options": "Sneak Attack options",
        "critical_options": "Critical Hit options",
    },
    summary="Health {health}, defense {defense}, stealth {stealth}, notice {notice}",
    stealth={"stealth": "stones of Stealth"},
)


def murpg(creature: "Creature") -> Murpg:
    """The creature's `[murpg]` section, which it must have."""
    numbers: Murpg | None = creature.murpg
    if numbers is None:
        raise lacks(creature.name, "murpg")
    return numbers
