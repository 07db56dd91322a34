"""What differs between some rulesets, parameter by parameter."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from footpad.rules.core.parameters import Parameters, parameter_fields
from footpad.rules.core.ruleset import Ruleset

_SLOTS = {"stealth": "Decides whether a sneak is noticed.", "takedown": "Decides what attacks do."}
_SCRIPTS = ("sneak", "each_round", "given_away", "hit_points", "resolve", "refuse", "needs_check", "reach")


class Row(NamedTuple):
    key: str
    meaning: str
    values: list[str | None]
    """One for each ruleset, or None where it has no such thing."""


class Group(NamedTuple):
    title: str
    rulesets: list[str]
    """Those that use it."""
    rows: list[Row]


class Differences(NamedTuple):
    rulesets: list[str]
    changed: list[Group]
    """What is set differently by the rulesets that have it."""
    unshared: list[Group]
    """Each resolver that only some use, with the parameters that those agree on."""


class _Entry(NamedTuple):
    text: str
    meaning: str
    kind: Literal["parameter", "definition", "script"] = "parameter"


def shown(value: object) -> str:
    """A value much as a file writes it, with no quotes."""
    if isinstance(value, list | tuple):
        return ", ".join(map(shown, value)) or "none"
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value).lower() if isinstance(value, bool) or value is None else str(value)


def compare(rulesets: Mapping[str, Ruleset]) -> Differences:
    """The rulesets are keyed by what to call them. A resolver in neither slot plays no part."""
    labels, tables = list(rulesets), [_tables(rules) for rules in rulesets.values()]
    titles = sorted(dict.fromkeys(title for each in tables for title in each), key="[world]".__eq__)
    changed, unshared = [], []
    for title in titles:
        users = [label for label, each in zip(labels, tables, strict=True) if title in each]
        owners = [each[title] for each in tables if title in each]
        differing: list[Row] = []
        agreed: list[Row] = []
        for key in dict.fromkeys(key for owner in owners for key in owner):
            entries = [each.get(title, {}).get(key) for each in tables]
            if len({owner[key].text if key in owner else None for owner in owners}) > 1:
                differing.append(_row(key, entries))
            elif owners[0][key].kind == "parameter":
                agreed.append(_row(key, entries))
        if differing:
            changed.append(Group(title, users, differing))
        if agreed and len(users) < len(labels):
            unshared.append(Group(title, users, agreed))
    return Differences(labels, changed, unshared)


def _tables(rules: Ruleset) -> dict[str, dict[str, _Entry]]:
    table, defined = rules.as_table(), {each.name: each.table for each in rules.defined}
    tables = {"Resolvers": {slot: _Entry(table[slot], why) for slot, why in _SLOTS.items()}}
    for resolver in (rules.stealth, rules.takedown):
        # The values in force stand for a definition's `parameters`, which are only their defaults.
        definition = {k: v for k, v in defined.get(resolver.name, {}).items() if k != "parameters"}
        entries = _parameters(table[resolver.name], type(resolver))
        tables[f"[{resolver.name}]"] = entries | dict(_defined(definition))
    return tables | {"[world]": _parameters(table["world"], type(rules.world))}


def _parameters(values: Mapping[str, object], kind: type[Parameters]) -> dict[str, _Entry]:
    meanings = {key: field.description for key, field in parameter_fields(kind).items()}
    return {key: _Entry(shown(value), meanings.get(key) or "") for key, value in values.items()}


def _defined(table: Mapping[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[str, _Entry]]:
    for key, value in table.items():
        name = ".".join(("define", *path, key))
        if isinstance(value, Mapping):
            yield from _defined(value, (*path, key))
        elif key in _SCRIPTS and path[:1] in ((), ("actions",)):
            lines = (line.rstrip() for line in str(value).splitlines() if line.strip())
            yield name, _Entry("\n".join(lines), f"Its {key} script differs.", "script")
        else:
            yield name, _Entry(shown(value), "", "definition")


def _row(key: str, entries: Sequence[_Entry | None]) -> Row:
    found = [entry for entry in entries if entry]
    texts = {entry.text: entry.text for entry in found}
    if found[0].kind == "script":
        texts = {text: f"version {number}" for number, text in enumerate(texts, 1)}
    meaning = next((entry.meaning for entry in found if entry.meaning), "")
    return Row(key, meaning, [texts[entry.text] if entry else None for entry in entries])
