"""Says which of the numbers that some rules read are estimates."""

from collections.abc import Iterable

from footpad.rules.core.creature import Creature
from footpad.rules.core.ruleset import Ruleset

_MOST_NAMED = 5


def estimates_read(rules: Ruleset, creatures: Iterable[Creature]) -> dict[str, list[str]]:
    """For each section that the rules read, the names of the creatures that have estimates in it."""
    found: dict[str, dict[str, None]] = {}
    for creature in dict.fromkeys(creatures):
        sections = [section for section in rules.sections(creature) if creature.has_estimates(section)]
        derived = any(stat.estimated for stat in rules.stats(creature).values())
        for section in [*sections, *["house"] * derived]:
            found.setdefault(section, {})[creature.name] = None
    return {section: list(names) for section, names in found.items()}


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
