"""Turns one system's numbers into another's, by way of fifth edition, as docs/creatures.md lists."""

from collections.abc import Callable, Collection
from fractions import Fraction
from typing import NamedTuple

from footpad.dice.expression import Expression, parse
from footpad.rules.core.creature import Creature
from footpad.rules.core.fields import MOST

_DICE_BY_STONES = ("1d2", "1d4", "1d6", "1d10", "2d6", "2d8", "2d10", "2d12", "3d10", "4d8", "3d12")
_PERCEPTION_BY_TRAIT = {"never-surprised": 5, "rarely-surprised": 3, "easily-surprised": -2}
_TOP_RANK = 10


class StatBlock(NamedTuple):
    """A creature in fifth-edition terms. What is None is guessed from the rest."""

    mind: str
    traits: Collection[str]
    hp: int
    ac: int
    attack: int
    damage_bonus: int
    stealth: int
    perception: int
    dex_mod: int | None = None
    int_mod: int | None = None
    constitution: int = 10
    hit_dice: int | None = None
    challenge: int | None = None


def _from_srd5(creature: Creature) -> StatBlock:
    return StatBlock(creature.mind, creature.traits, **creature.srd5.model_dump(exclude={"sneak_attack"}))


def _from_osr(creature: Creature) -> StatBlock:
    osr, traits = creature.osr, creature.traits
    return StatBlock(
        creature.mind,
        traits,
        hp=(3 * osr.hp + 1) // 2,
        ac=19 - osr.ac,
        attack=20 - osr.thac0,
        damage_bonus=osr.damage_bonus,
        stealth=osr.stealth + osr.dex_mod + osr.armour_stealth,
        perception=next((bonus for trait, bonus in _PERCEPTION_BY_TRAIT.items() if trait in traits), 0),
        dex_mod=osr.dex_mod,
    )


def _from_murpg(creature: Creature) -> StatBlock:
    murpg = creature.murpg
    return StatBlock(
        creature.mind,
        creature.traits,
        hp=max(1, 4 * (murpg.health - 1) ** 2),
        ac=10 + 2 * murpg.defense,
        attack=_bonus(max(murpg.close, murpg.ranged)) + 1,
        damage_bonus=murpg.bonus,
        stealth=_bonus(murpg.stealth + 1),
        perception=_bonus(murpg.notice),
        dex_mod=_bonus(murpg.agility),
    )


def _to_srd5(block: StatBlock) -> dict[str, int]:
    return {
        key: getattr(block, key) for key in ("hp", "ac", "attack", "damage_bonus", "stealth", "perception")
    }


def _to_osr(block: StatBlock) -> dict[str, int]:
    hp = block.hit_dice * 9 // 2 if block.hit_dice else (2 * block.hp + 1) // 3
    hit_dice = block.hit_dice or max(1, (4 * hp + 9) // 18)
    challenge = hit_dice // 2 if block.challenge is None else block.challenge
    lifeless, dexterity = block.mind in ("undead", "construct"), _dexterity(block)
    return {
        "hp": hp,
        "hd": hit_dice,
        "con": 0 if lifeless else block.constitution,
        "ac": 19 - block.ac,
        "dex_ac": 0 if "clanking" in block.traits else -dexterity,
        "thac0": 20 - block.attack,
        "save": max(4, 16 - hit_dice // 2),
        "morale": 12 if lifeless else min(12, 7 + challenge // 2),
        "stealth": block.stealth - dexterity,
        "dex_mod": dexterity,
        "damage_bonus": block.damage_bonus,
    }


def _to_murpg(block: StatBlock) -> dict[str, int]:
    health = min(_TOP_RANK, 1 + round(block.hp**0.5 / 2))
    agility = _rank(_dexterity(block))
    wits = (-4 if block.mind == "beast" else 0) if block.int_mod is None else block.int_mod
    return {
        "health": health,
        "energy": 3 * health,
        "close": _rank(block.attack),
        "ranged": _rank(block.attack),
        "defense": max(0, (block.ac - 10) // 2),
        "stealth": _rank(block.stealth) - 1,
        "notice": _rank(block.perception),
        "intelligence": _rank(wits),
        "agility": agility,
        "speed": agility,
        "initiative": agility,
    }


def _dexterity(block: StatBlock) -> int:
    return min(3, max(-3, block.stealth // 2)) if block.dex_mod is None else block.dex_mod


def _rank(bonus: int) -> int:
    return min(_TOP_RANK, max(1, 2 + bonus // 2))


def _bonus(rank: int) -> int:
    return 2 * rank - 4


class _System(NamedTuple):
    read: Callable[[Creature], StatBlock]
    write: Callable[[StatBlock], dict[str, int]]
    weapon_key: str


_SYSTEMS = {
    "srd5": _System(_from_srd5, _to_srd5, "damage"),
    "osr": _System(_from_osr, _to_osr, "damage"),
    "murpg": _System(_from_murpg, _to_murpg, "stones"),
}
SECTIONS = tuple(_SYSTEMS)
"""The best one to estimate from comes first."""


def stat_block(creature: Creature, section: str) -> StatBlock:
    """The creature as one of its sections describes it."""
    return _SYSTEMS[section].read(creature)


def section_table(block: StatBlock, section: str) -> dict[str, int]:
    """A section's numbers, within the limits of a file."""
    return {key: min(MOST, max(-MOST, value)) for key, value in _SYSTEMS[section].write(block).items()}


def weapon_key(section: str) -> str:
    """The key of a weapon that this section's rules read."""
    return _SYSTEMS[section].weapon_key


def stones_for(damage: Expression) -> int:
    return min(_TOP_RANK, max(0, (_mean(damage) + 1) // 2))


def _mean(damage: Expression) -> Fraction:
    """Halfway is exact for plain dice, and stands in where counting would hold up the loading of a file."""
    few = sum(abs(count) for count, _ in damage.dice) <= 12 and damage.most - damage.least <= 1000
    if damage.styles and few and damage.countable:
        ways = damage.distribution()
        return Fraction(sum(total * count for total, count in ways), sum(count for _, count in ways))
    return Fraction(damage.least + damage.most, 2)


def damage_for(stones: int) -> Expression:
    return parse(_DICE_BY_STONES[min(_TOP_RANK, max(0, stones))])
