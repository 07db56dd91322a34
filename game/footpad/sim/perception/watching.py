"""Each tick's looking: what sentries get of the player, and the checks that this asks for."""

from footpad.rules.core.odds import SNEAK
from footpad.rules.core.resolver import UNNOTICED
from footpad.rules.core.situation import Entrance, Trigger
from footpad.sim.actions import effects, situations
from footpad.sim.actions.effects import Parties
from footpad.sim.combat import alerts, conditions
from footpad.sim.events import Checked, Spotted
from footpad.sim.minds.percepts import Seen
from footpad.sim.senses.eyes import Surroundings, Zone, trigger, zone
from footpad.sim.state.placing import face
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import OUT_OF_MIND, PLAYER, Actor, SentryActor, Watch
from footpad.space.cells import Cell, adjacent, toward


def perceive(stage: Stage) -> None:
    state, survey, scene = stage.state, stage.survey, None
    at = x, y = state.player.at
    for sentry in state.sentries:
        if sentry.watch is OUT_OF_MIND and not stage.entered:
            # Most sentries are far off or look elsewhere, and then nothing about them changes.
            dx, dy, reach = sentry.at[0] - x, sentry.at[1] - y, survey.concern[sentry.id]
            if (squared := dx * dx + dy * dy) > reach * reach:
                continue
            if squared > survey.out_of_approach and not stage.ran_through:
                cone, sight_range, _, _ = survey.eyes[sentry.id]
                if at not in stage.space.cone(sentry.at, sentry.facing, cone, sight_range, state.doors):
                    continue
        scene = scene or stage.surroundings()
        _watch_player(stage, scene, sentry)
    for index in stage.survey.stalkers:
        _watch_stalker(stage, state.sentries[index])


def zone_of_player(stage: Stage, scene: Surroundings, sentry: SentryActor, at: Cell, crouched: bool) -> Zone:
    """How exposed the player would be to a sentry, on any cell."""
    if not sentry.able or situations.blends_in(stage, sentry, at):
        return None
    found = zone(
        stage.eyes(sentry), scene, sentry.at, sentry.facing, at, crouched, stage.survey.approach_radius
    )
    if found == "glimpse" and sentry.mood == "hunting":
        return "plain"  # A hunter needs no roll to follow a half-seen shape.
    return None if found != "plain" and "distracted" in sentry.conditions else found


def sees_player(stage: Stage, sentry: SentryActor) -> bool:
    state = stage.state
    at, crouched = state.player.at, state.stance == "crouch"
    return state.present and zone_of_player(stage, stage.surroundings(), sentry, at, crouched) == "plain"


def keep_eyes_on(stage: Stage, sentry: SentryActor) -> None:
    """A sentry that had the player in sight turns its head to follow, before it acts."""
    player, facing = stage.state.player, sentry.facing
    sentry.facing = turned = toward(sentry.at, player.at)
    seen, sentry.facing = sees_player(stage, sentry), facing
    if seen:
        face(stage, sentry, turned)
        alerts.tell(stage, sentry, Seen(player.at, player.facing))


def role_at_entrance(stage: Stage, sentry: SentryActor, entrance: frozenset[Cell]) -> Entrance | None:
    """Whether a sentry guards or patrols the entrance that these cells make up."""
    if not entrance or "pass" not in stage.rules.stealth.triggers or not sentry.able or sentry.asleep:
        return None
    if sentry.moved_at < stage.state.tick and any(adjacent(sentry.at, cell) for cell in entrance):
        return "guarded"
    return None if entrance.isdisjoint(stage.survey.overlooked(sentry.id)) else "patrolled"


def is_hidden(stage: Stage, scene: Surroundings, watcher: Actor, at: Cell, was_hidden: bool) -> bool:
    """Whether the sneak has stood in darkness, foliage or cover since it was last in the cone."""
    if at in stage.eyes(watcher).field(scene, watcher.at, watcher.facing):
        return False
    return (
        was_hidden
        or scene.obscured(at)
        or stage.survey.eyes[watcher.id].light(scene, at) == "dark"
        or scene.space.cover(watcher.at, at, scene.doors) != "none"
    )


def _watch_player(stage: Stage, scene: Surroundings, sentry: SentryActor) -> None:
    state, before = stage.state, sentry.watch
    if sentry.down:
        return
    player, crouched, hidden = state.player, state.stance == "crouch", before.hidden
    asked: tuple[Trigger, Cell] | None = None
    seen_at = now = None
    for cell in (stage.ran_through, player.at) if stage.ran_through else (player.at,):
        now = zone_of_player(stage, scene, sentry, cell, crouched)
        hidden = is_hidden(stage, scene, sentry, cell, hidden)
        if now == "plain":
            seen_at = cell
        elif (
            not asked
            and (kind := trigger(before.zone, now, stage.round_starts)) in stage.rules.stealth.triggers
        ):
            assert kind is not None
            asked = kind, cell
    sneaked = before.sneaked
    role = role_at_entrance(stage, sentry, stage.entered)
    if role == "guarded" or (role and not asked):
        asked = None if situations.blends_in(stage, sentry, player.at) else ("pass", player.at)
    if seen_at:
        _spot(stage, sentry, seen_at)
    elif asked and sentry.checked_at != state.tick:  # A tick asks each sentry at most once.
        sneaked = _check(stage, player, sentry, *asked, role if asked[0] == "pass" else None)
    watch = Watch(now, hidden, sneaked and now == "near")
    sentry.watch = OUT_OF_MIND if watch == OUT_OF_MIND else watch


def _spot(stage: Stage, sentry: SentryActor, at: Cell) -> None:
    state = stage.state
    if sentry.mood != "hunting" and sentry.watch.zone != "plain":
        stage.events.append(Spotted(state.tick, PLAYER, sentry.id, at))
    conditions.stop_lying_low(stage)
    alerts.tell(stage, sentry, Seen(at, state.player.facing))


def _check(
    stage: Stage, sneak: Actor, watcher: Actor, kind: Trigger, at: Cell, role: Entrance | None
) -> bool:
    situation = situations.for_check(stage, sneak, watcher, kind, at, role)
    if stage.referee and sneak.id == PLAYER:
        result = stage.referee(SNEAK, situation, watcher.id)
    else:
        result = stage.roll(lambda dice: stage.rules.sneak(situation, dice), sneak.id, watcher.id)
    stage.events.append(Checked(stage.state.tick, sneak.id, watcher.id, at, kind, result.outcome))
    passed = result.outcome == UNNOTICED
    if not passed and sneak.id == PLAYER:
        stage.state.ghost = False
        conditions.stop_lying_low(stage)
    effects.apply(stage, result.effects, Parties(sneak, watcher))
    return passed


def _watch_stalker(stage: Stage, stalker: SentryActor) -> None:
    """The same rules, with the player as the watcher."""
    state, player, before, scene = stage.state, stage.state.player, stalker.watched, stage.surroundings()
    if not (stalker.able and player.able):
        return
    now = zone(
        stage.eyes(player), scene, player.at, player.facing, stalker.at, True, stage.survey.approach_radius
    )
    sneaked, kind = before.sneaked, trigger(before.zone, now, stage.round_starts)
    if now == "plain" or (now == "glimpse" and stalker.exposed_until >= state.tick):
        effects.expose(stage, stalker)
    elif kind and kind in stage.rules.stealth.triggers and stalker.exposed_until < state.tick:
        sneaked = _check(stage, stalker, player, kind, stalker.at, None)
    hidden = is_hidden(stage, scene, player, stalker.at, before.hidden)
    stalker.watched = Watch(now, hidden, sneaked and now == "near")
