"""Creatures and their weapons, with a section of numbers for each family of rules."""

import math
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field, create_model

from footpad.dice.expression import parse
from footpad.errors import unknown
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
    estimated: Literal["damage", "stones"] | None = Field(default=None, exclude_if=lambda key: key is None)
    """The key that was worked out from the other."""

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
    token: Annotated[str, Field(min_length=1, max_length=4096)] | None = Field(
        default=None, exclude_if=lambda path: path is None
    )
    """The path of a picture to draw in place of the sprite. It is absolute once the creature is loaded."""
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


@cache
def section_kinds() -> dict[str, type[Parameters]]:
    """The keys of each section, by its name."""
    return {family.section: family.numbers for family in shipped_families()}


def _estimate_mark(word: str) -> str:
    mark, kinds = word.strip().lower(), section_kinds()
    section, dot, key = mark.partition(".")
    if section not in kinds:
        raise ValueError(unknown("section", section, kinds))
    if dot and key not in kinds[section].model_fields:
        raise ValueError(unknown("key", key, kinds[section].model_fields))
    return mark


_Marks = Annotated[frozenset[Annotated[str, AfterValidator(_estimate_mark)]], READ_WORDS, WRITE_WORDS]


class Creature(_WithSections):
    """Anyone who sneaks or stands guard. It has a field for each family's section, which may be None."""

    house: dict[str, Number] = Field(default_factory=dict)
    """Numbers for plug-ins to read."""
    weapons: tuple[Weapon, ...] = Field(default=(), alias="weapon", max_length=100)
    estimated: _Marks = Field(default=frozenset(), exclude_if=lambda marks: not marks)
    """Sections, or single keys as `section.key`, whose numbers were worked out from another section."""

    def __hash__(self) -> int:
        # `house` is a dict, and hashing every number would slow the caches that are keyed on creatures.
        return hash((self.name, self.traits))

    def has_estimates(self, section: str) -> bool:
        """Whether any number in a section is an estimate."""
        return any(mark.partition(".")[0] == section for mark in self.estimated)

    def is_estimate(self, section: str, key: str) -> bool:
        """Whether one number is an estimate."""
        return section in self.estimated or f"{section}.{key}" in self.estimated

    def sense_range(self, name: Literal["darkvision", "blindsight"]) -> float:
        """How far a sense reaches, in cells: its range in `senses`, no limit for the bare trait, else 0."""
        reach: float | None = getattr(self.senses, name)
        return reach or (math.inf if name in self.traits else 0)
