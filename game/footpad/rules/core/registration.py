"""What happens when a resolver class is defined: its name and its traits are checked and filed."""

import re
from collections.abc import Mapping
from inspect import isfunction

from footpad.dice.seeded import Undecided
from footpad.errors import FootpadError
from footpad.extensions.registry import Registry, guard_methods, taken
from footpad.rules.core.family import shipped_resolvers
from footpad.rules.core.parameters import Parameters
from footpad.rules.core.traits import CREATURE_TRAITS, WEAPON_TRAITS

SHIPPED = tuple(shipped_resolvers())
# These share a ruleset file with the resolvers' tables.
RULESET_KEYS = ("format", "name", "extends", "stealth", "takedown", "world")

RESOLVERS: Registry[Parameters] = Registry("resolver", reserved=(*SHIPPED, *RULESET_KEYS))
RESOLVERS.ship(shipped_resolvers())


def register(resolver: type[Parameters]) -> None:
    """Guard a plug-in's methods, and file the class if its own body sets `name`."""
    own = vars(resolver)
    name = own.get("name")
    methods = [key for key, value in own.items() if isfunction(value) and not key.startswith(("_", "model_"))]
    guard_methods(resolver, name or resolver.__name__, methods, (Undecided,))
    if name is None:
        return
    _check_name(name, "resolver")
    # The same class may come again: by --plugin and by its entry point, or from a notebook's cell.
    if RESOLVERS.classes.get(name, resolver).__qualname__ != resolver.__qualname__:
        raise taken(name, resolver)
    _declare(resolver, "new_traits", CREATURE_TRAITS)
    _declare(resolver, "new_weapon_traits", WEAPON_TRAITS)
    RESOLVERS.add(name, resolver)


def _declare(resolver: type, attribute: str, known: dict[str, str]) -> None:
    """Let creature files use the traits that a class attribute lists."""
    traits = getattr(resolver, attribute)
    if not isinstance(traits, Mapping) or not all(isinstance(each, str) for each in traits.values()):
        raise FootpadError(
            f'{resolver.__name__}.{attribute} should be a dict, such as {{"wary": "Its meaning."}}.'
        )
    for name, meaning in traits.items():
        _check_name(name, "trait")
        known.setdefault(name, meaning)


def _check_name(name: object, kind: str) -> None:
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
        raise FootpadError(f"{name!r} cannot name a {kind}. Use small letters, digits and hyphens.")
