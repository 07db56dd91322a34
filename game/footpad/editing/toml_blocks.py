"""Cuts a level's text into blocks, so that an edit rewrites one of them and leaves the rest alone.

tomlkit keeps comments and order, but takes seconds over a large map. A block at a time, it is quick.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

import tomlkit
from tomlkit.items import AoT

from footpad.formats.files.toml_file import from_table
from footpad.formats.files.toml_text import key_lines, value_toml
from footpad.formats.level.schema import LISTS
from footpad.rules.core.validation import Key, dotted, validate

HEAD, MAP, GAP, TANGLE = "(head)", "(map)", "(gap)", "(tangle)"

_STRING = r"'''.*?'{3,5}|" + r'"""(?:\\.|[^\\])*?"{3,5}|' + r"'[^']*'|" + r'"(?:\\.|[^"\\])*"'
_TOKEN = re.compile(_STRING + r"|#[^\n]*|[\[\]{}\n]", re.DOTALL)
_FIRST_WORD = re.compile(r"""\s*(\[*)\s*["']?([\w-]*)["']?\s*(\.?)""")
_MAP_VALUE = re.compile(rf"([^=]*=\s*)({_STRING})(.*)", re.DOTALL)

Verb = Literal["set", "insert", "delete"]


@dataclass(frozen=True)
class Block:
    name: str
    """Its table's name, or else HEAD, MAP, GAP (blank lines and comments) or TANGLE (several tables)."""
    text: str

    @cached_property
    def table(self) -> dict[str, Any]:
        return {} if self.name == GAP else from_table(tomllib.loads(self.text), "the level").table

    @cached_property
    def checked(self) -> dict[str, Any]:
        """Like `table`, but each entry of the `LISTS` is validated into its model."""
        return {
            key: [validate(LISTS[key], item, dotted) for item in value] if key in LISTS else value
            for key, value in self.table.items()
        }

    def changed(self, verb: Verb, key: Key, value: object = None) -> "Block":
        if self.name == "wall" and verb == "set" and key[2] == "line" and "#" not in self.text:
            # With no comment to keep, it is written afresh: a wall may have thousands of points.
            wall: Any = dict(self.table["wall"][0])
            corner = int(key[3]) if key[3:] else None
            wall["line"] = (
                value if corner is None else [*wall["line"][:corner], value, *wall["line"][corner + 1 :]]
            )
            return Block(self.name, "\n".join(["[[wall]]", *key_lines(wall), ""]))
        return Block(self.name, _changed(self.text, verb, key, value_toml(value)))

    def with_rows(self, rows: tuple[str, ...]) -> "Block":
        """The map block, redrawn with the quotes and the indent that it had."""
        parts = _MAP_VALUE.fullmatch(self.text)
        assert parts
        before, old, after = parts.groups()
        quotes, lines = old[0] * 3, old.split("\n")
        indent = min((len(line) - len(line.lstrip()) for line in lines[1:-1] if line.strip()), default=0)
        margin = next((line[:indent] for line in lines[1:-1] if line.strip()), "")
        closing = lines[-1] if lines[-1].strip() == quotes else quotes
        return Block(MAP, "\n".join([before + quotes, *(margin + row for row in rows), closing + after]))


def split(text: str) -> tuple[Block, ...]:
    """Cut valid TOML, which must end in a newline, into blocks. The first is always a HEAD."""
    parts: list[tuple[str, list[str]]] = [(HEAD, [])]
    gap: list[str] = []
    tangled = False
    for statement in _statements(text):
        if not statement.strip() or statement.lstrip().startswith("#"):
            gap.append(statement)
            continue
        opening = _FIRST_WORD.match(statement)
        assert opening
        brackets, word, dot, current = opening[1], opening[2].lower(), opening[3], parts[-1][0]
        if brackets:
            name = None if dot and word == current else word
            tangled |= bool(dot) and name in LISTS  # such as [sentry.brain], parted from its sentry
        elif current in (HEAD, MAP):
            name = MAP if word == "map" else HEAD if current == MAP else None
        else:
            name = None
        if name is None:
            parts[-1][1].extend([*gap, statement])
        else:
            parts += [(GAP, gap), (name, [statement])]
        gap = []
    blocks = [Block(name, "".join(lines)) for name, lines in [*parts, (GAP, gap)] if lines or name == HEAD]
    if tangled:
        first = next(n for n, block in enumerate(blocks) if block.name not in (HEAD, MAP, GAP))
        blocks[first:] = [Block(TANGLE, "".join(block.text for block in blocks[first:]))]
    return tuple(blocks)


def _statements(text: str) -> Iterator[str]:
    """The lines of a text, except that a string or a list that spans several lines stays in one piece."""
    start = depth = 0
    for token in _TOKEN.finditer(text):
        mark = token[0]
        depth += (mark in ("[", "{")) - (mark in ("]", "}"))
        if mark == "\n" and not depth:
            yield text[start : token.end()]
            start = token.end()


@lru_cache(maxsize=64)
def _changed(text: str, verb: Verb, key: Key, value: str) -> str:
    document = tomlkit.parse(text)
    holder: Any = document
    for part in key[:-1]:
        holder = holder[_as_written(holder, part)]
    last = _as_written(holder, key[-1])
    if verb == "delete":
        del holder[last]
    elif verb == "set":
        holder[last] = tomlkit.value(value)
    else:
        item = tomlkit.value(value)
        holder.insert(last, item.unwrap() if isinstance(holder, AoT) else item)
    changed = document.as_string()
    return changed and changed.rstrip("\n") + "\n"


def _as_written(holder: Any, key: str | int) -> str | int:
    return next((name for name in holder if name.lower() == key), key) if isinstance(holder, Mapping) else key
