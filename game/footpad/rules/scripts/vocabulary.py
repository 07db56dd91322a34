"""The names that a script can use, and what each stands for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import Any, Literal, get_args, get_origin, get_type_hints

from footpad.dice.expression import Expression
from footpad.errors import unknown
from footpad.rules.core.creature import SIZES, Creature, Mind, SenseRanges
from footpad.rules.core.effects import Keeper, Value
from footpad.rules.core.family import shipped_families
from footpad.rules.core.fields import MOST
from footpad.rules.core.situation import Situation
from footpad.rules.core.traits import CREATURE_TRAITS, WEAPON_TRAITS


def script_value(value: object) -> object:
    """One of the engine's values, as a script sees it."""
    if isinstance(value, float):
        return ceil(min(value, MOST))
    if isinstance(value, frozenset):
        return tuple(sorted(value))
    return str(value) if isinstance(value, Expression) else value


def _words(annotation: object) -> tuple[str, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(word for part in get_args(annotation) for word in _words(part))


_THINGS = ("attacker", "target", "weapon", "party", "memory", "choices", "others")
FACTS = {name: _words(kind) for name, kind in get_type_hints(Situation).items() if name not in _THINGS}
"""The keys of a situation, each with the words that it can be, if it is one of a few."""
CAUSES = ("attack", "heard", "seen")

SECTIONS = {family.section: tuple(family.numbers.model_fields) for family in shipped_families()}
SENSES = tuple(SenseRanges.model_fields)
CREATURE_KEYS: dict[str, Callable[[Creature], object]] = {
    "name": lambda creature: creature.name,
    "size": lambda creature: creature.size,
    "size_number": lambda creature: SIZES.index(creature.size),
    "mind": lambda creature: creature.mind,
    "traits": lambda creature: script_value(creature.traits),
}
WEAPON_KEYS = ("name", "damage", "stones", "multiplier", "range", "traits", "melee")

KEEPERS: tuple[str, ...] = get_args(Keeper)
CREATURES = ("attacker", "target", "creature")


@dataclass(frozen=True)
class Vocabulary:
    """What one resolver's definition adds."""

    parameters: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each with the words that it can be, if it is one of a few."""
    stats: Mapping[str, Callable[[Creature, Mapping[str, Any]], object]] = field(default_factory=dict)
    """For each, its value for a creature that has none, given the parameters."""
    memory: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    """For each keeper, the starting values."""

    def keys(self, kind: str) -> list[str]:
        """The attributes of a kind of thing, in the order in which one hides another."""
        if kind == "weapon":
            return list(WEAPON_KEYS)
        rest = [*self.stats, *CREATURE_KEYS, *SECTIONS, "house", "senses"] if kind in CREATURES else []
        return [*self.memory.get(kind, ()), *rest]

    def is_section(self, key: str) -> bool:
        """Whether an attribute needs a key after it, as in `srd5.stealth`."""
        hidden = key in self.stats or any(key in keys for keys in self.memory.values())
        return not hidden and (key in SECTIONS or key in ("house", "senses"))

    def options(self, kind: str | None, key: str) -> tuple[str, ...]:
        """The words that an attribute can be or hold, where they are known."""
        if kind is None or key in self.stats or key in self.memory.get(kind, ()):
            return ()
        traits = WEAPON_TRAITS if kind == "weapon" else CREATURE_TRAITS
        return {"size": SIZES, "mind": get_args(Mind), "traits": tuple(traits)}.get(key, ())

    def lacks(self, kind: str, key: str) -> str:
        """The complaint about an attribute that a kind of thing does not have."""
        if keeper := next((keeper for keeper, keys in self.memory.items() if key in keys), None):
            return f"{key!r} is remembered under {keeper}, not {kind}. Write {keeper}.{key}."
        if kind in CREATURES and (
            ways := [f"{kind}.{s}.{key}" for s, keys in SECTIONS.items() if key in keys]
        ):
            return f"{key!r} is in a section. Write {' or '.join(sorted(ways)[::-1])}, or add it to 'stats'."
        table = "'stats' or 'memory'" if kind in CREATURES else "'memory'"
        cure = f" A new one must be listed in {table}." if kind in KEEPERS else ""
        return unknown(f"key of {kind}", key, self.keys(kind)) + cure
