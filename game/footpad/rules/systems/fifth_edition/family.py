"""The `[srd5]` section of a creature, and the traits that the fifth-edition rules read."""

from typing import TYPE_CHECKING

from pydantic import Field

from footpad.rules.core.family import Family, lacks
from footpad.rules.core.fields import DiceField, Number, Positive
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
    sneak_attack: DiceField | None = Field(default=None, exclude_if=lambda dice: dice is None)
    """Added to the damage with advantage, or with an ally next to the target."""


FAMILY = Family(
    "srd5",
    Srd5,
    traits={
        "elite": "Takes a critical hit from a silent takedown, in place of dying.",
        "no-vitals": "Has no vital spot, so a silent takedown is only a critical hit.",
        "keen-hearing": "Has advantage on Perception against an approach, by hearing or smell.",
        "keen-sight": "Has advantage on Perception for a glimpse.",
        "clanking": "Wears loud armour: disadvantage on Stealth.",
        "muffled": "Has advantage on Stealth.",
        "lucky": "Rerolls a natural 1 on a d20, once.",
        "reliable": "Counts a Stealth die of 9 or less as 10.",
    },
    weapon_traits={},
    title="Fifth edition",
    labels={
        "hp": "Hit points",
        "ac": "Armour class",
        "stealth": "Stealth bonus",
        "perception": "Perception bonus",
        "attack": "Attack bonus",
        "damage_bonus": "Damage bonus",
        "sneak_attack": "Sneak Attack dice",
    },
    summary="HP {hp}, AC {ac}, Stealth {stealth:+}, Perception {perception:+}",
    stealth={"stealth": "Stealth"},
)


def srd5(creature: "Creature") -> Srd5:
    """The creature's `[srd5]` section, which it must have."""
    numbers: Srd5 | None = creature.srd5
    if numbers is None:
        raise lacks(creature.name, "srd5")
    return numbers
