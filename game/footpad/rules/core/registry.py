"""Finds resolvers by name. Shipped ones are imported on first use, and plug-ins register themselves."""

import re
from importlib import import_module
from inspect import isabstract, isfunction
from typing import TYPE_CHECKING

from footpad.dice.seeded import Undecided
from footpad.errors import FootpadError, unknown
from footpad.extensions.loader import guarded, load_entry_points

if TYPE_CHECKING:
    from footpad.rules.core.resolver import Resolver

SHIPPED = (
    "passive-perception",
    "silent-takedown",
    "ac-check",
    "surprise-check",
    "sentry-removal",
    "stealth-as-combat",
    "stones",
    "sneak-attack",
)
# These share a ruleset file with the resolvers' tables.
_RESERVED = ("format", "name", "extends", "stealth", "takedown", "world")

_classes: dict[str, type["Resolver"]] = {}


def register(resolver: type["Resolver"]) -> None:
    """Note a new class, if it sets `name`, and put a guard around a plug-in's methods."""
    name = vars(resolver).get("name")
    if not resolver.__module__.startswith("footpad."):
        for key, method in list(vars(resolver).items()):
            if isfunction(method) and not key.startswith(("_", "model_")):
                setattr(resolver, key, guarded(method, name or resolver.__name__, (Undecided,)))
        if name in SHIPPED or name in _RESERVED:
            raise FootpadError(f"the name {name!r} is taken. Give {resolver.__name__} another.")
    if name is None:
        return
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
        raise FootpadError(f"{name!r} cannot name a resolver. Use small letters, digits and hyphens.")
    # One file may arrive twice, by --plugin and by its entry point.
    if _classes.get(name, resolver).__qualname__ != resolver.__qualname__:
        raise FootpadError(f"the name {name!r} is taken. Give {resolver.__name__} another.")
    _classes[name] = resolver


def resolver_class(name: str) -> type["Resolver"]:
    """The class with this name."""
    if name not in _classes:
        if name in SHIPPED:
            import_module(f"footpad.rules.systems.{name.replace('-', '_')}")
        else:
            load_entry_points()
    if name not in _classes:
        complaint = unknown("resolver", name, {*resolver_names(), "world"} - {name})
        raise FootpadError(f"{complaint} A plug-in needs --plugin FILE.")
    found = _classes[name]
    if isabstract(found):
        missing = ", ".join(f"{method}()" for method in sorted(found.__abstractmethods__))
        raise FootpadError(f"the plug-in {name!r} lacks {missing}. Add that to {found.__name__}.")
    return found


def resolver_names() -> tuple[str, ...]:
    """Every resolver, shipped ones first."""
    load_entry_points()
    return tuple(dict.fromkeys([*SHIPPED, *_classes]))


def stealth_names() -> tuple[str, ...]:
    """The resolvers that can fill the stealth slot."""
    return tuple(name for name in resolver_names() if hasattr(resolver_class(name), "sneak"))


def takedown_names() -> tuple[str, ...]:
    """The resolvers that can fill the takedown slot."""
    return tuple(name for name in resolver_names() if hasattr(resolver_class(name), "hit_points"))
