"""Creature files, and changes to a creature by key."""

import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from footpad.errors import FootpadError
from footpad.formats.creature.estimates import completed, followed, weapon_followed
from footpad.formats.files.disk import save_atomically
from footpad.formats.files.inputs import note_input
from footpad.formats.files.paths import path_at, path_from
from footpad.formats.files.shipped import find_file, shipped_files
from footpad.formats.files.toml_file import FORMAT, from_table, read_toml
from footpad.rules.core.creature import UNARMED, Creature, Weapon
from footpad.rules.core.validation import dotted, validate
from footpad.text import printable


def shipped_creatures() -> tuple[str, ...]:
    """The names of the shipped cast."""
    return tuple(shipped_files("creature"))


def load_creature(name_or_path: str | Path, folder: Path | None = None) -> Creature:
    """A shipped creature, a creature file, or a monster as in `FILE.json#name`. Paths start at `folder`."""
    if monster := split_monster_name(str(name_or_path)):
        from footpad.formats.creature.monsters import load_monster

        return load_monster(find_file("creature", monster[0], folder), monster[1]).creature
    path = find_file("creature", name_or_path, folder)
    if path not in shipped_files("creature").values():
        return _read(path)
    note_input(path)
    return _read_shipped(path)


def split_monster_name(text: str) -> tuple[str, str | None] | None:
    """The file and monster in `FILE.json`, `FILE.json:Name` or `FILE.json#name`; otherwise None."""
    match = re.fullmatch(r"(.*\.json)(?:[:#](.+))?", text, re.IGNORECASE)
    return (match[1], match[2]) if match else None


def _read(path: Path) -> Creature:
    file = read_toml(path)
    if not file.table:
        raise FootpadError(
            f"{path}: the file is empty. A creature needs a section, such as [srd5] with its hp."
        )
    file.table.setdefault("name", path.stem)
    return _with_token_from(path.parent, completed(file.validate(Creature)))


def _with_token_from(folder: Path, creature: Creature) -> Creature:
    """The picture is not opened here, because a game needs none."""
    if creature.token is None:
        return creature
    path = Path(os.path.normpath(path_at(folder.resolve(), printable(creature.token))))
    note_input(path)
    return creature.model_copy(update={"token": str(path)})


_read_shipped = cache(_read)


def creature_from_table(table: Mapping[str, Any], label: str = "creature") -> Creature:
    """A creature from what its file would hold. `label` names it in messages."""
    return completed(from_table(table, label).validate(Creature))


def creature_in_level(source: str | Mapping[str, Any], folder: Path | None, name: str) -> Creature:
    """A creature as a level gives it: by name, by path, or as a table, where `name` is its default name."""
    if isinstance(source, str):
        return load_creature(source, folder)
    return _with_token_from(folder or Path(), creature_from_table({"name": name, **source}, ""))


def creature_table(creature: Creature, folder: Path | None = None) -> dict[str, Any]:
    """What the creature's file in `folder` would hold. Estimates go in with their marks, for replays."""
    table = creature.model_dump(mode="json", by_alias=True, exclude_none=True)
    if creature.token and folder:
        table["token"] = path_from(folder, Path(creature.token).absolute())
    return {"format": FORMAT} | {key: value for key, value in table.items() if value != {}}


def save_creature(creature: Creature, path: Path) -> None:
    """Write a creature file."""
    import tomlkit

    save_atomically(path, tomlkit.dumps(creature_table(creature, path.absolute().parent)))


def change_creature(creature: Creature, changes: Mapping[str, object]) -> Creature:
    """A copy with keys such as `osr.hp`, `traits` or `weapon.2.damage` (counting from 1) changed."""
    if not changes:
        return creature
    table = creature_table(creature)
    for key, value in changes.items():
        *path, last = key.lower().split(".")
        holder: Any = table
        for part in path:
            if isinstance(holder, list):
                holder = {str(number): item for number, item in enumerate(holder, 1)}.get(part)
            elif isinstance(holder, dict):
                holder = holder.setdefault(part, {})
        if not isinstance(holder, dict):
            raise FootpadError(
                f"{creature.name} has no key {key[:80]!r}. Keys look like osr.hp or weapon.1.damage."
            )
        holder[last] = value
    changed = creature_from_table(table, creature.name)
    return followed(creature, changed, [key.lower() for key in changes])


def change_weapons(creature: Creature, changes: Mapping[str, object]) -> Creature:
    """A copy with keys such as `damage` changed on whichever weapon it takes in hand."""
    if not changes:
        return creature
    weapons = []
    for old in creature.weapons or (UNARMED,):
        table = old.model_dump(mode="json") | dict(changes)
        new = validate(Weapon, table, lambda key: dotted(("weapon", *key)))
        weapons.append(weapon_followed(old, new, changes))
    return creature.model_copy(update={"weapons": tuple(weapons)})
