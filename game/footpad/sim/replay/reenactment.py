"""Makes a game look as recorded events say it did, with no rules, dice or brains."""

from collections.abc import Iterable
from typing import get_args

from footpad.sim import events as ev
from footpad.sim.actions import belongings
from footpad.sim.events import PLAYER
from footpad.sim.game import Game
from footpad.sim.setup.cast import Item
from footpad.sim.state.actor import FOREVER, Actor, SentryActor
from footpad.sim.state.roster import OFF_MAP

_ITEMS: dict[str, Item] = {item: item for item in get_args(Item)}


def reenact(game: Game, events: Iterable[ev.Event]) -> None:
    """The result can be drawn, but not played on from: the brains have been told nothing."""
    state = game.state
    for event in events:
        state.tick = max(state.tick, event.tick)
        _on_bodies(game, event)
        _on_things(game, event)
    state.actors.standing = {b.at: b.id for b in state.actors.everyone if not b.down and b.at != OFF_MAP}


def _on_bodies(game: Game, event: ev.Event) -> None:
    body = game.body(getattr(event, "who", None) or PLAYER)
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
        case ev.Led():
            actors = game.state.actors
            old, body.inventory = actors.player, actors.player.inventory
            actors.player, actors.allies = body, [old, *(ally for ally in actors.allies if ally is not body)]
            old.controller, body.controller = "follow", "player"
        case ev.Left() if any(ally.at != OFF_MAP and not ally.down for ally in _others(game, body)):
            body.at = OFF_MAP
        case ev.Handled(how="hide") if isinstance(body, SentryActor):
            body.stashed = True
    if isinstance(body, SentryActor) and body.down:
        body.mood = "calm"


def _others(game: Game, member: Actor) -> list[Actor]:
    return [game.body(number) for number in game.survey.members if number != member.id]


def _on_things(game: Game, event: ev.Event) -> None:
    state, world, player = game.state, game.state.world, game.state.player
    match event:
        case ev.ChangedStance(stance=stance):
            player.stance = stance
        case ev.WorkedDoor(door=door, open=opened):
            state.world = world._replace(doors=world.doors & ~(1 << door) | opened << door)
        case ev.WorkedLamp(lamp=lamp, lit=lit):
            state.world = world._replace(doused=world.doused & ~(1 << lamp) | (not lit) << lamp)
        case ev.Took(thing="loot", at=at) if at == player.at and at in game.survey.loot_at:
            state.world = world._replace(taken=world.taken | 1 << game.survey.loot_at[at])
        case ev.Took(thing="loot"):
            state.world = world._replace(pocketed=world.pocketed - 1)
        case ev.Took(thing=thing) if thing in _ITEMS:
            belongings.gain(player, _ITEMS[thing])
        case ev.Used(item=item) if item in player.inventory.items:
            belongings.lose(player, _ITEMS[item])
        case ev.Threw():
            belongings.spend_stone(player)
        case ev.Ended(result=result, ghost=ghost):
            state.result, state.ghost = result, ghost
        case ev.Reacted() | ev.Acted(target=int()):
            state.ghost = False
