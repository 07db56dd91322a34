"""Ruleset files, each of which may extend another."""

from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

from footpad.errors import FootpadError
from footpad.formats.files.disk import save_atomically
from footpad.formats.files.shipped import find_file, shipped_files
from footpad.formats.files.toml_file import TomlFile, from_table, read_toml
from footpad.formats.options.overrides import NO_OVERRIDES, Overrides
from footpad.formats.options.settings import parse_settings
from footpad.rules.core.defined import Defined
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.ruleset_table import read_table
from footpad.rules.core.validation import Key

DEFAULT_RULESET = "silent-takedown"
_compiled: dict[tuple[tuple[str, str], ...], dict[str, type[Defined]]] = {}
"""The resolvers of shipped rule files, by their labels and texts."""


def shipped_rulesets() -> tuple[str, ...]:
    """The names of the shipped rulesets."""
    return tuple(shipped_files("ruleset"))


def load_ruleset(
    source: str | Path | Mapping[str, Any] = DEFAULT_RULESET,
    overrides: Overrides = NO_OVERRIDES,
    folder: Path | None = None,
    level: TomlFile | None = None,
) -> Ruleset:
    """A ruleset from a shipped name, a path from `folder`, or a table, with the overrides applied.

    `level` is the file that holds the table as its `rules`.
    """
    if overrides.rules:
        source, folder = overrides.rules, None
    rules = overrides.ruleset or _read(source, folder, level)
    settings = parse_settings(overrides.settings).rules
    if overrides.stealth or overrides.takedown or settings:
        return rules.changed(stealth=overrides.stealth, takedown=overrides.takedown, settings=settings)
    return rules


def _read(source: str | Path | Mapping[str, Any], folder: Path | None, level: TomlFile | None) -> Ruleset:
    files, paths = _lineage(source, folder)
    table = reduce(_extended, (file.table for file in reversed(files)), dict[str, Any]())

    def place(key: Key) -> str:
        return max(files, key=lambda file: _depth(file.table, key)).place(key)

    def home(key: Key) -> tuple[TomlFile, Key]:
        file = max(files, key=lambda file: _depth(file.table, key))
        inline = level and file is files[0] and isinstance(source, Mapping)
        return (level, ("rules", *key)) if level and inline else (file, key)

    sets_party = isinstance(table.get("world"), dict) and "party" in table["world"]
    if "define" not in table:
        return Ruleset(*read_table(table, place), paths, sets_party)
    from footpad.formats.ruleset.definitions import defined_resolvers

    define, texts = table.pop("define"), tuple((file.label, file.text) for file in files)
    defined = _compiled.get(texts) or defined_resolvers(define, home)
    if isinstance(source, str) and source in shipped_files("ruleset"):
        _compiled[texts] = defined
    return Ruleset(*read_table(table, place, defined), paths, sets_party)


def _extended(base: dict[str, Any], table: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, at every depth."""
    both = (key for key in table if isinstance(table[key], dict) and isinstance(base.get(key), dict))
    return base | table | {key: _extended(base[key], table[key]) for key in both}


def _depth(table: Any, key: Key) -> int:
    """How much of the key a table holds."""
    return 1 + _depth(table[key[0]], key[1:]) if key and isinstance(table, dict) and key[0] in table else 0


def _lineage(
    source: str | Path | Mapping[str, Any], folder: Path | None
) -> tuple[list[TomlFile], tuple[Path, ...]]:
    """The file, then the one that it extends, and so on; and their paths."""
    seen: list[Path] = []
    if isinstance(source, Mapping):
        files = [from_table(source, "rules")]
    else:
        path = find_file("ruleset", source, folder)
        files, folder, seen = [read_toml(path)], path.parent, [path.resolve()]
        files[0].table.setdefault("name", path.stem)
    while (parent := files[-1].table.get("extends")) is not None:
        try:
            if not isinstance(parent, str):
                raise FootpadError("should be a ruleset's name or path, in quotes.")
            path = find_file("ruleset", parent, folder)
            file = read_toml(path)
            if path.resolve() in seen:
                circle = " extends ".join(each.name for each in [*seen, path])
                raise FootpadError(f"this goes in a circle: {circle}. Remove one of them.")
        except FootpadError as error:
            raise files[-1].error(("extends",), str(error)) from None
        files.append(file)
        seen.append(path.resolve())
        folder = path.parent
    return files, tuple(seen)


def save_ruleset(rules: Ruleset, path: Path) -> None:
    """Write a file that holds every parameter and extends nothing."""
    import tomlkit

    def readable(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: readable(each) for key, each in value.items()}
        is_script = isinstance(value, str) and "\n" in value and "'''" not in value
        return tomlkit.string(value, literal=True, multiline=True) if is_script else value

    save_atomically(path, tomlkit.dumps(readable(rules.as_table())))
