"""Reads the table that a ruleset file holds."""

from collections.abc import Callable, Mapping
from typing import Any

from footpad.errors import FootpadError, unknown
from footpad.rules.core import registry
from footpad.rules.core.defined import Defined
from footpad.rules.core.registration import RULESET_KEYS
from footpad.rules.core.resolver import (
    Resolver,
    StealthResolver,
    TakedownResolver,
)
from footpad.rules.core.validation import Key, dotted, validate
from footpad.rules.core.world import WorldRules


def read_table(
    table: Mapping[str, Any],
    place: Callable[[Key], str] = dotted,
    defined: Mapping[str, type[Defined]] | None = None,
) -> tuple[str, StealthResolver, TakedownResolver, WorldRules, dict[str, Resolver]]:
    """A ruleset's fields, from a table that extends nothing and the resolvers that its `define` held.

    `place` words where a key is.
    """
    own = defined or {}

    def build(name: str, key: str) -> Resolver:
        try:
            kind = own.get(name) or registry.resolver_class(name, own)
        except FootpadError as error:
            raise FootpadError(f"{place((key,))}: {error}") from None
        return validate(kind, table.get(name, {}), lambda inner: place((name, *inner)))

    plain = [key for key in RULESET_KEYS if key != "world"]
    for key, value in table.items():
        if key not in plain and not isinstance(value, Mapping):
            tabled = key == "world" or key in registry.SHIPPED
            complaint = f"should be a table, under [{key}]." if tabled else unknown("key", key, plain)
            raise FootpadError(f"{place((key,))}: {complaint}")
        if key in plain and key != "format" and not isinstance(value, str):
            raise FootpadError(f"{place((key,))}: should be a name in quotes.")
    held = {key: build(key, key) for key in (*table, *own) if key not in RULESET_KEYS}

    def fill(slot: str) -> Resolver:
        if slot not in table:
            raise FootpadError(
                f"{place(())}: {slot!r} is missing. Name a resolver, or a ruleset in 'extends'."
            )
        name = table[slot].strip().lower()
        return held.get(name) or build(name, slot)

    def misfit(slot: str, resolver: Resolver, names: tuple[str, ...]) -> FootpadError:
        needed = "a 'sneak' script" if slot == "stealth" else "'hit_points'"
        cure = f"Give it {needed}." if resolver.name in own else f"Use {', '.join(names)}."
        return FootpadError(f"{place((slot,))}: {resolver.name} is no {slot} resolver. {cure}")

    stealth, takedown = fill("stealth"), fill("takedown")
    if not isinstance(stealth, StealthResolver):
        raise misfit("stealth", stealth, registry.stealth_names())
    if not isinstance(takedown, TakedownResolver):
        raise misfit("takedown", takedown, registry.takedown_names())
    world = validate(WorldRules, table.get("world", {}), lambda inner: place(("world", *inner)))
    # An idle resolver at its defaults is not worth keeping, and a plug-in's would be needed to load the file.
    idle = {
        name: each
        for name, each in held.items()
        if name not in (stealth.name, takedown.name)
        and (name in own or each.model_dump(exclude_defaults=True))
    }
    if isinstance(stealth, Defined) and isinstance(takedown, Defined):
        _check_shared_memory(stealth, takedown, place)
    return table.get("name", "house rules"), stealth, takedown, world, idle


def _check_shared_memory(stealth: Defined, takedown: Defined, place: Callable[[Key], str]) -> None:
    """Two resolvers that remember the same key share its value."""
    for keeper, starts in takedown.starts().items():
        for key, start in starts.items():
            if (other := stealth.starts()[keeper].get(key, start)) != start:
                raise FootpadError(
                    f"{place(('define', takedown.name, 'memory', keeper, key))}: {stealth.name} remembers "
                    f"this too, and starts it at {other!r}. Start them alike, or give one another name."
                )
