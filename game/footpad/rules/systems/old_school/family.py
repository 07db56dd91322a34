"""The `[osr]` section of a creature, and the traits that the old-school rules read."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from footpad.rules.core.family import Family, lacks
from footpad.rules.core.fields import MOST, Count, Number, Positive
from footpad.rules.core.parameters import Parameters

if TYPE_CHECKING:
    from footpad.rules.core.creature import Creature


class Osr(Parameters):
    """Old-school numbers. Armour class descends, and includes Dexterity."""

    hp: Positive
    hd: Count = 1
    con: Count = 0
    ac: Number = 9
    dex_ac: Number = 0
    thac0: Number = 19
    save: Number = 15
    morale: Number = 7
    stealth: Number = 0
    dex_mod: Number = 0
    armour_stealth: Annotated[int, Field(strict=True, ge=-MOST, le=0)] = 0
    damage_bonus: Number = 0


FAMILY = Family(
    "osr",
    Osr,
    traits={
        "helmet": "Saves better against a knockout.",
        "no-breath": "Cannot be choked.",
        "odd-anatomy": "Saves better against a cut throat.",
        "stun-immune": "Always saves against a knockout or a cut throat, and cannot be subdued.",
        "clots": "Does not bleed from a cut throat.",
        "easily-surprised": "Is surprised more often than most.",
        "rarely-surprised": "Is surprised less often than most.",
        "never-surprised": "Is never surprised.",
        "clanking": "Wears armour too loud to sneak in.",
        "takedown-training": "Knows how to subdue.",
        "on-watch": "Expects trouble, and so is harder to sneak up on.",
        "fatigued": "Is tired, and so is easier to sneak up on.",
        "camouflaged": "Only stumbles where another would be spotted.",
    },
    weapon_traits={
        "blunt": "Can knock out.",
        "blade": "Can cut a throat.",
        "small": "Can backstab.",
        "blackjack": "Makes a knockout harder to save against.",
        "loud": "Is heard when it is used.",
    },
    title="Old school",
    labels={
        "hp": "Hit points",
        "hd": "Hit dice",
        "ac": "AC, descending",
        "dex_ac": "Dex part of AC",
        "thac0": "THAC0",
        "damage_bonus": "Damage bonus",
        "save": "Saving throw",
        "morale": "Morale",
        "con": "Constitution",
        "dex_mod": "Dex modifier",
        "stealth": "Stealth bonus",
        "armour_stealth": "Armour's penalty",
    },
    summary="HP {hp}, AC {ac}, THAC0 {thac0}, morale {morale}",
    stealth={"stealth": "Stealth", "ac": "armour class (lighter armour)"},
)


def osr(creature: "Creature") -> Osr:
    """The creature's `[osr]` section, which it must have."""
    numbers: Osr | None = creature.osr
    if numbers is None:
        raise lacks(creature.name, "osr")
    return numbers
