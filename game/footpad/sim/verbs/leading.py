"""Moves that run a party: whom to control, who waits, the marching order, leaving and readying."""

from dataclasses import replace

from footpad.errors import unknown
from footpad.sim.actions import aiming
from footpad.sim.events import Directed, Readied
from footpad.sim.moves import READY_PREFIX, Move
from footpad.sim.setup.cast import Order
from footpad.sim.state import members
from footpad.sim.state.actor import EMPTY_HANDS, Actor
from footpad.sim.state.roster import OFF_MAP
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.verbs.plan import MovePlan


def _require_party(stage: Stage) -> None:
    if not stage.survey.sneaks_as_party:
        why = "allies sneak unseen under these rules" if stage.level.allies else "you have no party"
        raise Impossible(why)


def named_member(stage: Stage, move: Move) -> Actor:
    """By place in the level file, where the level's own character is 1, or by name."""
    _require_party(stage)
    survey = stage.survey
    names = {"-".join(survey.names[number].lower().split()): number for number in survey.members}
    if isinstance(move.target, int) and 1 <= move.target <= len(survey.members):
        member = stage.body(survey.members[move.target - 1])
    elif move.target in names:
        member = stage.body(names[str(move.target)])
    elif isinstance(move.target, str):
        raise Impossible(unknown("member", move.target, names).rstrip("."))
    else:
        raise Impossible(f"name a member from 1 to {len(survey.members)}, as in {move.verb}:2")
    if member.at == OFF_MAP or member.down:
        raise Impossible(f"{stage.name(member.id)} {'is down' if member.down else 'has left'}")
    return member


def _other_member(stage: Stage, actor: Actor, move: Move) -> Actor:
    if (member := named_member(stage, move)) is actor:
        raise Impossible(f"{stage.name(actor.id)} is the one that you control")
    return member


def plan_control(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    member = _other_member(stage, actor, move)
    if not member.able:
        raise Impossible(f"{stage.name(member.id)} cannot act")
    return MovePlan(lambda: members.hand_over(stage, member), 0)


def plan_order(stage: Stage, actor: Actor, move: Move, order: Order) -> MovePlan:
    """For one member. One who is called up joins the end of the column."""
    member, actors = _other_member(stage, actor, move), stage.state.actors
    if member.controller == order:
        raise Impossible(f"{stage.name(member.id)} is doing that already")

    def give() -> None:
        member.controller, member.task = order, member.task._replace(readied=None)
        actors.allies = sorted(actors.allies, key=lambda ally: (ally.controller == "hold", ally is member))
        members.regroup(stage)
        stage.events.append(Directed(stage.state.tick, member.id, order))

    return MovePlan(give, 0)


def plan_forward(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    member, column = _other_member(stage, actor, move), [each.id for each in members.followers(stage)]
    if member.id not in column[1:]:
        where = "right behind you" if member.id in column else "not following"
        raise Impossible(f"{stage.name(member.id)} is {where}")

    def shift() -> None:
        actors, passed = stage.state.actors, stage.body(column[column.index(member.id) - 1])
        actors.allies = [{member.id: passed, passed.id: member}.get(ally.id, ally) for ally in actors.allies]
        members.regroup(stage)
        stage.events.append(Directed(stage.state.tick, member.id, "forward"))

    return MovePlan(shift, 0)


def plan_leave(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    """Go out before the party has all the loot, and leave the rest of it to the others."""
    _require_party(stage)
    if actor.at not in stage.exits:
        raise Impossible("you are not at an exit")
    if len(stage.state.actors.subjects) == 1:
        raise Impossible("the last of the party must bring the loot")
    if actor.hands != EMPTY_HANDS:
        raise Impossible("your hands are full")

    def leave() -> None:
        members.depart(stage, actor)
        stage.state.actors.way_out = None

    return MovePlan(leave, 0)


def plan_ready(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    """Keep a blow back until the tick on which another member strikes. It need not be possible yet."""
    _require_party(stage)
    action = stage.rules.action(move.verb.removeprefix(READY_PREFIX))
    if action.kind == "other" or action.aim != "creature":
        raise Impossible("only a takedown or an attack can be readied")
    if len(stage.state.actors.subjects) == 1:
        raise Impossible("there is nobody to strike with")
    nearest = aiming.targets(stage, actor)[:1]
    if move.target is None and not nearest:
        raise Impossible("there is nobody in sight to try it on")
    target = nearest[0] if move.target is None else aiming.named_sentry(stage, move.target)

    def ready() -> None:
        blow = replace(move, verb=action.name, target=target.id, answers=None, forced=(), reroll=0)
        actor.task = actor.task._replace(readied=blow)
        stage.events.append(Readied(stage.state.tick, actor.id, target.id, action.name))

    return MovePlan(ready, 0)
