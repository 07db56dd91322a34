"""The sentries' turn: asks each brain, and carries out what it wants."""

from footpad.errors import FootpadError
from footpad.sim.actions import attempts
from footpad.sim.combat import alerts
from footpad.sim.events import Moved, Sounded, Turned
from footpad.sim.minds.intents import Attack, Intent, Mend, Ring, Sleep, Stand, Step
from footpad.sim.minds.percepts import Heard
from footpad.sim.perception import clues, watching
from footpad.sim.senses.eyes import distance
from footpad.sim.state.placing import bits, face, move, work_door
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import PLAYER, SentryActor
from footpad.space.cells import Cell, Direction

PATIENCE = 2
"""Ticks that a sentry waits before it squeezes past a colleague."""
_GIVE_WAY = 6
_STOPPED = ("dead", "unconscious", "stunned", "held", "gripping", "surprised")


def take_turns(stage: Stage) -> None:
    """This loop is most of a quiet tick, so a plain step and a plain stand are carried out in line."""
    state, senses, known, emit = stage.state, stage.senses, stage.space.known_steps, stage.events.append
    tick, standing = state.tick, state.standing
    for sentry in [state.sentries[n - 1] for n in state.order] if state.order else state.sentries:
        if sentry.moved_at == tick or (
            sentry.conditions and not sentry.conditions.keys().isdisjoint(_STOPPED)
        ):
            continue
        if sentry.watch.zone == "plain":
            watching.keep_eyes_on(stage, sentry)
        brain, number, at = sentry.brain, sentry.id, sentry.at
        intent = brain.act(senses[number - 1])
        if brain.mood is not sentry.mood:
            alerts.follow_mood(stage, sentry)
        if sentry.blocked or sentry.asleep:
            _carry_out(stage, sentry, intent)
        elif type(intent) is Step and not (intent.then or intent.strike):
            step = (known.get(at) or stage.space.steps(at)).get(intent.direction)
            if step is None or step.doors or step.to in standing:
                _carry_out(stage, sentry, intent)
            else:
                if intent.direction != sentry.facing:
                    sentry.facing = intent.direction
                    emit(Turned(tick, number, intent.direction))
                sentry.at, sentry.moved_at = step.to, tick
                standing[step.to] = standing.pop(at)
                emit(Moved(tick, number, at, step.to))
        elif type(intent) is not Stand or intent.facing != sentry.facing:
            _carry_out(stage, sentry, intent)
        if state.result != "playing":
            return


def _carry_out(stage: Stage, sentry: SentryActor, intent: Intent) -> None:
    sentry.asleep = type(intent) is Sleep
    if type(intent) is Step:
        if _step(stage, sentry, intent.direction) and intent.then:
            _step(stage, sentry, intent.then)
        if intent.strike:
            _attack(stage, sentry, None)
        return
    sentry.wants, sentry.blocked = None, 0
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
        for index in bits(doors & ~state.doors):
            work_door(stage, sentry.id, index, True)
            state.swinging |= 1 << index & ~stage.space.doors_at_start
    if to in state.standing and not _make_way(stage, sentry, to):
        return False
    sentry.wants, sentry.blocked = None, 0
    move(stage, sentry, to)
    return True


def _make_way(stage: Stage, sentry: SentryActor, to: Cell) -> bool:
    """Whether the sentry may trade places with whoever stands on the cell."""
    state = stage.state
    other = stage.body(state.standing[to])
    if other.id == PLAYER:
        alerts.raise_alarm(stage, sentry, to)
        return False
    if not isinstance(other, SentryActor):
        return True
    sentry.blocked = sentry.blocked + 1 if sentry.wants == to else 1
    sentry.wants = to
    if other.moved_at == state.tick or "held" in other.conditions or "gripping" in other.conditions:
        return False
    if other.wants != sentry.at:
        # One that was squeezed past holds back a while, or the two could swap for ever.
        if sentry.blocked <= PATIENCE or sentry.yields_until >= state.tick or other.watch.zone == "plain":
            return False
        other.yields_until = state.tick + _GIVE_WAY
    other.wants, other.blocked = None, 0
    return True


def _attack(stage: Stage, sentry: SentryActor, name: str | None) -> None:
    state, name = stage.state, name or attempts.ordinary_blow(stage)
    if name is None or sentry.ready_at > state.tick or state.hostage or "fleeing" in sentry.conditions:
        return
    if state.fight_began is not None and sentry.mood == "hunting" and sentry.initiative is None:
        return
    if watching.sees_player(stage, sentry):
        attempt = attempts.draft_for(stage, sentry, name, state.player)
        if attempt.refusal is None and attempt.action.kind != "other":
            attempts.perform(stage, attempt)


def _ring(stage: Stage, sentry: SentryActor, trouble: Cell) -> None:
    bell = next((cell for cell in stage.level.bells if distance(cell, sentry.at) <= 1), None)
    if bell:
        hearers = [other for other in stage.state.sentries if other.able]
        reach = max(stage.space.width, stage.space.height)
        stage.events.append(Sounded(stage.state.tick, bell, "bell", reach, tuple(s.id for s in hearers)))
        for hearer in hearers:
            alerts.tell(stage, hearer, Heard(trouble, "bell"))
