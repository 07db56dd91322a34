"""Says which of the numbers that some rules read are estimates."""

from collections.abc import Iterable

from footpad.rules.core.creature import Creature
from footpad.rules.core.ruleset import Ruleset

_MOST_NAMED = 5


def sections_read(rules: Ruleset) -> tuple[str, ...]:
    """The creature sections that the two resolvers read."""
    return tuple(dict.fromkeys(each.section for each in (rules.stealth, rules.takedown) if each.section))


def estimates_read(rules: Ruleset, creatures: Iterable[Creature]) -> dict[str, list[str]]:
    """For each section that the rules read, the names of the creatures that have estimates in it."""
    cast = list(creatures)
    found = {
        section: list(dict.fromkeys(each.name for each in cast if each.has_estimates(section)))
        for section in sections_read(rules)
    }
    return {section: names for section, names in found.items() if names}


def estimates_json(rules: Ruleset, creatures: Iterable[Creature]) -> dict[str, object]:
    """The key `estimated`, if there is anything to say."""
    found = estimates_read(rules, creatures)
    return {"estimated": found} if found else {}


def estimate_notes(rules: Ruleset, creatures: Iterable[Creature]) -> list[str]:
    """One line for people, or none if the rules read no estimate."""
    parts = []
    for section, names in estimates_read(rules, creatures).items():
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        parts.append(f"[{section}] of {', '.join(names[:_MOST_NAMED])}{more}")
    return [f"Estimated from another system's numbers: {'; '.join(parts)}."] if parts else []
