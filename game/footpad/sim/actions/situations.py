"""Boils the map down to the Situation that a resolver is given.

A situation is made of three immutable values and nothing else, so those values are safe keys for a cache.
"""

from collections.abc import Sequence
from dataclasses import fields, replace
from math import inf
from operator import itemgetter
from typing import NamedTuple

from footpad.rules.core.creature import UNARMED, Creature
from footpad.rules.core.effects import Value
from footpad.rules.core.memory import Recollection
from footpad.rules.core.situation import Awareness, Entrance, Floor, Mood, Side, Situation, Stance, Trigger
from footpad.sim.combat import fight
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import EMPTY_HANDS, Actor, SentryActor
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import Watch
from footpad.space.cells import OFFSETS, Cell, Cover, Light, adjacent, distance, turn

_FLOORS: dict[str, Floor] = {"noisy": "noisy", "soft": "soft"}
_REAR = {way: [OFFSETS[turn(way, eighths)] for eighths in (-1, 0, 1)] for way in OFFSETS}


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

    trigger: Trigger
    distance: float
    light: Light
    cover: Cover
    floor: Floor
    in_cone: bool
    stance: Stance
    bystander: bool
    hidden: bool
    sneaked: bool
    entrance: Entrance | None = None


_GIVEN = (*Encounter._fields, *Footing._fields, "weapon", "state", "memory", "others", "choices")
_IN_ORDER = itemgetter(*(_GIVEN.index(each.name) for each in fields(Situation)))


def situation(encounter: Encounter, footing: Footing, memory: Recollection) -> Situation:
    if footing.bystander and footing.in_cone and encounter.awareness == "unaware":
        encounter = encounter._replace(awareness="unsuspecting")
    weapon, word = (*encounter.attacker.weapons, UNARMED)[0], _state_word(encounter.side, memory)
    return Situation(*_IN_ORDER((*encounter, *footing, weapon, word, memory, (), {})))


def remembering(situation: Situation, memory: Recollection) -> Situation:
    """The same situation, had the rules remembered something else."""
    return replace(situation, state=_state_word(situation.side, memory), memory=memory)  # type: ignore[arg-type]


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
    around, sneaked = stage.surroundings(), _watch(stage, sneak, watcher).sneaked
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
    around, watch = stage.surroundings(), _watch(stage, attacker, target)
    footing = action_footing(stage, around, attacker, target, attacker.at, watch)
    return encounter(stage, around, attacker, target), footing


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
    in_cone = at in stage.eyes(watcher).field(around, watcher.at, watcher.facing)
    history = not in_cone, sneaked and trigger == "pass"
    return _footing(stage, around, sneak, watcher, at, trigger, cover, in_cone, history, entrance)


def action_footing(
    stage: Stage, around: Surroundings, attacker: Actor, target: Actor, at: Cell, watch: Watch
) -> Footing:
    cover = "none" if at == target.at else stage.space.cover(at, target.at, around.doors)
    in_cone = at in stage.eyes(target).field(around, target.at, target.facing)
    return _footing(stage, around, attacker, target, at, "action", cover, in_cone, watch[1:])


def encounter(stage: Stage, around: Surroundings, attacker: Actor, target: Actor) -> Encounter:
    state, sentry = stage.state, target if isinstance(target, SentryActor) else None
    together = state.allies and attacker.is_member and attacker.controller != "hold"
    others = [each for each in (state.player, *state.allies) if each is not attacker] if together else ()
    party = [stage.creature(each) for each in others if each.controller != "hold" and not each.down]
    creatures, fighting = stage.survey.creatures, state.fight is not None
    # In the order of the fields: naming them would double the time that this call takes.
    return Encounter(
        creatures[attacker.id],
        creatures[target.id],
        "sentry" if isinstance(attacker, SentryActor) else "player",
        _awareness(stage, attacker, target),
        sentry.mood if sentry else "hunting" if fighting else "calm",
        target.moved_at >= state.tick,
        not target.able or bool(sentry and sentry.asleep),
        around.light(target.at) == "bright",
        _is_backed(stage, target),
        bool(target.inventory.pocket),
        fighting,
        fighting and fight.is_opening(stage),
        target.wounds and min(target.wounds, stage.hit_points(target)[1] - 1),
        attacker.spent,
        tuple(party),
        inf if stage.first_release else stage.survey.approach_radius,
        _has_ally_beside(stage, attacker, target),
        state.world.alarm.rung,
    )


def blends_in(stage: Stage, watcher: Actor, subject: Actor, at: Cell) -> bool:
    """Whether a disguise or a crowd makes the subject a bystander to this sentry."""
    return (
        (subject.inventory.disguised or at in stage.level.crowd)
        and subject.is_member
        and subject.stance == "walk"
        and subject.hands == EMPTY_HANDS
        and isinstance(watcher, SentryActor)
        and watcher.mood in ("calm", "suspicious")
    )


def _footing(
    stage: Stage,
    around: Surroundings,
    attacker: Actor,
    target: Actor,
    at: Cell,
    trigger: Trigger,
    cover: Cover,
    in_cone: bool,
    history: tuple[bool, bool],
    entrance: Entrance | None = None,
) -> Footing:
    return Footing(
        trigger,
        max(1, distance(at, target.at)),
        stage.survey.eyes[target.id].light(around, target.at, at),
        cover,
        _FLOORS.get(stage.space.terrain(at), "plain"),
        in_cone,
        attacker.stance,
        blends_in(stage, target, attacker, at),
        *history,
        entrance,
    )


def _watch(stage: Stage, attacker: Actor, target: Actor) -> Watch:
    if attacker.unseen:
        return Watch(hidden=True, sneaked=True)  # It never rolls.
    if isinstance(attacker, SentryActor) and not attacker.brain.sneaks:
        return Watch()
    return stage.state.watch(target, attacker)


def _awareness(stage: Stage, attacker: Actor, target: Actor) -> Awareness:
    if target.down:
        return "unaware"
    if not target.able:
        return "hampered"
    if isinstance(attacker, SentryActor):
        unseen = attacker.brain.sneaks and attacker.exposed_until < stage.state.tick
        foes = sum(s.mood == "hunting" and adjacent(s.at, target.at) for s in stage.state.sentries)
        return "unaware" if unseen else "hampered" if foes >= 2 else "ready"
    assert isinstance(target, SentryActor)
    if not attacker.unseen and (target.mood == "hunting" or "fleeing" in target.conditions):
        flanked = _has_ally_beside(stage, attacker, target)
        return "hampered" if flanked else "ready"
    return "unaware"


def _has_ally_beside(stage: Stage, attacker: Actor, target: Actor) -> bool:
    actors = stage.state.actors
    side: Sequence[Actor]
    if isinstance(attacker, SentryActor):
        side = [sentry for sentry in actors.sentries if not sentry.asleep]
    elif actors.allies:
        side = (actors.player, *actors.allies)
    else:
        return False
    return any(each.able for each in side if each.id != attacker.id and adjacent(each.at, target.at))


def _is_backed(stage: Stage, actor: Actor) -> bool:
    """Whether it has a wall, a shut door or a colleague at its back."""
    behind = turn(actor.facing, 4)
    step = stage.space.steps(actor.at).get(behind)
    if step is None or step.doors & ~stage.state.world.doors:
        return True
    if isinstance(actor, SentryActor):
        (x, y), actors = actor.at, stage.state.actors
        for dx, dy in _REAR[behind]:
            number = actors.standing.get((x + dx, y + dy))
            if number and isinstance(other := actors.everyone[number], SentryActor) and other.able:
                return True
    return False
