"""Each tick's looking: what each watcher gets of each subject, and the checks that this asks for."""

from math import inf

from footpad.rules.core.resolver import UNNOTICED
from footpad.rules.core.situation import Entrance, Trigger
from footpad.sim.actions import effects, situations
from footpad.sim.actions.effects import Parties
from footpad.sim.actions.facts import blends_in
from footpad.sim.combat import alerts, conditions
from footpad.sim.events import Checked
from footpad.sim.minds.percepts import Seen
from footpad.sim.senses.exposure import Zone, owed, zone
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.chance import Occasion
from footpad.sim.state.placing import face
from footpad.sim.state.stage import Passage, Stage
from footpad.sim.state.state import Watch
from footpad.space.cells import Cell, adjacent, distance, toward


def perceive(stage: Stage, subject: Actor) -> None:
    state, survey, around = stage.state, stage.survey, None
    passage, (x, y) = stage.passages.get(subject.id), subject.at
    entered = passage and passage.entrance
    furthest = inf if entered or state.watches else survey.widest_bound
    for sentry in state.actors.sentries:
        sx, sy = sentry.at
        if (sx - x) * (sx - x) + (sy - y) * (sy - y) > furthest:
            continue  # On a large map that is most of them, and a call for each would show in the tick.
        if entered or may_notice(stage, sentry, subject):
            around = around or stage.surroundings()
            _watch_subject(stage, around, sentry, subject, passage)
    if survey.stalkers:
        watch_stalkers(stage, subject)


def may_notice(stage: Stage, sentry: SentryActor, subject: Actor) -> bool:
    """A quick test. Most sentries are far off or look elsewhere, and then nothing about them changes."""
    if (watches := stage.state.watches) and (sentry.id, subject.id) in watches:
        return True
    x, y = subject.at
    sx, sy = sentry.at
    far, close, cone, reach = stage.survey.bounds[sentry.id]
    if (squared := (sx - x) * (sx - x) + (sy - y) * (sy - y)) > far:
        return False
    if squared <= close or subject.id in stage.passages:
        return True
    return subject.at in stage.space.cone(sentry.at, sentry.facing, cone, reach, stage.state.world.doors)


def watch_stalkers(stage: Stage, member: Actor) -> None:
    for number in stage.survey.stalkers:
        _watch_stalker(stage, member, stage.state.sentries[number - 1])


def zone_of(stage: Stage, around: Surroundings, sentry: SentryActor, subject: Actor, at: Cell) -> Zone:
    """How exposed a subject would be to a sentry, in its present stance, on any cell."""
    if (sentry.conditions and not sentry.able) or blends_in(stage, sentry, subject, at):
        return None
    crouched, radius = subject.stance == "crouch", stage.survey.approach_radius
    found = zone(stage.eyes(sentry), around, sentry.at, sentry.facing, at, crouched, radius)
    if found == "glimpse" and sentry.mood == "hunting":
        return "plain"  # A hunter needs no roll to follow a half-seen shape.
    return None if found != "plain" and "distracted" in sentry.conditions else found


def sees(stage: Stage, sentry: SentryActor, subject: Actor) -> bool:
    return zone_of(stage, stage.surroundings(), sentry, subject, subject.at) == "plain"


def in_sight(stage: Stage, sentry: SentryActor) -> Actor | None:
    """The nearest subject that is in its plain sight now."""
    seen = [each for each in stage.state.actors.subjects if sees(stage, sentry, each)]
    return min(seen, key=lambda each: distance(sentry.at, each.at)) if seen[1:] else seen[0] if seen else None


def keep_eyes_on(stage: Stage, sentry: SentryActor, subject: Actor) -> None:
    """A sentry that had someone in sight turns its head to follow, before it acts."""
    facing = sentry.facing
    sentry.facing = turned = toward(sentry.at, subject.at)
    seen, sentry.facing = sees(stage, sentry, subject), facing
    if seen:
        face(stage, sentry, turned)
        alerts.tell(stage, sentry, Seen(subject.at, subject.facing))


