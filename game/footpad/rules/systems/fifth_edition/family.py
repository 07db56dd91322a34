"""The `[srd5]` section of a creature, and the traits that the fifth-edition rules read."""

from typing import TYPE_CHECKING

from footpad.rules.core.family import Family, lacks
from footpad.rules.core.fields import Number, Positive
from footpad.rules.core.parameters import Parameters

if TYPE_CHECKING:
    from footpad.rules.core.creature import Creature


class Srd5(Parameters):
    """Fifth-edition numbers. `stealth` and `perception` are bonuses."""

    hp: Positive
    ac: Number = 10
    attack: Number = 0
    damage_bonus: Number = 0
    stealth: Number = 0
    perception: Number = 0


FAMILY = Family(
    "srd5",
    Srd5,
    traits={
        "elite": "Takes a critical hit from a silent takedown, in place of dying.",
        "no-vitals": "Has no vital spot, so a silent takedown is only a critical hit.",
    },
    weapon_traits={},
)


def srd5(creature: "Creature") -> Srd5:
    """The creature's `[srd5]` section, which it must have."""
    numbers: Srd5 | None = creature.srd5
    if numbers is None:
        raise lacks(creature.name, "srd5")
    return numbers
