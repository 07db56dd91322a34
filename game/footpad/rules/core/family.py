"""A family is the rule systems that read one section of a creature. The engine knows none by name."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import NamedTuple

from footpad.errors import FootpadError
from footpad.rules.core.parameters import Parameters

_SYSTEMS = "footpad.rules.systems"


class Family(NamedTuple):
    """What some rule systems add to creatures. Each trait comes with its meaning."""

    section: str
    numbers: type[Parameters]
    """The keys of the section."""
    traits: Mapping[str, str]
    weapon_traits: Mapping[str, str]
    title: str
    labels: Mapping[str, str]
    """What a game master calls each key of the section."""
    summary: str
    """A line about a creature, with the section's keys in braces."""
    stealth: Mapping[str, str]
    """The keys in which a higher number makes a better sneak, each with what it is called."""


@cache
def shipped_families() -> tuple[Family, ...]:
    """In the order that their sections are written."""
    homes = (import_module(f"{_SYSTEMS}.{folder}.family") for folder in import_module(_SYSTEMS).FAMILIES)
    return tuple(home.FAMILY for home in homes)


def shipped_resolvers() -> dict[str, str]:
    """The module that defines each shipped resolver, by the resolver's name."""
    folders: Mapping[str, str] = import_module(_SYSTEMS).RESOLVERS
    return {name: f"{_SYSTEMS}.{folder}.{name.replace('-', '_')}" for name, folder in folders.items()}


def shipped_rule_files() -> tuple[str, ...]:
    """The resolvers that Footpad's own rule files define."""
    return tuple(import_module(_SYSTEMS).RULE_FILES)


def lacks(creature: str, section: str, reader: str = "this rule") -> FootpadError:
    """The complaint about a creature's missing section."""
    return FootpadError(f"{creature} has no [{section}] section, which {reader} needs. Add one to its file.")
