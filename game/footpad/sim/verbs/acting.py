"""The ruleset's actions as moves."""

from dataclasses import replace

from footpad.sim.actions import attempts
from footpad.sim.combat import conditions
from footpad.sim.events import Refused
from footpad.sim.moves import Move
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.verbs import walking
from footpad.sim.verbs.plan import MovePlan


def plan_action(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    attempt = attempts.draft(stage, actor, move)
    if attempt.refusal:
        raise Impossible(attempt.refusal)
    target, wait = attempt.parties.target, ticks_to_wait(stage, attempt)

    def queue() -> None:
        # Where a move's target is a cell or an item, a sentry's number would be refused.
        by_number = attempt.action.aim not in ("cell", "item") or stage.first_release
        aimed = replace(move, target=target.id) if target and move.target is None and by_number else move
        actor.task = actor.task._replace(queued=aimed)

    def act() -> None:
        if attempt.action.kind != "other":
            actor.hands = actor.hands._replace(dragging=None)
            if actor.hands.hostage not in (None, target and target.id):
                conditions.let_go(stage, actor)
        if attempt.action.kind != "other" and any(ally.task.readied for ally in stage.state.allies):
            attempts.perform_together(stage, attempt, move.answers)
        else:
            attempts.perform(stage, attempt, move.answers)

    return MovePlan(queue if wait else act, 1 + wait, rolled=True)


def ticks_to_wait(stage: Stage, attempt: attempts.Attempt) -> int:
    """A creature strikes once a round, so a second blow waits for its turn."""
    violent = attempt.action.kind != "other"
    return max(0, attempt.parties.actor.ready_at - stage.state.tick - 1) if violent else 0


def resume(stage: Stage, actor: Actor) -> MovePlan | None:
    """The attack that was waiting for its turn, or the next step out, if it is still possible."""
    move, tick = actor.task.queued, stage.state.tick
    walks_out = move is not None and stage.state.actors.way_out is not None
    if move is None or not actor.able or (actor.task.until if walks_out else actor.ready_at - 1) > tick:
        return None
    actor.task = actor.task._replace(queued=None)
    try:
        return walking.plan_step(stage, actor, move) if walks_out else plan_action(stage, actor, move)
    except Impossible as reason:
        stage.state.actors.way_out = None
        stage.events.append(Refused(tick, str(move), str(reason)))
        return None
