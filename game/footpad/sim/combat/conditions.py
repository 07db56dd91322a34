"""Wounds and conditions: how they begin, what they break off, and how they end."""

from footpad.sim.combat import alerts, fight
from footpad.sim.events import Acted, Afflicted, Handled, Hurt, Moved, Recovered
from footpad.sim.minds.percepts import Alerted
from footpad.sim.state.placing import nearest_free
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import FOREVER, OUT_OF_MIND, PLAYER, Actor, SentryActor
from footpad.space.cells import Cell, adjacent


def hurt(stage: Stage, body: Actor, damage: int, culprit: Cell | None) -> None:
    """`culprit` is where a witness would say the blow came from."""
    left = stage.hit_points(body)[0] - damage
    body.wounds += damage
    stage.events.append(Hurt(stage.state.tick, body.id, damage, max(0, left)))
    if body.id == PLAYER:
        stop_lying_low(stage)
    if left <= 0:
        inflict(stage, body, "dead", FOREVER, culprit)


def inflict(stage: Stage, body: Actor, condition: str, until: int, culprit: Cell | None = None) -> None:
    state, was_down = stage.state, body.down
    if condition == "stunned" and body.conditions.get("unconscious", 0) >= until:
        return
    body.conditions = {**body.conditions, condition: max(until, body.conditions.get(condition, 0))}
    stage.events.append(Afflicted(state.tick, body.id, condition, None if until == FOREVER else until))
    state.traces = True
    if condition == "dead":
        body.conditions, body.bleeding = {"dead": FOREVER}, False
        _settle(stage, body.id)
    if not isinstance(body, SentryActor):
        if body.down or (until == FOREVER and not body.able):
            stage.end("dead" if body.dead else "captured")
        return
    if body.down and not was_down:
        _fall(stage, body)
    if not body.able and culprit:
        _rouse_witnesses(stage, body, culprit)


def wear_off(stage: Stage, body: Actor) -> None:
    """End the conditions whose time is up."""
    ended = [condition for condition, until in body.conditions.items() if until <= stage.state.tick]
    for condition in ended:
        recover(stage, body, condition)


def recover(stage: Stage, body: Actor, condition: str) -> None:
    state = stage.state
    if condition not in body.conditions or (condition == "unconscious" and not _get_up(stage, body)):
        return
    body.conditions = {name: until for name, until in body.conditions.items() if name != condition}
    stage.events.append(Recovered(state.tick, body.id, condition))
    if condition == "held" and state.gripping == body.id:
        state.gripping = None
    if isinstance(body, SentryActor) and condition in ("unconscious", "stunned", "held"):
        if (
            adjacent(body.at, state.player.at)
            and stage.space.cover(body.at, state.player.at, state.doors) != "total"
        ):
            alerts.raise_alarm(stage, body, state.player.at)
        else:
            alerts.tell(stage, body, Alerted(body.at, "search"))


def let_go(stage: Stage) -> None:
    """The player frees whoever they grip or hold hostage, and what was to come of it never does."""
    state = stage.state
    for number in (state.gripping, state.hostage):
        if number is not None:
            state.gripping = state.hostage = None
            state.agenda = tuple(due for due in state.agenda if (due.actor, due.target) != (PLAYER, number))
            stage.events.append(Handled(state.tick, number, "release"))
            recover(stage, stage.body(number), "held")


def stop_lying_low(stage: Stage) -> None:
    state = stage.state
    if state.lying_low is not None:
        state.agenda = tuple(due for due in state.agenda if due not in state.lying_low)
        state.lying_low, state.busy_until = None, state.tick


def _settle(stage: Stage, number: int) -> None:
    """Death ends whatever was still to befall a body, but an action's outcome is still told."""
    state = stage.state
    state.agenda = tuple(
        due._replace(tick=state.tick) if due.target == number else due
        for due in state.agenda
        if due.target != number or isinstance(due.happening, Acted)
    )


def _fall(stage: Stage, sentry: SentryActor) -> None:
    state = stage.state
    del state.standing[sentry.at]
    sentry.mood, sentry.asleep, sentry.watch = "calm", False, OUT_OF_MIND
    sentry.conditions = {name: until for name, until in sentry.conditions.items() if name != "held"}
    sentry.brain.notice(Alerted(sentry.at, "calm"), stage.senses[sentry.id - 1])
    if state.gripping == sentry.id:
        state.gripping = None
    if state.hostage == sentry.id:
        state.hostage = None


def _get_up(stage: Stage, body: Actor) -> bool:
    state, free = stage.state, nearest_free(stage, body.at)
    if free is None or not isinstance(body, SentryActor):
        return False
    if free != body.at:
        stage.events.append(Moved(state.tick, body.id, body.at, free))
    body.at, body.stashed, state.standing[free] = free, False, body.id
    if state.dragging == body.id:
        state.dragging = None
    return True


def _rouse_witnesses(stage: Stage, victim: SentryActor, culprit: Cell) -> None:
    scene = stage.surroundings()
    for sentry in stage.state.sentries:
        if stage.eyes(sentry).sight(scene, sentry.at, sentry.facing, victim.at) != "nothing":
            fight.begin(stage, "sentries")
            alerts.raise_alarm(stage, sentry, culprit if adjacent(culprit, victim.at) else victim.at)
