"""Makes a game look as recorded events say it did, with no rules, dice or brains."""

from collections.abc import Iterable
from typing import get_args

from footpad.sim import events as ev
from footpad.sim.actions import belongings
from footpad.sim.alarm.climbing import set_rung
from footpad.sim.events import PLAYER
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.setup.cast import Item
from footpad.sim.state import members
from footpad.sim.state.actor import FOREVER, IDLE, Actor, SentryActor
from footpad.sim.state.roster import OFF_MAP
from footpad.sim.verbs.forcing import strain
from footpad.space.cells import Cell

_ITEMS: dict[str, Item] = {item: item for item in get_args(Item)}


def reenact(game: Game, events: Iterable[ev.Event], until: int) -> None:
    """The result can be drawn, but not played on from: the brains have been told nothing."""
    state = game.state
    for event in events:
        state.tick = max(state.tick, event.tick)
        _on_bodies(game, event)
        _on_party(game, event)
        _on_things(game, event)
    state.tick = until
    belongings.clear_smoke(game, until)
    if (alarm := state.world.alarm).ticks_left:
        every = game.level.ladder.every
        state.world = state.world._replace(alarm=alarm._replace(ticks_left=every - state.tick % every))
    state.actors.standing = {b.at: b.id for b in state.actors.everyone if not b.down and b.at != OFF_MAP}


def _on_bodies(game: Game, event: ev.Event) -> None:
    body = game.body(getattr(event, "who", None) or PLAYER)
    was_down = body.down
    match event:
        case ev.Moved(end=end):
            body.at, body.moved_at = end, event.tick
        case ev.Turned(facing=facing):
            body.facing = facing
        case ev.Hurt(damage=damage):
            body.wounds += damage
        case ev.Afflicted(condition=condition, until=until):
            body.conditions = {**body.conditions, condition: until or FOREVER}
        case ev.Recovered(condition=condition):
            body.conditions = {name: until for name, until in body.conditions.items() if name != condition}
        case ev.Reacted(mood=mood, reason=reason) if isinstance(body, SentryActor):
            body.mood, body.brain.reason, body.asleep = mood, reason, False
        case ev.Handled(how="hide") if isinstance(body, SentryActor):
            body.stashed = True
        case ev.Arrived(at=at) if isinstance(body, SentryActor):
            body.at, body.conditions, body.facing = at, {}, game.beat(body.id).start.facing
        case ev.Acted(action=action, target=int()) if body.inventory.disguised and _is_blow(game, action):
            body.drop_disguise()
    if isinstance(body, SentryActor):
        if body.down:
            body.mood = "calm"
        else:
            body.stashed = False
    if isinstance(event, ev.Afflicted | ev.Recovered) and game.survey.sneaks_as_party and body.is_member:
        _fall_or_rise(game, body, event, was_down)


def _fall_or_rise(game: Game, member: Actor, event: ev.Afflicted | ev.Recovered, was_down: bool) -> None:
    if isinstance(event, ev.Afflicted) and event.until is None:
        if event.condition in ("dead", "captured"):
            member.conditions = {event.condition: FOREVER}
        # One who is captured, or held for good, is out of the game with no event of its own.
        if not member.down and (event.condition == "captured" or not member.able):
            member.conditions = {**member.conditions, "unconscious": FOREVER}
    if member.down != was_down:
        world, dropped = game.state.world, member.inventory.loot * (member.down - was_down)
        game.state.world, member.task = world._replace(pocketed=world.pocketed + dropped), IDLE
        if not member.down or _others_stand(game, member):
            members.regroup(game)


def _on_party(game: Game, event: ev.Event) -> None:
    actors, body = game.state.actors, game.body(getattr(event, "who", None) or PLAYER)
    is_ally = any(ally is body for ally in actors.allies)
    match event:
        case ev.Moved() if body.controller == "follow" and body.is_member:
            body.stance = actors.player.stance
        case ev.Led() if is_ally:
            body.unseen = False  # Without its plug-in, a replay is shown under rules that have no party.
            if actors.player.task.until != event.tick:  # It has spent a tick since it readied any blow.
                actors.player.task = IDLE
            body.task = body.task._replace(until=event.tick)
            members.hand_over(game, body)
        case ev.Left() if body.id in game.survey.members and _others_stand(game, body):
            body.at, actors.allies = OFF_MAP, [ally for ally in actors.allies if ally is not body]
            members.regroup(game)
        case ev.Ordered(order=order):
            for ally in (each for each in actors.allies if not each.down):
                ally.controller, ally.task = order, ally.task._replace(readied=None)
        case ev.Directed(order="follow" | "hold" as order) if is_ally:
            body.controller, body.task = order, body.task._replace(readied=None)
        case ev.Readied(target=target, action=action):
            body.task = body.task._replace(readied=Move(action, target), until=event.tick)
        case ev.Acted(action=action) if body is actors.player and _is_blow(game, action):
            for ally in actors.allies:
                ally.task = ally.task._replace(readied=None)


def _is_blow(game: Game, action: str) -> bool:
    return not game.rules.offers(action) or game.rules.action(action).kind != "other"


def _others_stand(game: Game, member: Actor) -> bool:
    others = (game.body(number) for number in game.survey.members if number != member.id)
    return any(other.at != OFF_MAP and not other.down for other in others)


def _take_loot(game: Game, at: Cell) -> None:
    """The event does not say who took it: whoever stands there, or else the player out of a pocket."""
    state, world, needed = game.state, game.state.world, game.loot_left
    here = [each for each in (state.player, *state.allies) if each.at == at and each.is_member]
    taker = next((each for each in here if not each.down), state.player)
    if here and (index := belongings.loot_at(game, at)) is not None:
        state.world = world._replace(taken=world.taken | 1 << index)
    else:
        state.world = world._replace(pocketed=world.pocketed - 1)
        if fallen := next((each for each in here if each.down and each.inventory.loot), None):
            belongings.carry(game, fallen, -1)
    belongings.carry(game, taker, game.loot_left < needed)


def _on_things(game: Game, event: ev.Event) -> None:
    state, world, player = game.state, game.state.world, game.state.player
    match event:
        case ev.ChangedStance(stance=stance):
            player.stance = stance
        case ev.WorkedDoor(door=door, open=opened):
            state.world = world._replace(doors=world.doors & ~(1 << door) | opened << door)
        case ev.WorkedLamp(lamp=lamp, lit=lit):
            state.world = world._replace(doused=world.doused & ~(1 << lamp) | (not lit) << lamp)
        case ev.Forced(door=door) if door in game.survey.locks:
            strain(game, door)
        case ev.Unlocked(doors=doors):
            belongings.unlock(game, tuple(door for door in doors if door in game.survey.locks))
        case ev.AlarmRose(rung=rung) if 0 < rung <= game.level.ladder.top:
            set_rung(game, rung)
        case ev.Took(thing="loot", at=at):
            _take_loot(game, at)
        case ev.Took(thing=thing) if thing in _ITEMS:
            belongings.gain(player, _ITEMS[thing])
        case ev.Used(item=item) if item in player.inventory.items:
            belongings.clear_smoke(game, state.tick - 1)
            belongings.use_up(game, player, _ITEMS[item])
        case ev.FightBegan():
            for subject in state.actors.subjects:
                subject.drop_disguise()
        case ev.Threw():
            belongings.spend_stone(player)
        case ev.Ended(result=result, ghost=ghost):
            state.result, state.ghost = result, ghost
        case ev.Reacted() | ev.Acted(target=int()):
            state.ghost = False
