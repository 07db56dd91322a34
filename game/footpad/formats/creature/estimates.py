"""Fills in the sections that a creature lacks, and keeps them in step with the one that they came from."""

from collections.abc import Collection

from footpad.formats.creature import formulas
from footpad.formats.creature.formulas import SECTIONS
from footpad.rules.core.creature import Creature, Weapon, section_kinds


def source_section(creature: Creature) -> str | None:
    """The section that the others are estimated from, or None if it has none at all."""
    present = [name for name in SECTIONS if getattr(creature, name) is not None]
    return min(present, key=creature.has_estimates, default=None)


def completed(creature: Creature) -> Creature:
    """The creature with every section, if it has any. No number that it has already is changed."""
    missing = [name for name in SECTIONS if getattr(creature, name) is None]
    if not (missing or creature.estimated) or (source := source_section(creature)) is None:
        return creature
    block = formulas.stat_block(creature, source)
    sections = {name: section_kinds()[name](**formulas.section_table(block, name)) for name in missing}
    marks = {mark for mark in creature.estimated if mark.partition(".")[0] not in missing}
    creature = creature.model_copy(update={**sections, "estimated": frozenset({*marks, *missing})})
    # Beside a section that its author wrote, a weapon's key that is left out means its default.
    written = {formulas.weapon_key(name) for name in SECTIONS if not creature.has_estimates(name)}
    wanted = {formulas.weapon_key(name) for name in SECTIONS} - written
    if len(wanted) != 1:
        return creature
    (key,) = wanted
    weapons = (each if key in each.model_fields_set else _estimated(each, key) for each in creature.weapons)
    return creature.model_copy(update={"weapons": tuple(weapons)})


def followed(old: Creature, new: Creature, keys: Collection[str]) -> Creature:
    """`new`, which is `old` with these dotted keys set. Those are estimates no more; the rest follow them."""
    new = new.model_copy(update={"estimated": _marks_without(old, new, keys)})
    source = source_section(old)
    # Estimates that the formulas would not give were edited in a file, or draw on more of a monster.
    if source and _reworked(old, source) == old:
        new = _reworked(new, source)
    if "weapon" in keys:
        return new
    weapons = (
        weapon_followed(was_held, held, [key.removeprefix(f"weapon.{number}.") for key in keys])
        for number, (was_held, held) in enumerate(zip(old.weapons, new.weapons, strict=True), 1)
    )
    return new.model_copy(update={"weapons": tuple(weapons)})


def _marks_without(old: Creature, new: Creature, keys: Collection[str]) -> frozenset[str]:
    marks = set(new.estimated)
    for key in keys:
        section, _, number = key.partition(".")
        if section in SECTIONS and old.has_estimates(section):
            every = {f"{section}.{name}" for name in section_kinds()[section].model_fields}
            if section in marks:
                marks = marks - {section} | every
            marks -= {key} if number else every
    return frozenset(marks)


def _reworked(creature: Creature, source: str) -> Creature:
    """The creature with every estimate worked out afresh."""
    block, sections = formulas.stat_block(creature, source), {}
    for name in SECTIONS:
        if name != source and creature.has_estimates(name):
            table = formulas.section_table(block, name)
            fresh = {key: value for key, value in table.items() if creature.is_estimate(name, key)}
            sections[name] = getattr(creature, name).model_copy(update=fresh)
    return creature.model_copy(update=sections)


def weapon_followed(old: Weapon, new: Weapon, keys: Collection[str]) -> Weapon:
    """What `followed` does, for a weapon."""
    key = new.estimated
    if key in keys:
        return new.model_copy(update={"estimated": None})
    if key and getattr(old, key) == getattr(_estimated(old, key), key):
        return _estimated(new, key)
    return new


def _estimated(weapon: Weapon, key: str) -> Weapon:
    if key == "stones":
        return weapon.model_copy(update={key: formulas.stones_for(weapon.damage), "estimated": key})
    damage = formulas.damage_for(weapon.stones * weapon.multiplier)
    return weapon.model_copy(update={key: damage, "estimated": key})
