"""Creatures and their weapons, with a section of numbers for each family of rules."""

import math
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from pydantic import Field, create_model

from footpad.dice.expression import parse
from footpad.rules.core.family import shipped_families
from footpad.rules.core.fields import MOST, READ_WORDS, WRITE_WORDS, DiceField, Name, Number, Positive
from footpad.rules.core.parameters import Parameters
from footpad.rules.core.traits import Trait, WeaponTrait

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Mind = Literal["intelligent", "beast", "undead", "construct"]
SIZES: tuple[Size, ...] = get_args(Size)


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

    darkvision: Annotated[float, Field(strict=True, gt=0, le=MOST)] | None = None
    blindsight: Annotated[float, Field(strict=True, gt=0, le=MOST)] | None = None


_NO_RANGES = SenseRanges.model_construct()


class _Body(Parameters):
    """The keys of a creature that come before its sections."""

    name: Name
    look: Name | None = None
    """The sprite's name."""
    size: Size = "medium"
    mind: Mind = "intelligent"
    traits: Annotated[frozenset[Trait], READ_WORDS, WRITE_WORDS] = frozenset()
    senses: SenseRanges = Field(default=_NO_RANGES, exclude_if=lambda ranges: ranges == _NO_RANGES)


if TYPE_CHECKING:

    class _WithSections(_Body):
        def __getattr__(self, section: str) -> Any: ...

else:
    _WithSections = create_model(
        "_WithSections",
        __base__=_Body,
        **{family.section: (family.numbers | None, None) for family in shipped_families()},
    )


class Creature(_WithSections):
    """Anyone who sneaks or stands guard. It has a field for each family's section, which may be None."""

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
