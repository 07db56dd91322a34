"""Creatures and their weapons, with a section of numbers for each family of rules."""

import math
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from footpad.dice.expression import parse
from footpad.errors import FootpadError
from footpad.rules.core.fields import READ_WORDS, WRITE_WORDS, DiceField
from footpad.rules.core.parameters import Parameters

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Mind = Literal["intelligent", "beast", "undead", "construct"]
Trait = Literal[
    "helmet",
    "no-breath",
    "odd-anatomy",
    "no-vitals",
    "stun-immune",
    "clots",
    "elite",
    "easily-surprised",
    "rarely-surprised",
    "never-surprised",
    "clanking",
    "takedown-training",
    "on-watch",
    "fatigued",
    "camouflaged",
    "darkvision",
    "blindsight",
]
WeaponTrait = Literal["blunt", "blade", "ranged", "power", "small", "blackjack", "loud"]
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

SIZES: tuple[Size, ...] = get_args(Size)
_PREREQUISITES = {"enhanced": "improved", "superior": "enhanced"}
_MOST = 1_000_000

Number = Annotated[int, Field(strict=True, ge=-_MOST, le=_MOST)]
Count = Annotated[int, Field(strict=True, ge=0, le=_MOST)]
Positive = Annotated[int, Field(strict=True, ge=1, le=_MOST)]
Name = Annotated[str, Field(min_length=1, max_length=200)]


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
    armour_stealth: Annotated[int, Field(strict=True, ge=-_MOST, le=0)] = 0
    damage_bonus: Number = 0


class Srd5(Parameters):
    """Fifth-edition numbers. `stealth` and `perception` are bonuses."""

    hp: Positive
    ac: Number = 10
    attack: Number = 0
    damage_bonus: Number = 0
    stealth: Number = 0
    perception: Number = 0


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


class Weapon(Parameters):
    """`damage` serves the dice systems, `stones` and `multiplier` the diceless one. `range` is in cells."""

    name: Name
    damage: DiceField = parse("1d4")
    stones: Number = 0
    multiplier: Positive = 1
    range: Positive = 1
    traits: Annotated[frozenset[WeaponTrait], READ_WORDS, WRITE_WORDS] = frozenset()

    @property
    def melee(self) -> bool:
        """Neither ranged nor a power."""
        return "ranged" not in self.traits and "power" not in self.traits


UNARMED = Weapon.model_construct(name="bare hands", damage=parse("1d2"))


class SenseRanges(Parameters):
    """How far each special sense reaches, in cells."""

    darkvision: Annotated[float, Field(strict=True, gt=0, le=_MOST)] | None = None
    blindsight: Annotated[float, Field(strict=True, gt=0, le=_MOST)] | None = None


_NO_RANGES = SenseRanges.model_construct()


class Creature(Parameters):
    """Anyone who sneaks or stands guard."""

    name: Name
    look: Name | None = None
    """The sprite's name."""
    size: Size = "medium"
    mind: Mind = "intelligent"
    traits: Annotated[frozenset[Trait], READ_WORDS, WRITE_WORDS] = frozenset()
    senses: SenseRanges = Field(default=_NO_RANGES, exclude_if=lambda ranges: ranges == _NO_RANGES)
    osr: Osr | None = None
    srd5: Srd5 | None = None
    murpg: Murpg | None = None
    house: dict[str, Number] = Field(default_factory=dict)
    """Numbers for plug-ins to read."""
    weapons: tuple[Weapon, ...] = Field(default=(), alias="weapon", max_length=100)

    def __hash__(self) -> int:
        # `house` is a dict, and hashing every number would slow the caches that are keyed on creatures.
        return hash((self.name, self.traits))

    def sense_range(self, name: Literal["darkvision", "blindsight"]) -> float:
        """How far a sense reaches, in cells: its range in `senses`, no limit for the bare trait, else 0."""
        reach: float | None = getattr(self.senses, name)
        return reach or (math.inf if name in self.traits else 0)


def lacks(creature: Creature, section: str, reader: str = "this rule") -> FootpadError:
    """The complaint about a missing section."""
    return FootpadError(
        f"{creature.name} has no [{section}] section, which {reader} needs. Add one to its file."
    )


def osr(creature: Creature) -> Osr:
    """The creature's `[osr]` section, which it must have."""
    if creature.osr is None:
        raise lacks(creature, "osr")
    return creature.osr


def srd5(creature: Creature) -> Srd5:
    """The creature's `[srd5]` section, which it must have."""
    if creature.srd5 is None:
        raise lacks(creature, "srd5")
    return creature.srd5


def murpg(creature: Creature) -> Murpg:
    """The creature's `[murpg]` section, which it must have."""
    if creature.murpg is None:
        raise lacks(creature, "murpg")
    return creature.murpg
