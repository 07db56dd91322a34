"""Who took part in a playtest, with the numbers that its rules read."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from footpad.formats.creature.estimates import source_section
from footpad.formats.creature.formulas import SECTIONS, weapon_key
from footpad.rules.core.creature import Creature, Weapon
from footpad.rules.core.ruleset import Ruleset
from footpad.sim.setup.level import Level
from footpad.studies.playtests.differences import shown
from footpad.text import how_many


class Figure(NamedTuple):
    key: str
    value: str
    estimate: bool = False


class Line(NamedTuple):
    """A section's numbers, or the weapons."""

    title: str
    figures: list[Figure]
    note: str = ""


class Member(NamedTuple):
    name: str
    kind: str
    """Its size, mind and traits."""
    places: dict[str, int]
    """How many of it each level has."""
    lines: list[Line]
    estimated: bool


class Cast(NamedTuple):
    players: list[Member]
    allies: list[Member]
    sentries: list[Member]


def summarise_cast(levels: Sequence[Level]) -> Cast:
    """Each different creature once. A level may be given several times, under different rules."""
    roles: list[dict[Creature, dict[str, int]]] = [{}, {}, {}]
    for level in levels:
        parts = [level.player], [a.creature for a in level.allies], [s.creature for s in level.sentries]
        for role, creatures in zip(roles, parts, strict=True):
            for creature, count in Counter(creatures).items():
                role.setdefault(creature, {})[level.name] = count
    rulesets = [level.rules for level in levels]
    return Cast(*([_member(each, places, rulesets) for each, places in role.items()] for role in roles))


def _member(creature: Creature, places: dict[str, int], rulesets: list[Ruleset]) -> Member:
    read = dict.fromkeys(section for rules in rulesets for section in rules.sections(creature))
    held = [section for section in read if section in SECTIONS and getattr(creature, section)]
    house = [Figure(key, str(value)) for key, value in creature.house.items()]
    house += dict.fromkeys(
        Figure(key, shown(stat.value) + ("" if stat.estimated else " by default"), stat.estimated)
        for rules in rulesets
        for key, stat in rules.stats(creature).items()
        if key not in creature.house
    )
    keys = {weapon_key(section) for section in held} or {"damage"}
    lines = [
        *(_section(creature, section) for section in held),
        Line("[house]", house),
        Line("weapons", [_weapon(weapon, key) for weapon in creature.weapons for key in sorted(keys)]),
    ]
    senses = [f"{name} {reach:g}" for name, reach in creature.senses.model_dump(exclude_none=True).items()]
    return Member(
        creature.name,
        ", ".join([creature.size, creature.mind, *sorted(creature.traits), *senses]),
        places,
        [line for line in lines if line.figures],
        any(map(creature.has_estimates, held)) or any(figure.estimate for figure in house),
    )


def _section(creature: Creature, section: str) -> Line:
    figures = [
        Figure(key, shown(value), creature.is_estimate(section, key))
        for key, value in getattr(creature, section).model_dump(mode="json").items()
        if value != []
    ]
    source = source_section(creature)
    origin = "estimated" if source == section else f"estimated from [{source}]"
    return Line(f"[{section}]", figures, origin if creature.has_estimates(section) else "")


def _weapon(weapon: Weapon, key: str) -> Figure:
    times = f" ×{weapon.multiplier}" if weapon.multiplier > 1 else ""
    stones = how_many(weapon.stones, "stone") + times
    return Figure(weapon.name, stones if key == "stones" else str(weapon.damage), weapon.estimated == key)
