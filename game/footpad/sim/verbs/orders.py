"""Moves that are only a decision: a stance, an order to the party, waiting and giving up."""

from footpad.rules.core.situation import Stance
from footpad.sim.events import ChangedStance, Ordered
from footpad.sim.moves import Move
from footpad.sim.setup.cast import Order
from footpad.sim.state import members
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.verbs import leading
from footpad.sim.verbs.plan import MovePlan, Verb

_WAIT = MovePlan(lambda: None)


def take_stance(stance: Stance) -> Verb:
    def plan(stage: Stage, actor: Actor, move: Move) -> MovePlan:
        def change() -> None:
            if actor.stance != stance:
                actor.stance = stance
                stage.events.append(ChangedStance(stage.state.tick, stance))
                if stage.survey.sneaks_as_party:
                    members.take_stance(stage)

        return MovePlan(change, 0)

    return plan


def give_order(order: Order) -> Verb:
    def plan(stage: Stage, actor: Actor, move: Move) -> MovePlan:
        if move.target is not None and stage.survey.sneaks_as_party:
            return leading.plan_order(stage, actor, move, order)
        allies = [ally for ally in stage.state.allies if not ally.down]
        if all(ally.controller == order for ally in allies):
            raise Impossible("your party is doing that already" if allies else "you have no party")

        def give() -> None:
            for ally in allies:
                ally.controller, ally.task, ally.trail = order, ally.task._replace(readied=None), ()
            stage.events.append(Ordered(stage.state.tick, order))

        return MovePlan(give, 0)

    return plan


def plan_wait(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    return _WAIT


def plan_surrender(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    if stage.state.fight is None:
        raise Impossible("nobody is after you")
    return MovePlan(lambda: stage.end("captured"))
