"""Makes a game look as recorded events say it did, with no rules, dice or brains."""

from collections.abc import Iterable
from typing import get_args

from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.setup.level import Item
from footpad.sim.state.state import FOREVER, PLAYER, SentryActor

_ITEMS: dict[str, Item] = {item: item for item in get_args(Item)}


def reenact(game: Game, events: Iterable[ev.Event]) -> None:
    """The result can be drawn, but not played on from: the brains have been told nothing."""
    state = game.state
    for event in events:
        state.tick = max(state.tick, event.tick)
        _on_bodies(game, event)
        _on_things(game, event)
    state.standing = {b.at: b.id for b in (state.player, *state.sentries, *state.allies) if not b.down}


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
        case ev.Handled(how="hide") if isinstance(body, SentryActor):
            body.stashed = True
    if isinstance(body, SentryActor) and body.down:
        body.mood = "calm"


def _on_things(game: Game, event: ev.Event) -> None:
    state = game.state
    match event:
        case ev.ChangedStance(stance=stance):
            state.stance = stance
        case ev.WorkedDoor(door=door, open=opened):
            state.doors = state.doors & ~(1 << door) | opened << door
        case ev.WorkedLamp(lamp=lamp, lit=lit):
            state.doused = state.doused & ~(1 << lamp) | (not lit) << lamp
        case ev.Took(thing="loot", at=at) if at == state.player.at and at in game.survey.loot_at:
            state.taken |= 1 << game.survey.loot_at[at]
        case ev.Took(thing="loot"):
            state.pockets_owed -= 1
        case ev.Took(thing=thing) if thing in _ITEMS:
            state.items += (_ITEMS[thing],)
        case ev.Used(item=item) if item in state.items:
            place = state.items.index(_ITEMS[item])
            state.items = state.items[:place] + state.items[place + 1 :]
        case ev.Threw():
            state.stones -= 1
        case ev.Ended(result=result, ghost=ghost):
            state.result, state.ghost = result, ghost
        case ev.Reacted() | ev.Acted(who=0, target=int()):
            state.ghost = False
