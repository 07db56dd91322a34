"""Monsters in the JSON of the 5e-database project, as creatures with all three sections."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from footpad.errors import FootpadError, unknown
from footpad.formats.creature.formulas import SECTIONS, StatBlock, section_table
from footpad.formats.creature.monster_attacks import hit_damage, hit_parts, weapon_table
from footpad.formats.creature.monster_schema import Ability, Armour, Monster, modifier
from footpad.formats.files.disk import read_text
from footpad.formats.files.toml_file import from_table
from footpad.rules.core.creature import Creature
from footpad.rules.core.validation import dotted, validate
from footpad.space.cells import FEET

_CLANKING_ARMOUR = {"padded", "scale-mail", "half-plate", "ring-mail", "chain-mail", "splint", "plate"}
_THINKING_UNDEAD = 8
"""The Intelligence from which the undead are not mindless."""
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


def sound_monsters(path: Path) -> tuple[list[Imported], list[str]]:
    """The monsters in the file that can be read, and what is wrong with each of the others."""
    monsters, faults = [], []
    for entry in _entries(path):
        try:
            monsters.append(_convert(entry, path))
        except FootpadError as error:
            faults.append(str(error))
    return monsters, faults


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
    armour = monster.armour()
    attacks = [(action, dice) for action in monster.actions if (dice := hit_damage(action))]
    attack, bonus = (attacks[0][0].attack_bonus or 0, attacks[0][1].constant) if attacks else (0, 0)
    passive = monster.senses.passive_perception
    perception = monster.skill("perception", monster.wisdom) if passive is None else passive - 10
    traits = _traits(monster, kind, armour)
    mind = _mind(monster, kind)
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
        constitution=0 if kind == "undead" else monster.constitution,
        hit_dice=max(1, sum(count for count, _ in monster.hit_dice.dice)),
        challenge=int(monster.challenge_rating),
    )
    sections: dict[str, dict[str, Any]] = {section: section_table(block, section) for section in SECTIONS}
    sections["srd5"]["sneak_attack"] = next(filter(None, map(_sneak_attack, monster.special_abilities)), None)
    table = {
        "name": monster.name,
        "size": monster.size,
        "mind": mind,
        "traits": sorted(traits),
        "senses": _senses(monster),
        "estimated": [section for section in SECTIONS if section != "srd5"],
        **sections,
        "weapon": [weapon_table(action, dice.plus(-bonus)) for action, dice in attacks],
    }
    return Imported(from_table(table, label).validate(Creature), _left_out(monster))


def _mind(monster: Monster, kind: str) -> str:
    if kind == "undead" and monster.intelligence >= _THINKING_UNDEAD:
        return "intelligent"
    return _MINDS.get(kind, "beast" if monster.intelligence <= 3 else "intelligent")


def _senses(monster: Monster) -> dict[str, float | None]:
    """The range in cells of each sense that it has, or None where the stat block gives no range."""
    senses = monster.senses
    written = {
        "darkvision": f"{senses.darkvision} {senses.truesight}",
        "blindsight": f"{senses.blindsight} {senses.tremorsense}",
    }
    return {
        name: max(map(int, re.findall(r"(\d{1,5}) ?f", text)), default=0) / FEET or None
        for name, text in written.items()
        if text.strip()
    }


def _traits(monster: Monster, kind: str, armour: Armour) -> set[str]:
    keen = " ".join(
        f"{each.name} {each.desc}".lower() for each in monster.special_abilities if _is_keen(each)
    )
    marks = {
        **{name: reach is None for name, reach in _senses(monster).items()},
        "stun-immune": {"stunned", "unconscious"} & {each.index for each in monster.condition_immunities},
        "elite": monster.legendary_actions,
        "rarely-surprised": keen,
        "keen-hearing": "hearing" in keen or "smell" in keen,
        "keen-sight": "sight" in keen,
        "clanking": _CLANKING_ARMOUR & {each.index.removesuffix("-armor") for each in armour.armor},
    }
    return {*_TRAITS_BY_TYPE.get(kind, "").split(), *(trait for trait, mark in marks.items() if mark)}


def _is_keen(ability: Ability) -> bool:
    return ability.name.startswith("Keen")


def _sneak_attack(ability: Ability) -> str | None:
    dice = re.search(r"\((\d+d\d+)\)", ability.desc)
    return dice[1] if dice and ability.name.startswith("Sneak Attack") else None


def _left_out(monster: Monster) -> tuple[str, ...]:
    attacks = [action for action in monster.actions if action.parts()]
    marks = {
        "legendary actions": monster.legendary_actions,
        "damage types and resistances": monster.damage_immunities
        or monster.damage_resistances
        or monster.damage_vulnerabilities,
        "damage that needs a failed save or comes later": any(
            len(hit_parts(action)) < len(action.parts()) for action in attacks
        ),
        "being blind beyond its blindsight": "blind beyond" in monster.senses.blindsight,
        "every attack bonus but the first": len({action.attack_bonus for action in attacks}) > 1,
        "movement other than walking": monster.speed.keys() - {"walk"},
    }
    return (
        *(each.name for each in monster.special_abilities if not (_is_keen(each) or _sneak_attack(each))),
        *(each.name for each in monster.reactions),
        *(action.name for action in monster.actions if not action.parts()),
        *(what for what, mark in marks.items() if mark),
    )
