"""Builds the situation that `footpad odds` asks about from `--set` values, with no map."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field, StringConstraints

from footpad.errors import FootpadError, unknown
from footpad.formats.creature.creatures import change_creature, change_weapons
from footpad.formats.options.settings import SetValues
from footpad.rules.core.creature import UNARMED, Creature
from footpad.rules.core.fields import Count
from footpad.rules.core.memory import BLANK
from footpad.rules.core.odds import SNEAK
from footpad.rules.core.parameters import Parameters
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.situation import (
    Awareness,
    Entrance,
    Floor,
    Mood,
    Side,
    Situation,
    Stance,
    Trigger,
    weapon_named,
)
from footpad.rules.core.validation import dotted, validate
from footpad.sim.senses.sense import keener_senses, keenest
from footpad.space.cells import Cover, Light


class _Circumstances(Parameters):
    """The keys of `situation.`. One that is left out keeps the default of `Situation`."""

    side: Side | None = None
    trigger: Trigger | None = None
    distance: Annotated[float, Field(ge=0)] | None = None
    light: Light | None = None
    cover: Cover | None = None
    floor: Floor | None = None
    in_cone: bool | None = None
    awareness: Awareness | None = None
    mood: Mood | None = None
    target_moving: bool | None = None
    target_helpless: bool | None = None
    target_lit: bool | None = None
    target_backed: bool | None = None
    target_has_pocket: bool | None = None
    ally_beside_target: bool | None = None
    hidden: bool | None = None
    sneaked: bool | None = None
    detected: bool | None = None
    opening: bool | None = None
    entrance: Entrance | None = None
    state: Annotated[str, StringConstraints(to_lower=True)] | None = None
    wounds: Count | None = None
    spent: Count | None = None
    stance: Stance | None = None
    alarm: Count | None = None


def pose(
    rules: Ruleset, action: str, attacker: Creature, target: Creature, weapon: str | None, settings: SetValues
) -> Situation:
    """The textbook situation with the settings applied, and the named or the best weapon in hand."""
    offered = [SNEAK, *(each.name for each in rules.actions)]
    if action not in offered:
        listed = ", ".join(offered)
        raise FootpadError(
            f"{rules.name} has no action {action[:80]!r}. It has {listed}; see --rules for others."
        )
    attacker = change_creature(attacker, settings.attacker)
    if weapon is not None:
        attacker = _holding(attacker, weapon)
    attacker = change_weapons(attacker, settings.weapon)
    target = change_creature(target, settings.target)
    rules.require(attacker)
    rules.require(target)
    given = validate(_Circumstances, settings.situation, lambda key: dotted(("situation", *key)))
    situation = Situation(
        attacker, target, (*attacker.weapons, UNARMED)[0], **given.model_dump(exclude_none=True)
    )
    situation = replace(
        situation,
        light=keenest(keener_senses(target), situation.distance).light(situation.light),
        approach_radius=rules.stealth.approach_radius(),
        memory=BLANK._replace(target=(("state", situation.state),) if situation.state else ()),
    )
    if situation.wounds >= rules.takedown.hit_points(target):
        raise FootpadError(f"situation.wounds: {situation.wounds} would have killed {target.name} already.")
    stored = rules.state(Situation(attacker, target, situation.weapon, state=situation.state))
    if situation.state and stored and stored.lower() != situation.state:
        raise FootpadError(
            f"situation.state: {rules.name} has no state {situation.state[:80]!r}; try {stored!r}."
        )
    if action == SNEAK:
        _read_choices(rules, action, situation, settings.choice)
        return situation
    situation = rules.arm(action, situation)
    return replace(situation, choices=_read_choices(rules, action, situation, settings.choice))


def _holding(creature: Creature, name: str) -> Creature:
    weapons = (*creature.weapons, UNARMED)
    if (weapon := weapon_named(weapons, name)) is None:
        raise FootpadError(f"{creature.name}: {unknown('weapon', name, (w.name.lower() for w in weapons))}")
    return creature.model_copy(update={"weapons": (weapon,)})


def _read_choices(
    rules: Ruleset, action: str, situation: Situation, given: Mapping[str, object]
) -> dict[str, int]:
    """A choice of another of the ruleset's actions is let by, so that one set of flags serves all."""
    if not given:
        return {}
    names = sorted((each.name for each in rules.actions), key=lambda name: name == action)
    known = {
        choice.name: choice
        for name in names
        for choice in (*rules.choices(name, situation), *rules.presets(name))
    }
    chosen = {}
    for name, value in given.items():
        if name not in known:
            raise FootpadError(f"choice.{name[:80]}: {unknown('choice', name, known)}")
        least, most = known[name].least, known[name].most
        if not isinstance(value, int) or not least <= value <= most:
            raise FootpadError(
                f"choice.{name}: should be a whole number from {least} to {most}, not {value!r:.40}."
            )
        chosen[name] = int(value)
    return chosen
