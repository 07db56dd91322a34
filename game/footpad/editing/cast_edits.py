"""Who plays each part in a level, the creatures that it keeps as its `[[cast]]`, and how its party sneaks."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from footpad.editing.level_source import Source
from footpad.errors import FootpadError
from footpad.formats.creature.creatures import creature_in_level, creature_table, shipped_creatures
from footpad.formats.creature.monsters import slug
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.creature import Creature
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.validation import Key
from footpad.space.cells import Cell

Reference = str | dict[str, Any]
"""A creature as a level gives it: an id in its cast, a shipped name, a path or a table."""


def roles(source: Source) -> dict[Key, Reference]:
    """The creature of the player, of each ally and of each sentry, by the key that gives it."""
    table = source.table
    return {
        ("player",): table.player,
        **{("ally", n, "creature"): each.creature for n, each in enumerate(table.ally)},
        **{("sentry", n, "creature"): each.creature for n, each in enumerate(table.sentry)},
    }


def same(one: Reference, other: Reference | None) -> bool:
    """Ids and shipped names may be in any letter case, and paths may not."""
    if isinstance(one, str) and isinstance(other, str) and "." not in one:
        return one.strip().lower() == other.strip().lower()
    return one == other


def played_by(source: Source, reference: Reference | None) -> list[Key]:
    return [key for key, each in roles(source).items() if same(each, reference)]


def cast_number(source: Source, reference: Reference | None) -> int | None:
    """Its place in the level's `[[cast]]`, if it is there."""
    return next((n for n, member in enumerate(source.table.cast) if same(member.id, reference)), None)


def references(source: Source) -> list[Reference]:
    """Every creature in the level, once: the party, the sentries, then the rest of the cast."""
    found: list[Reference] = []
    for reference in (*roles(source).values(), *(member.id for member in source.table.cast)):
        if not any(same(each, reference) for each in found):
            found.append(reference)
    return found


def creature_of(source: Source, reference: Reference, folder: Path) -> Creature:
    if (number := cast_number(source, reference)) is not None:
        return creature_in_level(source.table.cast[number].creature, folder, "")
    part = next(iter(played_by(source, reference)), ("creature",))
    return creature_in_level(reference, folder, str(part[0]))


def loaded(source: Source, folder: Path) -> list[tuple[Reference, Creature]]:
    """Every creature of the level that can be loaded. Building the level says what is wrong with another."""
    found = []
    for reference in references(source):
        with suppress(FootpadError):
            found.append((reference, creature_of(source, reference, folder)))
    return found


def keep(
    source: Source, creature: Creature, folder: Path, replacing: Reference | None = None
) -> tuple[Source, str]:
    """Put a creature in the cast, and give its id. It takes every part that `replacing` played."""
    parts = played_by(source, replacing)
    if (number := cast_number(source, replacing)) is not None:
        source = source.delete(("cast", number))
    taken, stem = {*shipped_creatures(), *(member.id for member in source.table.cast)}, slug(creature.name)
    name = next(name for n in count(1) if (name := stem + f"-{n}" * (n > 1)) not in taken)
    table = {key: value for key, value in creature_table(creature, folder).items() if value != []}
    source = source.add("cast", {"id": name, **table, "format": None})
    for key in parts:
        source = source.set(key, name)
    return source, name


def add_ally(source: Source, cell: Cell, creature: Reference, folder: Path) -> Source:
    """The first ally makes the party seen. A level that has allies already keeps its meaning."""
    if not (source.table.ally or source.table.party or own_rules(source, folder).sets_party):
        source = source.set(("party",), "each")
    return source.add("ally", {"creature": creature, "at": cell})


def own_rules(source: Source, folder: Path) -> Ruleset:
    """The level's rules, with nothing from the command line."""
    return load_ruleset(source.table.rules, folder=folder).on_level(source.table.party)


def set_party(source: Source, way: str, folder: Path) -> Source:
    """Choose how the party sneaks. Rules that say so themselves would outrank the key, so they change too."""
    rules = source.table.rules
    if own_rules(source, folder).sets_party:
        if isinstance(rules, str):
            source = source.set(("rules",), {"extends": rules, "world": {"party": way}})
        elif "world" in rules:
            source = source.set(("rules", "world", "party"), way)
        else:
            source = source.set(("rules", "world"), {"party": way})
    return source.set(("party",), way)
