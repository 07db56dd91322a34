"""Monsters in the JSON of the 5e-database project, as creatures with all three sections."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from footpad.dice.expression import Expression
from footpad.errors import FootpadError, unknown
from footpad.formats.creature.formulas import SECTIONS, StatBlock, section_table, stones_for
from footpad.formats.creature.monster_schema import Armour, Monster, MonsterAction, modifier
from footpad.formats.files.toml_file import from_table, read_text
from footpad.rules.core.creature import Creature
from footpad.rules.core.validation import dotted, validate

_FEET = 5
_SMALL_WEAPONS = ("dagger", "knife", "shortsword", "sickle", "light hammer")
_CLANKING_ARMOUR = {"ring-mail", "chain-mail", "splint-armor", "plate-armor", "splint", "plate"}
_MINDS = {"undead": "undead", "construct": "construct", "beast": "beast", "ooze": "beast"}
_TRAITS_BY_TYPE = {
    "ooze": "no-vitals no-breath odd-anatomy clots",
    "elemental": "no-vitals no-breath odd-anatomy clots",
    "construct": "no-vitals no-breath odd-anatomy clots",
    "swarm": "no-vitals odd-anatomy",
    "plant": "no-vitals no-breath odd-anatomy",
    "undead": "no-breath clots",
    "aberration": "odd-anatomy",
}


@dataclass(frozen=True, slots=True)
class Imported:
    """A monster as a creature, and what did not carry over."""

    creature: Creature
    left_out: tuple[str, ...]


def load_monster(path: Path, name: str | None = None) -> Imported:
    """The file's only monster, or the one with this name or index."""
    entries = _entries(path)
    if name is None and len(entries) > 1:
        example = f"{path.name}#{slug(_name(entries[0]))}"
        raise FootpadError(f"{path} holds {len(entries)} monsters. Name one, as in {example}.")
    for entry in entries:
        if name is None or slug(name) in (slug(_name(entry)), entry.get("index")):
            return _convert(entry, path)
    raise FootpadError(f"{path}: {unknown('monster', name or '', (slug(_name(entry)) for entry in entries))}")


def load_monsters(path: Path) -> list[Imported]:
    """Every monster in the file."""
    return [_convert(entry, path) for entry in _entries(path)]


def holds_monsters(data: object) -> bool:
    """Whether parsed JSON looks like a monster, or a list of them."""
    first = data[0] if isinstance(data, list) and data else data
    return isinstance(first, dict) and bool({"hit_points", "armor_class"} & first.keys())


def read_json(path: Path) -> Any:
    """The file's JSON."""
    try:
        return json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise FootpadError(f"{path}: this is not valid JSON: {error}.") from None


def _entries(path: Path) -> list[dict[str, Any]]:
    data = read_json(path)
    entries = data if isinstance(data, list) else [data]
    if not holds_monsters(data) or not all(isinstance(entry, dict) for entry in entries):
        raise FootpadError(f"{path}: this is not a 5e-database monster, or a list of them.")
    return entries


def _name(entry: dict[str, Any]) -> str:
    return str(entry.get("name", "monster"))[:200]


def slug(name: str) -> str:
    """A name as it goes in a file's name, such as `hill-giant`."""
    return re.sub(r"\W+", "-", name.lower()).strip("-")[:60] or "monster"


