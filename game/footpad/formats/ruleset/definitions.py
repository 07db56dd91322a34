"""The `[define.NAME]` tables of a ruleset file."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from footpad.formats.files.toml_file import TomlFile
from footpad.rules.core.defined import Defined
from footpad.rules.core.registration import RULESET_KEYS, SHIPPED
from footpad.rules.core.validation import Key
from footpad.rules.scripts import limits
from footpad.rules.scripts.definition import checked_name
from footpad.rules.scripts.program import Place
from footpad.rules.scripts.resolvers import resolver_class

Home = Callable[[Key], tuple[TomlFile, Key]]
"""The file that sets a key, and the key's whole name there."""


def defined_resolvers(define: object, home: Home) -> dict[str, type[Defined]]:
    def error(key: Key, complaint: str) -> Exception:
        file, whole = home(("define", *key))
        return file.error(whole, complaint)

    if not isinstance(define, Mapping):
        raise error((), "should be a table, as in [define.my-rule].")
    if len(define) > limits.RESOLVERS:
        raise error((), f"past the limit of {limits.RESOLVERS} resolvers in a ruleset.")
    if sum(map(len, _texts(define))) > limits.FILE_CHARACTERS:
        raise error(
            (), f"past the limit of {limits.FILE_CHARACTERS:,} characters in all of a ruleset's scripts."
        )
    for name, table in define.items():
        if not isinstance(table, Mapping):
            raise error((name,), "belongs to a resolver, which needs a name, as in [define.my-rule].")
        if name in (*SHIPPED, *RULESET_KEYS, "define"):
            raise error((name,), f"the name {name!r} is taken. Choose another.")
        try:
            checked_name(name)
        except ValueError as fault:
            raise error((name,), str(fault)) from None
    return {name: resolver_class(name, table, partial(_locate, home)) for name, table in define.items()}


def _texts(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [text for each in value.values() for text in _texts(each)]
    return [value] if isinstance(value, str) else []


def _locate(home: Home, key: Key) -> Place:
    file, whole = home(key)
    value: Any = file.table
    for part in whole:
        value = value.get(part) if isinstance(value, dict) else None
    text = value.get("value") if isinstance(value, dict) else value
    return Place(file.label, file.line(whole), file.lines_of(whole, text) if isinstance(text, str) else ())
