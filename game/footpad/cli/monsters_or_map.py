"""Tells monsters from maps, for the commands that take both. Either may be called .json."""

from pathlib import Path

from footpad.errors import FootpadError
from footpad.formats.creature.creatures import split_monster_name
from footpad.formats.creature.monsters import holds_monsters
from footpad.formats.files.disk import read_bytes
from footpad.formats.importers.kinds import WHAT_WE_READ, kind_by_keys
from footpad.formats.importers.reading import parse_json


def names_monsters(name: str) -> bool:
    """Whether a name is of a JSON file of monsters, or of one in it. JSON that is neither is refused."""
    file, monster = split_monster_name(name) or (None, None)
    if file is None or monster:
        return bool(monster)
    try:
        table = parse_json(read_bytes(Path(file)), "")
    except FootpadError:
        return False  # Reading it as a map says what is wrong with it.
    if holds_monsters(table) or kind_by_keys(table):
        return holds_monsters(table)
    raise FootpadError(
        f"{file}: this is not a map or a 5e-database monster. Besides those monsters, {WHAT_WE_READ}."
    )
