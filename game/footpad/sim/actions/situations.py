"""Boils the map down to the Situation that a resolver is given."""

from dataclasses import replace
from typing import Literal

from footpad.rules.core.creature import UNARMED
from footpad.rules.core.situation import Awareness, Entrance, Situation, Trigger
from footpad.sim.combat import fight
from footpad.sim.senses.eyes import distance
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import PLAYER, Actor, AllyActor, SentryActor, Watch
from footpad.space.cells import Cell, adjacent, toward, turn

_FLOORS: dict[str, Literal["noisy", "soft"]] = {"noisy": "noisy", "soft": "soft"}


def for_check(
    stage: Stage, sneak: Actor, watcher: Actor, trigger: Trigger, at: Cell, entrance: Entrance | None = None
) -> Situation:
    """A stealth check of `sneak`, standing `at`. It forgets older history, which keeps route odds exact."""
    situation = _between(stage, sneak, watcher, at)
    return replace(
        situation,
        trigger=trigger,
        entrance=entrance,
        cover=stage.space.cover(watcher.at, at, stage.state.doors),
        hidden=not situation.in_cone,
        sneaked=situation.sneaked and trigger == "pass",
    )


def for_action(stage: Stage, attacker: Actor, target: Actor | None) -> Situation:
    """An action on `target`. With nobody to mind it, the attacker's unwary twin stands in."""
    if target is None:
        creature = stage.creature(attacker)
        return Situation(creature, creature, (*creature.weapons, UNARMED)[0], trigger="action")
    return _between(stage, attacker, target, attacker.at)


def blends_in(stage: Stage, sentry: SentryActor, at: Cell) -> bool:
    """Whether a disguise or a crowd makes the player a bystander to this sentry."""
    state = stage.state
    return (
        (state.disguised or at in stage.level.crowd)
        and state.stance == "walk"
        and sentry.mood in ("calm", "suspicious")
        and state.dragging is state.hostage is state.gripping is None
    )


def _between(stage: Stage, attacker: Actor, target: Actor, at: Cell) -> Situation:
    state, scene, creature = stage.state, stage.surroundings(), stage.creature(attacker)
    sentry = target if isinstance(target, SentryActor) else None
    watch = _watch(attacker, target)
    in_cone = at in stage.eyes(target).field(scene, target.at, target.facing)
    following = [stage.creature(ally) for ally in state.allies if ally.order == "follow"]
    return Situation(
        attacker=creature,
        target=stage.creature(target),
        weapon=(*creature.weapons, UNARMED)[0],
        side="sentry" if isinstance(attacker, SentryActor) else "player",
        trigger="action",
        distance=max(1, distance(at, target.at)),
        light=stage.survey.eyes[target.id].light(scene, at),
        cover="none" if at == target.at else stage.space.cover(at, target.at, state.doors),
        floor=_FLOORS.get(stage.space.terrain(at), "plain"),
        in_cone=in_cone,
        awareness=_awareness(stage, attacker, target, at, in_cone),
        mood=sentry.mood if sentry else "calm" if state.fight_began is None else "hunting",
        target_moving=target.moved_at >= state.tick,
        target_helpless=not target.able or bool(sentry and sentry.asleep),
        target_lit=scene.light(target.at) == "bright",
        target_backed=is_backed(stage, target),
        target_has_pocket=bool(sentry and sentry.pocket),
        hidden=watch.hidden,
        sneaked=watch.sneaked,
        detected=state.fight_began is not None,
        opening=fight.is_opening(stage),
        state=(sentry.spell if state.tick < sentry.spell_until else sentry.state) if sentry else None,
        wounds=min(target.wounds, stage.hit_points(target)[1] - 1),
        spent=attacker.spent,
        party=tuple(following) if attacker.id == PLAYER else (),
    )


def _watch(attacker: Actor, target: Actor) -> Watch:
    if isinstance(attacker, SentryActor):
        return attacker.watched if attacker.brain.sneaks else Watch()
    if isinstance(target, SentryActor) and attacker.id == PLAYER:
        return target.watch
    return Watch(hidden=True, sneaked=True)  # Allies never roll.


def _awareness(stage: Stage, attacker: Actor, target: Actor, at: Cell, in_cone: bool) -> Awareness:
    if target.down:
        return "unaware"
    if not target.able:
        return "hampered"
    if isinstance(attacker, SentryActor):
        unseen = attacker.brain.sneaks and attacker.exposed_until < stage.state.tick
        foes = sum(s.mood == "hunting" and adjacent(s.at, target.at) for s in stage.state.sentries)
        return "unaware" if unseen else "hampered" if foes >= 2 else "ready"
    assert isinstance(target, SentryActor)
    if isinstance(attacker, AllyActor):
        return "unaware"
    if target.mood == "hunting" or "fleeing" in target.conditions:
        flanked = any(adjacent(ally.at, target.at) for ally in stage.state.allies)
        return "hampered" if flanked else "ready"
    return "unsuspecting" if in_cone and blends_in(stage, target, at) else "unaware"


def is_backed(stage: Stage, body: Actor) -> bool:
    """Whether it has a wall, a shut door or a colleague at its back."""
    behind = turn(body.facing, 4)
    step = stage.space.steps(body.at).get(behind)
    if step is None or step.doors & ~stage.state.doors:
        return True
    rear = (turn(behind, -1), behind, turn(behind, 1))
    return isinstance(body, SentryActor) and any(
        adjacent(other.at, body.at) and other.able and toward(body.at, other.at) in rear
        for other in stage.state.sentries
    )
