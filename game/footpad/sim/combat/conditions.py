"""Wounds and conditions: how they begin, what they break off, and how they end."""

from footpad.sim.combat import alerts, fight
from footpad.sim.events import Acted, Afflicted, Handled, Hurt, Moved, Recovered
from footpad.sim.minds.percepts import Alerted
from footpad.sim.state import members
from footpad.sim.state.actor import EMPTY_HANDS, FOREVER, IDLE, Actor, SentryActor
from footpad.sim.state.placing import nearest_free
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import OUT_OF_MIND
from footpad.space.cells import Cell, adjacent, distance


def hurt(stage: Stage, actor: Actor, damage: int, culprit: Cell | None) -> None:
    """`culprit` is where a witness would say the blow came from."""
    left = stage.hit_points(actor)[0] - damage
    actor.wounds += damage
    stage.events.append(Hurt(stage.state.tick, actor.id, damage, max(0, left)))
    stop_lying_low(stage, actor)
    if left <= 0:
        inflict(stage, actor, "dead", FOREVER, culprit)


def inflict(stage: Stage, actor: Actor, condition: str, until: int, culprit: Cell | None = None) -> None:
    state, was_down = stage.state, actor.down
    if condition == "stunned" and actor.conditions.get("unconscious", 0) >= until:
        return
    actor.conditions = {**actor.conditions, condition: max(until, actor.conditions.get(condition, 0))}
    stage.events.append(Afflicted(state.tick, actor.id, condition, None if until == FOREVER else until))
    state.traces = True
    if condition == "dead":
        actor.conditions, actor.bleeding = {"dead": FOREVER}, False
        _drop_what_was_due(stage, actor.id)
    if not isinstance(actor, SentryActor):
        if not was_down and (actor.down or (until == FOREVER and not actor.able)):
            _lose_member(stage, actor)
        return
    if actor.down and not was_down:
        _fall(stage, actor)
    if not actor.able and culprit and stage.felled is not None:
        stage.felled.append((actor, culprit))
    elif not actor.able and culprit:
        rouse_witnesses(stage, actor, culprit)


def capture(stage: Stage, member: Actor) -> None:
    if stage.survey.sneaks_as_party:
        stage.events.append(Afflicted(stage.state.tick, member.id, "captured", None))
        member.conditions = {"captured": FOREVER}
    _lose_member(stage, member)


def _lose_member(stage: Stage, member: Actor) -> None:
    if not stage.survey.sneaks_as_party:
        stage.end("dead" if member.dead else "captured")
        return
    if not member.down:  # Held for good, which takes it out of the game as surely.
        member.conditions = {**member.conditions, "unconscious": FOREVER}
    let_go(stage, member)
    member.hands, member.task, stage.state.ghost = EMPTY_HANDS, IDLE, False
    members.fall(stage, member)


def wear_off(stage: Stage, actor: Actor) -> None:
    """End the conditions whose time is up."""
    ended = [condition for condition, until in actor.conditions.items() if until <= stage.state.tick]
    for condition in ended:
        recover(stage, actor, condition)


def recover(stage: Stage, actor: Actor, condition: str) -> None:
    if condition not in actor.conditions or (condition == "unconscious" and not _get_up(stage, actor)):
        return
    actor.conditions = {name: until for name, until in actor.conditions.items() if name != condition}
    stage.events.append(Recovered(stage.state.tick, actor.id, condition))
    if condition == "unconscious" and actor.is_member:
        members.get_up(stage, actor)
    if condition == "held":
        _slip_from_hands(stage, actor, "gripping")
    if isinstance(actor, SentryActor) and condition in ("unconscious", "stunned", "held"):
        subjects = stage.state.actors.subjects
        if beside := next((each for each in subjects if within_arms_reach(stage, actor.at, each.at)), None):
            alerts.raise_alarm(stage, actor, beside)
        else:
            alerts.tell(stage, actor, Alerted(actor.at, "search"))


def let_go(stage: Stage, actor: Actor) -> None:
    """The actor frees whoever it grips or holds hostage, and what was to come of it never does."""
    state = stage.state
    for number in (actor.hands.gripping, actor.hands.hostage):
        if number is not None:
            actor.hands = actor.hands._replace(gripping=None, hostage=None)
            state.agenda = tuple(due for due in state.agenda if (due.actor, due.target) != (actor.id, number))
            stage.events.append(Handled(state.tick, number, "release"))
            recover(stage, stage.body(number), "held")


def stop_lying_low(stage: Stage, actor: Actor) -> None:
    state, awaited = stage.state, actor.task.lying_low
    if awaited is not None:
        state.agenda = tuple(due for due in state.agenda if due not in awaited)
        actor.task = actor.task._replace(lying_low=None, until=state.tick)


def within_arms_reach(stage: Stage, at: Cell, cell: Cell) -> bool:
    return at == cell or (
        adjacent(at, cell) and stage.space.cover(at, cell, stage.state.world.doors) != "total"
    )


def _drop_what_was_due(stage: Stage, number: int) -> None:
    """Death ends whatever was still to befall an actor, but an action's outcome is still told."""
    state = stage.state
    state.agenda = tuple(
        due._replace(tick=state.tick) if due.target == number else due
        for due in state.agenda
        if due.target != number or isinstance(due.happening, Acted)
    )


def _slip_from_hands(stage: Stage, sentry: Actor, *holds: str) -> None:
    for actor in stage.state.actors.everyone:
        if actor.hands != EMPTY_HANDS:
            actor.hands = actor.hands._replace(
                **{h: None for h in holds if getattr(actor.hands, h) == sentry.id}
            )


def _fall(stage: Stage, sentry: SentryActor) -> None:
    state = stage.state
    del state.actors.standing[sentry.at]
    for subject in state.actors.subjects:
        state.set_watch(sentry, subject, OUT_OF_MIND)
    sentry.conditions = {name: until for name, until in sentry.conditions.items() if name != "held"}
    alerts.put_at_ease(stage, sentry)
    _slip_from_hands(stage, sentry, "gripping", "hostage")


def _get_up(stage: Stage, actor: Actor) -> bool:
    state, free = stage.state, nearest_free(stage, actor.at)
    if free is None:
        return False
    if free != actor.at:
        stage.events.append(Moved(state.tick, actor.id, actor.at, free))
    actor.at, state.actors.standing[free] = free, actor.id
    if isinstance(actor, SentryActor):
        actor.stashed = False
    _slip_from_hands(stage, actor, "dragging")
    return True


def rouse_witnesses(stage: Stage, victim: SentryActor, culprit: Cell) -> None:
    around, state = stage.surroundings(), stage.state
    for sentry in state.sentries:
        if stage.eyes(sentry).sight(around, sentry.at, sentry.facing, victim.at) != "nothing":
            fight.begin(stage, "sentries")
            nearest = min(
                state.actors.subjects or [state.player], key=lambda each: distance(each.at, culprit)
            )
            alerts.raise_alarm(stage, sentry, nearest, culprit if adjacent(culprit, victim.at) else victim.at)
