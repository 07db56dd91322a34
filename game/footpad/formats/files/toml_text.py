"""Writes level files afresh. It is done directly because tomlkit takes seconds over thousands of walls."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from footpad.space.features import Lamp, Wall
from footpad.text import printable

Table = Mapping[str, object]


def level_toml(head: Table, rows: Sequence[str], lists: Mapping[str, Sequence[Table]]) -> str:
    """The keys of `head`, the map, then each list as `[[name]]` tables. A value of None is left out."""
    lines = [*key_lines({"format": 1, **head}), "map = '''", *rows, "'''"]
    for name, tables in lists.items():
        lines += [line for table in tables for line in ("", f"[[{name}]]", *key_lines(table))]
    return "\n".join(lines) + "\n"


def lamp_table(lamp: Lamp) -> Table:
    return {"at": lamp.at, "radius": lamp.radius, "colour": lamp.colour and "#" + bytes(lamp.colour).hex()}


def wall_table(wall: Wall) -> Table:
    return {
        "line": wall.points,
        "kind": None if wall.kind == "wall" else wall.kind,
        "open": wall.open or None,
    }


def key_lines(table: Table) -> Iterator[str]:
    for key, value in table.items():
        if value is not None:
            yield f"{key if re.fullmatch('[a-z0-9_-]+', key) else value_toml(key)} = {value_toml(value)}"


def value_toml(value: object) -> str:
    if isinstance(value, str):
        return json.dumps(printable(value), ensure_ascii=False)
    if isinstance(value, Mapping):
        return f"{{{', '.join(key_lines(value))}}}"
    if isinstance(value, Sequence):
        return f"[{', '.join(map(value_toml, value))}]"
    return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value)
