"""A creature that is being filled in, key by key. What is typed wrongly is kept, with what is wrong."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from footpad.errors import FootpadError
from footpad.formats.creature.creatures import change_creature, creature_from_table, creature_table
from footpad.formats.creature.estimates import source_section
from footpad.formats.creature.formulas import SECTIONS
from footpad.formats.creature.summary import in_a_line
from footpad.rules.core.creature import Creature, Weapon
from footpad.rules.core.family import Family, shipped_families
from footpad.text import printable

_NUMBER = re.compile(r"[-+]?[0-9]{1,20}(\.[0-9]{1,20})?")
_DICE_KEYS = "damage", "sneak_attack"
_MAY_BE_EMPTY = re.compile(r"senses\..*|.*\.sneak_attack|.*_options|house\..*")


class Fault(NamedTuple):
    text: str
    complaint: str


def families() -> list[Family]:
    """In the order that estimates are taken from them."""
    return sorted(shipped_families(), key=lambda family: SECTIONS.index(family.section))


def blank_creature() -> Creature:
    weapon = {"name": "dagger", "damage": "1d4", "traits": ["blade", "small"]}
    return creature_from_table({"name": "New character", "srd5": {"hp": 10}, "weapon": [weapon]})


def summary(creature: Creature) -> str:
    """Its main numbers, in the system that it was written for."""
    return in_a_line(creature, [source_section(creature)])


class CreatureDraft:
    """Keys are dotted as for `--set`, such as `senses.darkvision` or `weapon.2.damage`."""

    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        """Always sound: it has the last good value of each key."""
        self.faults: dict[str, Fault] = {}

    def text(self, key: str) -> str:
        if key in self.faults:
            return self.faults[key].text
        value = self._value(key)
        if isinstance(value, frozenset):
            return ", ".join(sorted(value))
        return "" if value is None else str(value).removesuffix(".0" * isinstance(value, float))

    def is_estimate(self, key: str) -> bool:
        holder, _, last = key.rpartition(".")
        if isinstance(weapon := self._value(holder), Weapon):
            return weapon.estimated == last
        return self.creature.is_estimate(holder, last) and bool(self.text(key))

    def type(self, key: str, text: str) -> None:
        """Take what was typed for a key. Text that has not changed leaves an estimate as one."""
        self.faults.pop(key, None)
        if (text := printable(text).strip()) == self.text(key):
            return
        try:
            if key.startswith("house.") and not text:
                self.set("house", {k: v for k, v in self.creature.house.items() if f"house.{k}" != key})
            else:
                self.set(key, _typed_value(key, text))
        except FootpadError as error:
            complaint = str(error).removeprefix(self.creature.name)
            self.faults[key] = Fault(text, complaint.partition(": ")[2] or complaint)

    def set(self, key: str, value: object) -> None:
        self.creature = change_creature(self.creature, {key: value})

    def has(self, key: str, trait: str) -> bool:
        return trait in self._value(key)

    def toggle(self, key: str, trait: str) -> None:
        """Add a trait to the list at this key, or take it out."""
        self.set(key, sorted(self._value(key) ^ {trait}))

    def add_weapon(self) -> None:
        self.set("weapon", [*self._weapons(), {"name": "weapon", "damage": "1d6"}])

    def remove_weapon(self, number: int) -> None:
        self._arrange([n for n in range(1, len(self.creature.weapons) + 1) if n != number])

    def put_first(self, number: int) -> None:
        """An action uses the first weapon that suits it, so the order matters."""
        self._arrange(sorted(range(1, len(self.creature.weapons) + 1), key=lambda n: n != number))

    def can_estimate(self, section: str) -> bool:
        """Whether another section, with no estimates in it, is there to work this one out from."""
        others = (name for name in SECTIONS if name != section and getattr(self.creature, name))
        return any(not self.creature.has_estimates(name) for name in others)

    def estimate(self, section: str) -> None:
        """Replace a section's numbers with estimates."""
        table = creature_table(self.creature)
        table.pop(section, None)
        self.creature = creature_from_table(table, self.creature.name)
        self.faults = {key: fault for key, fault in self.faults.items() if not key.startswith(f"{section}.")}

    def _weapons(self) -> list[dict[str, Any]]:
        return list(creature_table(self.creature)["weapon"])

    def _arrange(self, numbers: list[int]) -> None:
        """Keep these weapons, in this order. A fault goes with its weapon."""
        weapons, faults = self._weapons(), self.faults
        self.set("weapon", [weapons[number - 1] for number in numbers])
        self.faults = {key: fault for key, fault in faults.items() if not key.startswith("weapon.")}
        for new, old in enumerate(numbers, 1):
            for name in Weapon.model_fields:
                if fault := faults.get(f"weapon.{old}.{name}"):
                    self.faults[f"weapon.{new}.{name}"] = fault

    def _value(self, key: str) -> Any:
        value: Any = self.creature
        for part in key.split("."):
            if isinstance(value, tuple):
                value = value[int(part) - 1]
            elif isinstance(value, Mapping):
                value = value.get(part)
            else:
                value = getattr(value, "weapons" if part == "weapon" else part, None)
        return value


def _typed_value(key: str, text: str) -> object:
    last = key.rpartition(".")[2]
    if not (text or _MAY_BE_EMPTY.fullmatch(key)):
        raise FootpadError("this cannot be left empty.")
    if not key.startswith("house.") and (last == "name" or last.endswith("_options")):
        return text
    text = text.replace("−", "-").replace("–", "-")  # as pasted from a stat block
    if not text or (text == "0" and (last == "sneak_attack" or key.startswith("senses."))):
        return None
    if last in _DICE_KEYS or not (number := _NUMBER.fullmatch(text)):
        return text
    return float(text) if number[1] else int(text)
