"""Turns a move into what the player does with a tick."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from footpad.errors import FootpadError, unknown
from footpad.rules.core.ruleset import Ruleset
from footpad.sim.actions import attempts
from footpad.sim.combat import conditions
from footpad.sim.events import ChangedStance, Ordered, Refused, Stance
from footpad.sim.moves import Move
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.verbs import handling, walking
from footpad.sim.verbs.handling import Plan
from footpad.space.cells import DIRECTIONS

Planner = Callable[[Stage, Move], Plan]


def _stance(stance: Stance) -> Planner:
    def change(stage: Stage) -> None:
        if stage.state.stance != stance:
            stage.state.stance = stance
            stage.events.append(ChangedStance(stage.state.tick, stance))

    return lambda stage, move: lambda: change(stage)


def _order(order: Literal["follow", "hold"]) -> Planner:
    def give(stage: Stage) -> None:
        for ally in stage.state.allies:
            ally.order = order
        stage.events.append(Ordered(stage.state.tick, order))

    def plan(stage: Stage, move: Move) -> Plan:
        if all(ally.order == order for ally in stage.state.allies):
            raise Impossible(
                "your party is doing that already" if stage.state.allies else "you have no party"
            )
        return lambda: give(stage)

    return plan


def _surrender(stage: Stage, move: Move) -> Plan:
    if stage.state.fight_began is None:
        raise Impossible("nobody is after you")
    return lambda: stage.end("captured")


def _wait() -> None:
    """Letting the tick pass is all there is to it."""


FREE: dict[str, Planner] = {
    "walk": _stance("walk"),
    "crouch": _stance("crouch"),
    "run": _stance("run"),
    "party-follow": _order("follow"),
    "party-hold": _order("hold"),
}
"""Moves that take no time."""

VERBS: dict[str, Planner] = {
    **dict.fromkeys(DIRECTIONS, walking.plan_step),
    "wait": lambda stage, move: _wait,
    **FREE,
    "open": handling.plan_door,
    "shut": handling.plan_door,
    "douse": handling.plan_douse,
    "throw": handling.plan_throw,
    "peek": handling.plan_peek,
    "face": handling.plan_face,
    "drag": handling.plan_drag,
    "drop": handling.plan_drop,
    "hide": handling.plan_hide,
    "hold": handling.plan_hold,
    "let-go": handling.plan_let_go,
    "surrender": _surrender,
}

_KEEP_GRIP = ("wait", "hold", "let-go", *FREE)


def check_verb(rules: Ruleset, verb: str) -> None:
    """Refuse a word that could never be a move under these rules."""
    known = [*VERBS, *(action.name for action in rules.actions)]
    if verb not in known:
        raise FootpadError(unknown("move", verb, known))


def plan(stage: Stage, move: Move) -> Plan:
    """What carries a move out. Raises Impossible with the reason, having changed nothing."""
    planner = VERBS.get(move.verb, _plan_action)
    carry_out = planner(stage, move)
    if stage.state.gripping is None or move.verb in _KEEP_GRIP:
        return carry_out
    raise Impossible("you must let go first")


def resume(stage: Stage) -> Plan | None:
    """The attack that was waiting for its turn, once that comes, if the target is still there to be had."""
    state, move = stage.state, stage.state.queued
    if move is None or state.player.ready_at > state.tick + 1 or not state.player.able:
        return None
    state.queued = None
    try:
        return _plan_action(stage, move)
    except Impossible as reason:
        stage.events.append(Refused(state.tick, str(move), str(reason)))
        return None


def _plan_action(stage: Stage, move: Move) -> Plan:
    check_verb(stage.rules, move.verb)
    state, attempt = stage.state, attempts.draft(stage, move)
    if attempt.refusal:
        raise Impossible(attempt.refusal)
    violent, target = attempt.action.kind != "other", attempt.parties.target

    def act() -> None:
        if violent and state.player.ready_at > state.tick:
            state.queued = replace(move, target=target.id) if target and move.target is None else move
            return
        if violent:
            state.dragging = None
            if state.hostage is not None and (target is None or target.id != state.hostage):
                conditions.let_go(stage)
        attempts.perform(stage, attempt, move.answers)

    return act