def role_at_entrance(stage: Stage, sentry: SentryActor, entrance: frozenset[Cell]) -> Entrance | None:
    """Whether a sentry guards or patrols the entrance that these cells make up."""
    if not entrance or "pass" not in stage.rules.stealth.triggers or not sentry.able or sentry.asleep:
        return None
    if sentry.moved_at < stage.state.tick and any(adjacent(sentry.at, cell) for cell in entrance):
        return "guarded"
    overlooked = stage.survey.overlooked(sentry.id, stage.state.world.alarm.rung)
    return None if entrance.isdisjoint(overlooked) else "patrolled"


def is_hidden(stage: Stage, around: Surroundings, watcher: Actor, at: Cell, was_hidden: bool) -> bool:
    """Whether the sneak has stood in darkness, foliage or cover since it was last in the cone."""
    if at in stage.eyes(watcher).field(around, watcher.at, watcher.facing):
        return False
    return (
        was_hidden
        or around.obscured(at)
        or stage.survey.eyes[watcher.id].light(around, watcher.at, at) == "dark"
        or around.space.cover(watcher.at, at, around.doors) != "none"
    )


def _watch_subject(
    stage: Stage, around: Surroundings, sentry: SentryActor, subject: Actor, passage: Passage | None
) -> None:
    if (sentry.conditions and sentry.down) or (subject.conditions and subject.down):
        return
    state, cells = stage.state, passage.cells if passage else (subject.at,)
    zones: list[Zone] = []
    before, hidden, sneaked = state.watch(sentry, subject)
    for cell in cells:
        zones.append(now := zone_of(stage, around, sentry, subject, cell))
        hidden = now != "plain" and is_hidden(stage, around, sentry, cell, hidden)
    role = role_at_entrance(stage, sentry, passage.entrance) if passage else None
    if role or any(zones):
        bystander = bool(role) and blends_in(stage, sentry, subject, subject.at)
        due = owed(before, zones, stage.round_starts, stage.rules.stealth.triggers, role, bystander)
        if due and due.what == "plain":
            spot(stage, sentry, subject, cells[due.place], before)
        elif due and due.what != "plain" and (sentry.id, subject.id) not in stage.checked:
            sneaked = _check(
                stage, subject, sentry, due.what, cells[due.place], role if due.what == "pass" else None
            )
    state.set_watch(sentry, subject, Watch(zones[-1], hidden, sneaked and zones[-1] == "near"))


def spot(stage: Stage, sentry: SentryActor, subject: Actor, at: Cell, before: Zone) -> None:
    if sentry.mood != "hunting" and before != "plain":
        alerts.note_spotted(stage, sentry, subject, at)
    conditions.stop_lying_low(stage, subject)
    alerts.tell(stage, sentry, Seen(at, subject.facing))


def _check(
    stage: Stage, sneak: Actor, watcher: Actor, kind: Trigger, at: Cell, role: Entrance | None
) -> bool:
    situation = situations.for_check(stage, sneak, watcher, kind, at, role)
    occasion = Occasion("check", sneak.id, watcher.id, situation)
    result = stage.roll(lambda dice: stage.rules.sneak(situation, dice), occasion)
    stage.events.append(Checked(stage.state.tick, sneak.id, watcher.id, at, kind, result.outcome))
    passed = result.outcome == UNNOTICED
    if not passed and isinstance(watcher, SentryActor):
        stage.state.ghost = False
        conditions.stop_lying_low(stage, sneak)
    effects.apply(stage, result.effects, Parties(sneak, watcher))
    return passed


def _watch_stalker(stage: Stage, watcher: Actor, stalker: SentryActor) -> None:
    """The same rules, with a member of the party as the watcher. A stalker keeps low."""
    if not (stalker.able and watcher.able):
        return
    state, around, radius = stage.state, stage.surroundings(), stage.survey.approach_radius
    before, hidden, sneaked = state.watch(watcher, stalker)
    now = zone(stage.eyes(watcher), around, watcher.at, watcher.facing, stalker.at, True, radius)
    due, exposed = (
        owed(before, [now], stage.round_starts, stage.rules.stealth.triggers),
        stalker.exposed_until >= state.tick,
    )
    if now == "plain" or (now == "glimpse" and exposed):
        effects.expose(stage, stalker, watcher)
    elif due and due.what != "plain" and not exposed:
        sneaked = _check(stage, stalker, watcher, due.what, stalker.at, None)
    hidden = is_hidden(stage, around, watcher, stalker.at, hidden)
    state.set_watch(watcher, stalker, Watch(now, hidden, sneaked and now == "near"))
