"""Finds resolvers by name. Shipped ones are imported on first use, and plug-ins register themselves."""

from collections.abc import Iterable
from importlib import import_module
from inspect import isabstract

from footpad.errors import FootpadError, unknown
from footpad.rules.core.family import shipped_rule_files
from footpad.rules.core.registration import RESOLVERS
from footpad.rules.core.registration import SHIPPED as SHIPPED
from footpad.rules.core.resolver import Resolver, StealthResolver, TakedownResolver


def resolver_class(name: str, others: Iterable[str] = ()) -> type[Resolver]:
    """The class with this name. A plug-in hides a shipped rule file. `others` are only offered as cures."""
    found = RESOLVERS.get(name)
    if found is None and name.strip().lower() in shipped_rule_files():
        found = import_module("footpad.rules.scripts.shipped").shipped_class(name.strip().lower())
    if found is None:
        complaint = unknown("resolver", name, {*resolver_names(), *others, "world"} - {name})
        raise FootpadError(f"{complaint} A plug-in needs --plugin FILE.")
    assert issubclass(found, Resolver)
    if isabstract(found):
        missing = ", ".join(f"{method}()" for method in sorted(found.__abstractmethods__))
        raise FootpadError(f"the plug-in {name!r} lacks {missing}. Add that to {found.__name__}.")
    return found


def resolver_names() -> tuple[str, ...]:
    """Every resolver, shipped ones first."""
    return tuple(dict.fromkeys([*SHIPPED, *shipped_rule_files(), *RESOLVERS.names()]))


def stealth_names() -> tuple[str, ...]:
    """The resolvers that can fill the stealth slot."""
    return tuple(name for name in resolver_names() if issubclass(resolver_class(name), StealthResolver))


def takedown_names() -> tuple[str, ...]:
    """The resolvers that can fill the takedown slot."""
    return tuple(name for name in resolver_names() if issubclass(resolver_class(name), TakedownResolver))
