"""The ruleset's actions as moves."""

from dataclasses import replace

from footpad.sim.actions import attempts
from footpad.sim.combat import conditions
from footpad.sim.events import Refused
from footpad.sim.moves import Move
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.verbs.plan import MovePlan


def plan_action(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    attempt = attempts.draft(stage, actor, move)
    if attempt.refusal:
        raise Impossible(attempt.refusal)
    target, wait = attempt.parties.target, ticks_to_wait(stage, attempt)

    def queue() -> None:
        aimed = replace(move, target=target.id) if target and move.target is None else move
        actor.task = actor.task._replace(queued=aimed)

    def act() -> None:
        if attempt.action.kind != "other":
            actor.hands = actor.hands._replace(dragging=None)
            if actor.hands.hostage not in (None, target and target.id):
                conditions.let_go(stage, actor)
        attempts.perform(stage, attempt, move.answers)

    return MovePlan(queue if wait else act, 1 + wait, rolled=True)


def ticks_to_wait(stage: Stage, attempt: attempts.Attempt) -> int:
    """A creature strikes once a round, so a second blow waits for its turn."""
    violent = attempt.action.kind != "other"
    return max(0, attempt.parties.actor.ready_at - stage.state.tick - 1) if violent else 0


def resume(stage: Stage, actor: Actor) -> MovePlan | None:
    """The attack that was waiting for its turn, once that comes, if the target is still there to be had."""
    move, tick = actor.task.queued, stage.state.tick
    if move is None or actor.ready_at > tick + 1 or not actor.able:
        return None
    actor.task = actor.task._replace(queued=None)
    try:
        return plan_action(stage, actor, move)
    except Impossible as reason:
        stage.events.append(Refused(tick, str(move), str(reason)))
        return None
