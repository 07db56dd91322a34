"""The keys that we read of a monster in the JSON of the 5e-database project."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from footpad.rules.core.fields import DiceField

Score = Annotated[int, Field(ge=0, le=100)]


class _Foreign(BaseModel):
    """Part of another project's format, of which we read only some keys."""

    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)


class _Reference(_Foreign):
    index: str = ""
    name: str = ""


class Ability(_Foreign):
    name: str = ""
    desc: str = ""


class Armour(_Foreign):
    value: int
    armor: list[_Reference] = []


class _Proficiency(_Foreign):
    value: int
    proficiency: _Reference


class _Options(_Foreign):
    options: list["Damage"] = []


class Damage(_Foreign):
    damage_dice: DiceField | None = None
    damage_type: _Reference = _Reference.model_construct()
    dc: object = None
    """The saving throw that it depends on."""
    choice: _Options | None = Field(default=None, alias="from")

    def first(self) -> "Damage":
        """A versatile weapon offers a choice, whose first option is the one-handed grip."""
        return self.choice.options[0] if self.choice and self.choice.options else self


class MonsterAction(_Foreign):
    name: str
    desc: str = ""
    attack_bonus: int | None = None
    damage: list[Damage] = []

    def parts(self) -> list[Damage]:
        """Each damage that it lists, or none if this is no attack."""
        firsts = (part.first() for part in self.damage)
        return [] if self.attack_bonus is None else [part for part in firsts if part.damage_dice]


class _Senses(_Foreign):
    passive_perception: int | None = None
    darkvision: str = ""
    blindsight: str = ""
    truesight: str = ""
    tremorsense: str = ""


class Monster(_Foreign):
    name: str
    size: str
    type: str
    hit_points: int
    hit_dice: DiceField
    armor_class: Annotated[list[Armour], Field(min_length=1)] | int
    dexterity: Score
    constitution: Score
    intelligence: Score
    wisdom: Score
    challenge_rating: Annotated[float, Field(ge=0, le=100)] = 0
    speed: dict[str, object] = {}
    senses: _Senses = _Senses.model_construct()
    proficiencies: list[_Proficiency] = []
    condition_immunities: list[_Reference] = []
    damage_immunities: list[object] = []
    damage_resistances: list[object] = []
    damage_vulnerabilities: list[object] = []
    special_abilities: list[Ability] = []
    actions: list[MonsterAction] = []
    reactions: list[_Reference] = []
    legendary_actions: list[_Reference] = []

    def armour(self) -> Armour:
        """The first armour class listed, or a better one that counts what it wears, such as a shield.

        Any others need a spell, a shape or a posture.
        """
        if isinstance(self.armor_class, int):
            return Armour(value=self.armor_class)
        usual = [self.armor_class[0], *(each for each in self.armor_class[1:] if each.armor)]
        worn = [piece for each in usual for piece in each.armor]
        return Armour(value=max(each.value for each in usual), armor=worn)

    def skill(self, name: str, score: int) -> int:
        bonuses = (each.value for each in self.proficiencies if each.proficiency.index == f"skill-{name}")
        return next(bonuses, modifier(score))


def modifier(score: int) -> int:
    return (score - 10) // 2