def _convert(entry: dict[str, Any], path: Path) -> Imported:
    """The formulas are listed in docs/creatures.md."""
    label = f"{path}, {_name(entry)}"
    given = {key: value for key, value in entry.items() if value is not None}
    monster = validate(Monster, given, lambda key: f"{label}, {dotted(key)}".rstrip(", "))
    kind = monster.type.lower().partition(" ")[0]
    armour = (
        monster.armor_class[0] if isinstance(monster.armor_class, list) else Armour(value=monster.armor_class)
    )
    attacks = [(action, dice) for action in monster.actions if (dice := action.dice())]
    attack, bonus = (attacks[0][0].attack_bonus or 0, attacks[0][1].constant) if attacks else (0, 0)
    passive = monster.senses.passive_perception
    perception = monster.skill("perception", monster.wisdom) if passive is None else passive - 10
    traits = _traits(monster, kind, armour)
    mind = _MINDS.get(kind, "beast" if monster.intelligence <= 3 else "intelligent")
    own = {
        "hp": monster.hit_points,
        "ac": armour.value,
        "attack": attack,
        "damage_bonus": bonus,
        "stealth": monster.skill("stealth", monster.dexterity),
        "perception": perception,
    }
    # Checked first, since the formulas take the root of its hit points.
    from_table({"name": monster.name, "srd5": own}, label).validate(Creature)
    block = StatBlock(
        mind,
        traits,
        **own,
        dex_mod=modifier(monster.dexterity),
        int_mod=modifier(monster.intelligence),
        constitution=monster.constitution,
        hit_dice=max(1, sum(count for count, _ in monster.hit_dice.dice)),
        challenge=int(monster.challenge_rating),
    )
    table = {
        "name": monster.name,
        "size": monster.size,
        "mind": mind,
        "traits": sorted(traits),
        "estimated": [section for section in SECTIONS if section != "srd5"],
        **{section: section_table(block, section) for section in SECTIONS},
        "weapon": [_weapon(action, dice.plus(-bonus)) for action, dice in attacks],
    }
    return Imported(from_table(table, label).validate(Creature), _left_out(monster))


def _traits(monster: Monster, kind: str, armour: Armour) -> set[str]:
    senses = monster.senses
    marks = {
        "darkvision": senses.darkvision or senses.truesight,
        "blindsight": senses.blindsight or senses.tremorsense,
        "stun-immune": {"stunned", "unconscious"} & {each.index for each in monster.condition_immunities},
        "elite": monster.legendary_actions,
        "rarely-surprised": any(each.name.startswith("Keen") for each in monster.special_abilities),
        "clanking": _CLANKING_ARMOUR & {each.index for each in armour.armor},
    }
    return {*_TRAITS_BY_TYPE.get(kind, "").split(), *(trait for trait, mark in marks.items() if mark)}


def _weapon(action: MonsterAction, damage: Expression) -> dict[str, Any]:
    name, words, hurts = action.name.lower(), action.desc.lower(), action.damage[0].first().damage_type.index
    ranged = words.startswith("ranged")
    feet = re.search(r"range (\d{1,5})" if ranged else r"reach (\d{1,5})", words)
    marks = {
        "power" if "spell attack" in words else "ranged": ranged,
        "blunt": not ranged and hurts == "bludgeoning",
        "blade": not ranged
        and (hurts == "slashing" or name.endswith(("sword", "dagger", "knife", "rapier"))),
        "small": name in _SMALL_WEAPONS,
    }
    return {
        "name": name,
        "damage": str(damage),
        "stones": stones_for(damage),
        "estimated": "stones",
        "range": max(1, int(feet[1]) // _FEET if feet else 1),
        "traits": [trait for trait, mark in marks.items() if mark],
    }


def _left_out(monster: Monster) -> tuple[str, ...]:
    attacks = {action.attack_bonus for action in monster.actions if action.dice()}
    senses = monster.senses
    marks = {
        "legendary actions": monster.legendary_actions,
        "damage types and resistances": monster.damage_immunities
        or monster.damage_resistances
        or monster.damage_vulnerabilities,
        "the range of its senses": senses.darkvision
        or senses.blindsight
        or senses.truesight
        or senses.tremorsense,
        "every attack bonus but the first": len(attacks) > 1,
        "movement other than walking": monster.speed.keys() - {"walk"},
    }
    abilities = (each.name for each in (*monster.special_abilities, *monster.reactions))
    return (
        *(name for name in abilities if not name.startswith("Keen")),
        *(action.name for action in monster.actions if not action.dice()),
        *(what for what, mark in marks.items() if mark),
    )
