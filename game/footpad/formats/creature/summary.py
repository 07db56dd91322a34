"""A creature in a line."""

from collections.abc import Collection

from footpad.rules.core.creature import Creature
from footpad.rules.core.family import shipped_families


def in_a_line(creature: Creature, sections: Collection[str | None]) -> str:
    """Its main numbers in these sections, and its traits."""
    lines = [
        family.summary.format(**dict(numbers)) + " (estimated)" * creature.has_estimates(family.section)
        for family in shipped_families()
        if family.section in sections and (numbers := getattr(creature, family.section))
    ]
    return ", ".join([*lines, *sorted(creature.traits)]) or f"{creature.size}, {creature.mind}"
