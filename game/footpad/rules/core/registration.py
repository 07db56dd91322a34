"""What happens when a resolver class is defined: its name is checked and filed."""

import re
from inspect import isfunction

from footpad.dice.seeded import Undecided
from footpad.errors import FootpadError
from footpad.extensions.registry import Registry, guard_methods, taken
from footpad.rules.core.parameters import Parameters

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
_RULESET_KEYS = ("format", "name", "extends", "stealth", "takedown", "world")

RESOLVERS: Registry[Parameters] = Registry("resolver", reserved=(*SHIPPED, *_RULESET_KEYS))
RESOLVERS.ship({name: f"footpad.rules.systems.{name.replace('-', '_')}" for name in SHIPPED})


def register(resolver: type[Parameters]) -> None:
    """Guard a plug-in's methods, and file the class if its own body sets `name`."""
    own = vars(resolver)
    name = own.get("name")
    methods = [key for key, value in own.items() if isfunction(value) and not key.startswith(("_", "model_"))]
    guard_methods(resolver, name or resolver.__name__, methods, (Undecided,))
    if name is None:
        return
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
        raise FootpadError(f"{name!r} cannot name a resolver. Use small letters, digits and hyphens.")
    # The same class may come again: by --plugin and by its entry point, or from a notebook's cell.
    if RESOLVERS.classes.get(name, resolver).__qualname__ != resolver.__qualname__:
        raise taken(name, resolver)
    RESOLVERS.add(name, resolver)
