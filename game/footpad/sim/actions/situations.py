"""Boils the map down to the Situation that a resolver is given.

A situation is made of three immutable values and nothing else, so those values are safe keys for a cache.
"""

from collections.abc import Sequence
from dataclasses import fields, replace
from operator import itemgetter
from typing import NamedTuple

from footpad.rules.core.creature import UNARMED, Creature
from footpad.rules.core.effects import Value
from footpad.rules.core.memory import Recollection
from footpad.rules.core.situation import Awareness, Entrance, Floor, Mood, Side, Situation, Stance, Trigger
from footpad.sim.actions import facts
from footpad.sim.actions.facts import FACTS, Fact, Meeting
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import Watch
from footpad.space.cells import Cell, Cover, Light


class Encounter(NamedTuple):
    """How things stand between an attacker and a target, wherever the attacker is."""

    attacker: Creature
    target: Creature
    side: Side
    awareness: Awareness
    mood: Mood
    target_moving: bool
    target_helpless: bool
    target_lit: bool
    target_backed: bool
    target_has_pocket: bool
    detected: bool
    opening: bool
    wounds: int
    spent: int
    party: tuple[Creature, ...]
    approach_radius: float
    ally_beside_target: bool
    alarm: int


class Footing(NamedTuple):
    """Where the attacker is, as that bears on the target, and why the rules are asked."""

    distance: float
    light: Light
    floor: Floor
    stance: Stance
    bystander: bool
    trigger: Trigger
    cover: Cover
    in_cone: bool
    hidden: bool
    sneaked: bool
    entrance: Entrance | None


_ENCOUNTER = [FACTS[name] for name in Encounter._fields]
_PLACED = [FACTS[name] for name in Footing._fields if name in FACTS]
_GIVEN = (*Encounter._fields, *Footing._fields, "weapon", "state", "memory", "others", "choices")
_IN_ORDER = itemgetter(*(_GIVEN.index(each.name) for each in fields(Situation)))


def situation(encounter: Encounter, footing: Footing, memory: Recollection) -> Situation:
    if footing.bystander and footing.in_cone:
        encounter = encounter._replace(awareness=_of_a_bystander(encounter.awareness))
    weapon, word = (*encounter.attacker.weapons, UNARMED)[0], _state_word(encounter.side, memory)
    return Situation(*_IN_ORDER((*encounter, *footing, weapon, word, memory, (), {})))


def remembering(situation: Situation, memory: Recollection) -> Situation:
    """The same situation, had the rules remembered something else."""
    return replace(situation, state=_state_word(situation.side, memory), memory=memory)  # type: ignore[arg-type]


def _of_a_bystander(awareness: Awareness) -> Awareness:
    """The target's awareness of a bystander who is in its cone."""
    return "unsuspecting" if awareness == "unaware" else awareness


def _state_word(side: Side, memory: Recollection) -> Value:
    return dict(memory.target).get("state") if side == "player" else None


def unminded(creature: Creature, stance: Stance, memory: Recollection, alarm: int = 0) -> Situation:
    """With nobody to mind an action, the attacker's unwary twin stands in as the target."""
    weapon = (*creature.weapons, UNARMED)[0]
    return Situation(creature, creature, weapon, trigger="action", stance=stance, memory=memory, alarm=alarm)


def for_check(
    stage: Stage, sneak: Actor, watcher: Actor, trigger: Trigger, at: Cell, entrance: Entrance | None = None
) -> Situation:
    """A stealth check of `sneak`, standing `at`."""
    meeting = Meeting.as_it_stands(stage, sneak, watcher)
    around, sneaked = meeting.around, facts.watch(meeting).sneaked
    cover = stage.space.cover(watcher.at, at, around.doors)
    footing = check_footing(stage, around, sneak, watcher, at, cover, trigger, entrance, sneaked)
    return situation(encounter(stage, around, sneak, watcher), footing, stage.recollect(sneak, watcher))


def in_place_of(stage: Stage, shared: Situation, rollers: Sequence[Actor], watcher: Actor) -> list[Situation]:
    """One check, as each of the rollers would make it."""
    return [
        replace(
            shared,
            attacker=(creature := stage.creature(member)),
            weapon=(*creature.weapons, UNARMED)[0],
            party=tuple([stage.creature(other) for other in rollers if other is not member]),
            memory=stage.recollect(member, watcher),
        )
        for member in rollers
    ]


def for_action(stage: Stage, attacker: Actor, target: Actor | None) -> Situation:
    memory = stage.recollect(attacker, target)
    if target is None:
        return unminded(stage.creature(attacker), attacker.stance, memory, stage.state.world.alarm.rung)
    return situation(*action_facts(stage, attacker, target), memory)


def action_facts(stage: Stage, attacker: Actor, target: Actor) -> tuple[Encounter, Footing]:
    meeting = Meeting.as_it_stands(stage, attacker, target)
    return _encounter(meeting), _action_footing(meeting, facts.watch(meeting))


def check_footing(
    stage: Stage,
    around: Surroundings,
    sneak: Actor,
    watcher: Actor,
    at: Cell,
    cover: Cover,
    trigger: Trigger,
    entrance: Entrance | None = None,
    sneaked: bool = False,
) -> Footing:
    """A check knows nothing of the way that the sneak came, unless it is at an entrance."""
    meeting = Meeting(stage, around, sneak, watcher, at)
    in_cone = facts.in_cone(meeting)
    return _footing(meeting, trigger, cover, in_cone, not in_cone, sneaked and trigger == "pass", entrance)


def action_footing(
    stage: Stage, around: Surroundings, attacker: Actor, target: Actor, at: Cell, watch: Watch
) -> Footing:
    return _action_footing(Meeting(stage, around, attacker, target, at), watch)


def _action_footing(meeting: Meeting, watch: Watch) -> Footing:
    cover, in_cone = facts.target_cover(meeting), facts.in_cone(meeting)
    return _footing(meeting, "action", cover, in_cone, watch.hidden, watch.sneaked, None)


def _footing(meeting: Meeting, *rest: object) -> Footing:
    return Footing._make((*[fact(meeting) for fact in _PLACED], *rest))


def encounter(stage: Stage, around: Surroundings, attacker: Actor, target: Actor) -> Encounter:
    return _encounter(Meeting(stage, around, attacker, target, attacker.at))


def _encounter(meeting: Meeting) -> Encounter:
    return Encounter._make([fact(meeting) for fact in _ENCOUNTER])


def _awareness_in_action(m: Meeting) -> Awareness:
    awareness: Awareness = FACTS["awareness"](m)
    return _of_a_bystander(awareness) if FACTS["bystander"](m) and facts.in_cone(m) else awareness


ACTION_FACTS: dict[str, Fact] = FACTS | {
    "awareness": _awareness_in_action,
    "cover": facts.target_cover,
    "in_cone": facts.in_cone,
    "hidden": lambda m: facts.watch(m).hidden,
    "sneaked": lambda m: facts.watch(m).sneaked,
    "memory": lambda m: m.stage.recollect(m.attacker, m.target),
    "state": lambda m: _state_word(FACTS["side"](m), m.stage.recollect(m.attacker, m.target)),
}
"""The fields of `for_action` that vary, one at a time."""
