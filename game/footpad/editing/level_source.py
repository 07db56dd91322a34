"""A level's text as a value that can be edited. Every edit gives a new one, and keeps comments and order."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from footpad.editing.toml_blocks import GAP, HEAD, MAP, Block, Verb, split
from footpad.formats.files.toml_file import parse_toml
from footpad.formats.files.toml_text import Table, key_lines
from footpad.formats.importers.ascii_map import DrawnMap, read_map
from footpad.formats.level.checks import blaming, check_counts, check_length
from footpad.formats.level.schema import LISTS, LevelTable
from footpad.rules.core.validation import Key, dotted, validate

_drawn = lru_cache(maxsize=2)(read_map)  # Most edits leave the map as it was.

Change = tuple[Verb, Key, object]
"""What to do to a key, and with which value."""


@dataclass(frozen=True)
class Source:
    """The text of a level file. A key is a path in lower case, such as `("sentry", 2, "route", 0)`."""

    blocks: tuple[Block, ...]

    @classmethod
    def parse(cls, text: str, label: str = "level") -> "Source":
        """Raises FootpadError for bad keys or a bad map, but not for things that are out of place on it."""
        check_length(text, label)
        file = parse_toml(text, label)
        check_counts(file)
        table = file.validate(LevelTable)
        with blaming(file, "map"):
            read_map(table.map)
        return cls(split(text if text.endswith("\n") else text + "\n"))

    @property
    def text(self) -> str:
        return "".join(block.text for block in self.blocks)

    @cached_property
    def table(self) -> LevelTable:
        whole: dict[str, Any] = {}
        for block in self.blocks:
            for key, value in block.checked.items():
                if key in LISTS:
                    whole.setdefault(key, []).extend(value)
                else:
                    whole[key] = _merged(whole.get(key), value)
        return validate(LevelTable, whole, dotted)

    @cached_property
    def drawn(self) -> DrawnMap:
        return _drawn(self.table.map)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.drawn.rows[0]), len(self.drawn.rows)

    def get(self, key: Key) -> Any:
        """The value as the file has it, or None if it is left out."""
        number, key = self._locate(key)
        value: Any = self.blocks[number].table
        for part in key:
            value = value.get(part) if isinstance(value, Mapping) else value and value[part]
        return value

    def set(self, key: Key, value: object) -> "Source":
        """Set a key's value. None removes the key, so that it has its default."""
        old = self.get(key)
        if old == value:
            return self
        if value is None:
            return self.delete(key)
        if isinstance(old, Mapping):  # It may be spread over tables of its own, where no plain value can go.
            return self.delete(key).set(key, value)
        return self._changed("set", key, value)

    def insert(self, key: Key, value: object) -> "Source":
        """Put a value into a list, at the index that ends the key."""
        return self._changed("insert", key, value)

    def delete(self, key: Key) -> "Source":
        number, inner = self._locate(key)
        if self.blocks[number].name == key[0] and inner in ((key[0],), (key[0], 0)):
            rest = self._spliced(number - _is_spacing(self.blocks[number - 1]), number + 1, [])
        else:
            rest = self._changed("delete", key)
        return rest.delete(key) if len(key) == 1 and rest.get(key) is not None else rest

    def add(self, kind: str, table: Table) -> "Source":
        """Add a sentry, ally, lamp, wall or member of the cast, after the others of its kind."""
        holders = [n for n, block in enumerate(self.blocks) if kind in block.table]
        if holders and (block := self.blocks[holders[-1]]).name != kind:
            longer = block.changed("insert", (kind, len(block.table[kind])), table)
            return self._spliced(holders[-1], holders[-1] + 1, [longer])
        place = holders[-1] + 1 if holders else len(self.blocks)
        text = "\n".join([f"[[{kind}]]", *key_lines(table), ""])
        return self._spliced(place, place, [Block(GAP, "\n"), Block(kind, text)])

    def with_each(self, kind: str, changes: Callable[[Any, Mapping[str, Any]], Iterable[Change]]) -> "Source":
        """Change every sentry, wall or the like in one pass.

        `changes` is given each one as a model and as it is written. Its keys start from that one.
        """
        blocks: list[Block] = []
        for old in self.blocks:
            block: Block | None = old
            for number in reversed(range(len(old.table.get(kind, ())))):
                for verb, key, value in changes(old.checked[kind][number], old.table[kind][number]):
                    is_whole = old.name == kind and not key
                    block = (
                        None if is_whole or not block else block.changed(verb, (kind, number, *key), value)
                    )
            if block:
                blocks.append(block)
            elif _is_spacing(blocks[-1]):
                blocks.pop()
        return replace(self, blocks=tuple(blocks))

    def with_rows(self, rows: Iterable[str]) -> "Source":
        rows = tuple(rows)
        if rows == self.drawn.rows:
            return self
        number = next(n for n, block in enumerate(self.blocks) if block.name == MAP)
        return self._spliced(number, number + 1, [self.blocks[number].with_rows(rows)])

    def _changed(self, verb: Verb, key: Key, value: object = None) -> "Source":
        number, inner = self._locate(key)
        return self._spliced(number, number + 1, [self.blocks[number].changed(verb, inner, value)])

    def _spliced(self, start: int, stop: int, blocks: list[Block]) -> "Source":
        return replace(self, blocks=(*self.blocks[:start], *blocks, *self.blocks[stop:]))

    def _locate(self, key: Key) -> tuple[int, Key]:
        """The block that holds a key, or the first HEAD if none does, and the key within that block."""
        name, passed = str(key[0]), 0
        for number, block in enumerate(self.blocks):
            if name in block.table:
                if name not in LISTS:
                    return number, key
                if (index := int(key[1]) - passed) < len(block.table[name]):
                    return number, (name, index, *key[2:])
                passed += len(block.table[name])
        assert self.blocks[0].name == HEAD and name not in LISTS
        return 0, key


def _is_spacing(block: Block) -> bool:
    return block.name == GAP and not block.text.strip()


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return {**old, **{key: _merged(old.get(key), value) for key, value in new.items()}}
    return new
