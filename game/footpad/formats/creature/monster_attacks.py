"""A monster's attacks as weapons. The data lists all that an action may do, so its text is read too."""

import re
from typing import Any

from footpad.dice.expression import Expression
from footpad.formats.creature.formulas import stones_for
from footpad.formats.creature.monster_schema import Damage, MonsterAction
from footpad.space.cells import FEET

_SMALL_WEAPONS = ("dagger", "knife", "shortsword", "sickle", "light hammer")
# The hit itself ends with its sentence, or where a saving throw or a condition begins.
_HIT = re.compile(r"hit:(.*?)(?:\.(?:\s|$)|\bmust\b|\band if\b|$)", re.DOTALL)
_ADDED = re.compile(r"(?:^|\bplus|\band)\s*(\d+)(?:\s*\(([^)]*)\))?")


def hit_parts(action: MonsterAction) -> list[Damage]:
    """The damage that every hit does, without any that needs a failed save or comes later."""
    parts = action.parts()
    certain = [part for part in parts if part.dc is None]
    if hit := _HIT.search(action.desc.lower().replace("−", "-")):
        named = {"".join((dice or flat).split()) for flat, dice in _ADDED.findall(hit[1])}
        certain = [part for part in certain if str(part.damage_dice) in named]
    # The first is the blow itself, even where the text and the data disagree about its dice.
    return [part for part in parts if part is parts[0] or any(part is each for each in certain)]


def hit_damage(action: MonsterAction) -> Expression | None:
    """The dice of one hit, or None if this is no attack."""
    dice = [part.damage_dice for part in hit_parts(action) if part.damage_dice]
    if not dice:
        return None
    return Expression.of([pool for each in dice for pool in each.pools], sum(each.constant for each in dice))


def weapon_table(action: MonsterAction, damage: Expression) -> dict[str, Any]:
    """What a `[[weapon]]` would hold."""
    name, words, hurts = action.name.lower(), action.desc.lower(), action.parts()[0].damage_type.index
    ranged, thrown = words.startswith("ranged"), words.startswith("melee or ranged")
    feet = re.search(r"ranged? (\d{1,5})" if ranged or thrown else r"reach (\d{1,5})", words)
    marks = {
        "power" if "spell attack" in words else "ranged": ranged,
        "thrown": thrown,
        "blunt": not ranged and hurts == "bludgeoning",
        "blade": not ranged
        and (hurts == "slashing" or name.endswith(("sword", "dagger", "knife", "rapier"))),
        "small": name in _SMALL_WEAPONS,
    }
    return {
        "name": name,
        "damage": str(damage),
        "stones": stones_for(damage),
        "estimated": "stones",
        "range": max(1, int(feet[1]) // FEET if feet else 1),
        "traits": [trait for trait, mark in marks.items() if mark],
    }
