"""Every rule parameter and creature key of a level, as rows that can be changed. It needs no window."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, get_args, get_origin

from footpad.formats.creature.creatures import change_creature, creature_table
from footpad.rules.core import registry
from footpad.rules.core.creature import Creature
from footpad.rules.core.parameters import Parameters, parameter_fields
from footpad.rules.core.resolver import StealthResolver, TakedownResolver
from footpad.sim.setup.level import Level

_ESTIMATE = "Estimated from another system's numbers, until you set it."


@dataclass(frozen=True)
class ParameterRow:
    """One row of the rules panel: a resolver, a rule parameter or a key of a creature."""

    section: str
    key: str
    value: object
    apply: Callable[[object], Level]
    """The level with another value. Raises FootpadError for a bad one."""
    meaning: str = ""
    origin: str = ""
    """`published` or `ruling`, for a parameter; `estimate` for a creature's number that is one."""
    options: tuple[object, ...] = ()

    @property
    def text(self) -> str:
        """The value as `--set` takes it."""
        if self.value is None:
            return ""
        return self.value if isinstance(self.value, str) else json.dumps(self.value, ensure_ascii=False)

    def stepped(self, change: int) -> object | None:
        """The next value up or down, or None if the value can only be typed."""
        if isinstance(self.value, bool):
            return not self.value
        if self.value in self.options:
            return self.options[(self.options.index(self.value) + change) % len(self.options)]
        return self.value + change if isinstance(self.value, int | float) else None


def rule_rows(level: Level) -> list[ParameterRow]:
    """The rows of the Rules tab: the two resolvers, then their parameters and the world's."""
    rules = level.rules

    def with_resolver(slot: str, name: object) -> Level:
        changed = rules.changed(stealth=str(name)) if slot == "stealth" else rules.changed(takedown=str(name))
        return replace(level, rules=changed)

    def with_parameter(key: str, value: object) -> Level:
        return replace(level, rules=rules.changed(settings={key: value}))

    def own(slot: type, known: tuple[str, ...]) -> tuple[str, ...]:
        held = (name for name, each in rules.resolvers().items() if isinstance(each, slot))
        return tuple(dict.fromkeys([*known, *held]))

    slots = (
        (
            "stealth",
            rules.stealth.name,
            "Decides whether a sneak is noticed.",
            own(StealthResolver, registry.stealth_names()),
        ),
        (
            "takedown",
            rules.takedown.name,
            "Decides what attacks do.",
            own(TakedownResolver, registry.takedown_names()),
        ),
    )
    rows = [
        ParameterRow("Resolvers", slot, name, partial(with_resolver, slot), meaning, "", names)
        for slot, name, meaning, names in slots
    ]
    tables = {rules.stealth.name: rules.stealth, rules.takedown.name: rules.takedown, "world": rules.world}
    for owner, table in tables.items():
        for key, value in table.model_dump(mode="json").items():
            field = parameter_fields(type(table))[key]
            origin = (
                field.json_schema_extra.get("origin") or ""
                if isinstance(field.json_schema_extra, dict)
                else ""
            )
            apply = partial(with_parameter, f"{owner}.{key}")
            rows.append(
                ParameterRow(
                    owner, key, value, apply, field.description or "", str(origin), _options(type(table), key)
                )
            )
    return rows


def creature_groups(level: Level) -> list[list[int]]:
    """The numbers of the actors on each creature tab: the player, then a group for each other creature."""
    groups: dict[Creature, list[int]] = {}
    for number, creature in enumerate(level.survey.creatures[1:], 1):
        groups.setdefault(creature, []).append(number)
    return [[0], *groups.values()]


def creature_rows(level: Level, numbers: list[int]) -> list[ParameterRow]:
    """The rows for the creature that these actors share. Sections that the current rules use come first."""
    creature = level.survey.creatures[numbers[0]]

    def with_key(key: str, value: object) -> Level:
        new, sentries = change_creature(creature, {key: value}), len(level.sentries)
        return replace(
            level,
            player=new if 0 in numbers else level.player,
            sentries=tuple(
                replace(s, creature=new) if n in numbers else s for n, s in enumerate(level.sentries, 1)
            ),
            allies=tuple(
                replace(a, creature=new) if n in numbers else a
                for n, a in enumerate(level.allies, sentries + 1)
            ),
        )

    rows, flat = [], dict(_flatten(creature_table(creature)))
    for path, value in flat.items():
        section, _, key = path.rpartition(".")
        if path == "format" or (key == "estimated" and section != "house"):
            continue
        guessed = creature.is_estimate(section, key) or flat.get(f"{section}.estimated") == key
        meaning, origin = (_ESTIMATE, "estimate") if guessed else ("", "")
        options = () if section else _options(Creature, key)
        rows.append(
            ParameterRow(section or "creature", key, value, partial(with_key, path), meaning, origin, options)
        )
    stats = level.rules.stats(creature)
    for key, stat in stats.items():
        if key not in creature.house:
            apply, origin = partial(with_key, f"house.{key}"), "estimate" if stat.estimated else "default"
            rows.append(ParameterRow("house", key, stat.value, apply, stat.about, origin))
    rows.sort(key=lambda row: row.section != "house" or not stats)
    read = (*level.rules.sections(creature), *["house"] * bool(stats))
    return sorted(
        rows, key=lambda row: (row.section not in read, row.section != "creature", "." not in row.section)
    )


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            value = {str(number): each for number, each in enumerate(value, 1)}
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _options(kind: type[Parameters], key: str) -> tuple[object, ...]:
    fields = parameter_fields(kind)
    annotation = fields[key].annotation if key in fields else None
    return get_args(annotation) if get_origin(annotation) is Literal else ()
