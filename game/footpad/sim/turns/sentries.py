"""The sentries' turn: asks each brain, and carries out what it wants."""

from footpad.errors import FootpadError
from footpad.sim.actions import attempts
from footpad.sim.combat import alerts
from footpad.sim.events import Sounded
from footpad.sim.minds.intents import Attack, Intent, Mend, Ring, Sleep, Stand, Step
from footpad.sim.minds.percepts import Heard
from footpad.sim.perception import clues, watching
from footpad.sim.state.actor import SentryActor
from footpad.sim.state.placing import face, move, work_door
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell, Direction, bits, distance
from footpad.space.features import Link

PATIENCE = 2
"""Ticks that a sentry waits before it squeezes past a colleague."""
_GIVE_WAY = 6
_NO_STEPS: dict[Direction, Link] = {}
_STOPPED = ("dead", "unconscious", "stunned", "held", "gripping", "surprised", "away")


def take_turns(stage: Stage) -> None:
    state, senses, known = stage.state, stage.senses, stage.space.known_steps
    tick, sentries, standing = state.tick, state.actors.sentries, state.actors.standing
    for sentry in (
        [sentries[n - 1] for n in state.fight.order] if state.fight and state.fight.order else sentries
    ):
        if sentry.moved_at == tick or (
            sentry.conditions and not sentry.conditions.keys().isdisjoint(_STOPPED)
        ):
            continue
        if not state.ghost and state.watches and (quarry := state.in_plain_sight(sentry)):
            watching.keep_eyes_on(stage, sentry, quarry)
        brain = sentry.brain
        intent = brain.act(senses[sentry.id - 1])
        if brain.mood is not sentry.mood:
            alerts.follow_mood(stage, sentry)
        if type(intent) is Step:
            sentry.asleep, way = False, intent.direction
            # This loop is most of a quiet tick, so a step with nothing in its way skips `_step`.
            step = known.get(sentry.at, _NO_STEPS).get(way)
            if step and not (
                step.doors or sentry.blocked or intent.then or intent.strike or step.to in standing
            ):
                move(stage, sentry, step.to, way)
                continue
            if _step(stage, sentry, way) and intent.then:
                _step(stage, sentry, intent.then)
            if intent.strike:
                _attack(stage, sentry, None)
        elif type(intent) is not Stand or intent.facing != sentry.facing or sentry.blocked or sentry.asleep:
            _stay(stage, sentry, intent)
        if state.result != "playing":
            return


def _stay(stage: Stage, sentry: SentryActor, intent: Intent) -> None:
    sentry.asleep, sentry.wants, sentry.blocked = type(intent) is Sleep, None, 0
    match intent:
        case Stand(facing):
            face(stage, sentry, facing or sentry.facing)
        case Attack(action):
            _attack(stage, sentry, action)
        case Mend(clue):
            clues.mend(stage, sentry, clue)
        case Ring(trouble):
            _ring(stage, sentry, trouble)
        case Sleep():
            pass
        case _:
            raise FootpadError(
                f"the brain of {stage.name(sentry.id)} returned {intent!r:.60}, not an intent."
            )


def _step(stage: Stage, sentry: SentryActor, direction: Direction) -> bool:
    state, step = stage.state, stage.space.steps(sentry.at).get(direction)
    face(stage, sentry, direction)
    if step is None:
        return False
    to, doors, _ = step
    if doors:
        for index in bits(doors & ~state.world.doors):
            work_door(stage, sentry.id, index, True)
    if to in state.actors.standing and not _make_way(stage, sentry, to):
        return False
    sentry.wants, sentry.blocked = None, 0
    move(stage, sentry, to)
    return True


def _make_way(stage: Stage, sentry: SentryActor, to: Cell) -> bool:
    """Whether the sentry may trade places with whoever stands on the cell."""
    state = stage.state
    other = stage.body(state.actors.standing[to])
    if other.unseen:
        return True
    if not isinstance(other, SentryActor):
        alerts.raise_alarm(stage, sentry, other)
        return False
    sentry.blocked = sentry.blocked + 1 if sentry.wants == to else 1
    sentry.wants = to
    if other.moved_at == state.tick or "held" in other.conditions or "gripping" in other.conditions:
        return False
    if other.wants != sentry.at:
        # One that was squeezed past holds back a while, or the two could swap for ever.
        if sentry.blocked <= PATIENCE or sentry.yields_until >= state.tick or state.in_plain_sight(other):
            return False
        other.yields_until = state.tick + _GIVE_WAY
    other.wants, other.blocked = None, 0
    return True


def _attack(stage: Stage, sentry: SentryActor, name: str | None) -> None:
    state = stage.state
    if sentry.ready_at > state.tick or stage.leaving or "fleeing" in sentry.conditions:
        return
    if state.fight and sentry.mood == "hunting" and sentry.initiative is None:
        return
    name = name or attempts.ordinary_blow(stage)
    if name and (quarry := watching.in_sight(stage, sentry)) and quarry.hands.hostage is None:
        attempt = attempts.draft_on(stage, sentry, name, quarry)
        if attempt.refusal is None and attempt.action.kind != "other":
            attempts.perform(stage, attempt)


def _ring(stage: Stage, sentry: SentryActor, trouble: Cell) -> None:
    bell = next((cell for cell in stage.level.bells if distance(cell, sentry.at) <= 1), None)
    if bell:
        stage.state.quiet = False
        hearers = [other for other in stage.state.sentries if other.able]
        reach = max(stage.space.width, stage.space.height)
        stage.events.append(Sounded(stage.state.tick, bell, "bell", reach, tuple(s.id for s in hearers)))
        for hearer in hearers:
            alerts.tell(stage, hearer, Heard(trouble, "bell"))
