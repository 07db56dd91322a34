"""Who is in the party, who leads it and in what order the rest follow."""

from footpad.errors import FootpadError
from footpad.sim.events import Led, Left
from footpad.sim.state.actor import Actor
from footpad.sim.state.roster import OFF_MAP
from footpad.sim.state.stage import Stage
from footpad.space.cells import distance


def followers(stage: Stage) -> list[Actor]:
    """Those who are to walk behind the player, in marching order."""
    return [ally for ally in stage.state.allies if ally.controller == "follow" and not ally.down]


def take_stance(stage: Stage) -> None:
    """Followers do so at once, and keep it if they are left to wait. One in mid-step finishes the step."""
    for follower in followers(stage):
        if follower.able and follower.task.until <= stage.state.tick:
            follower.stance = stage.state.player.stance


def hand_over(stage: Stage, member: Actor) -> None:
    """Give the player another member, and with it the party's stones and items.

    One from the column leads it, and the rest fall in by who is nearest. Otherwise the column stops.
    """
    actors, old = stage.state.actors, stage.state.player
    joins = member.controller == "follow"
    ranks = {each.id: rank for rank, each in enumerate((old, *actors.allies))}
    others = [each for each in (old, *actors.allies) if each is not member and each.at != OFF_MAP]
    old.controller = "hold" if old.task.readied else "follow"
    column, waiting = [member], [each for each in others if each.controller == "follow" and not each.down]
    waiting.sort(key=lambda each: abs(ranks[each.id] - ranks[member.id]))  # So the last leads it backwards.
    while waiting and joins:
        column.append(min(waiting, key=lambda each: distance(each.at, column[-1].at)))
        waiting = [each for each in waiting if each is not column[-1]]
    for each in waiting:
        each.controller = "hold"
    _pass_the_bag(old, member)
    member.controller, member.stance = "player", old.stance if joins else member.stance
    rest = [each for each in others if each.id not in {c.id for c in column}]
    actors.player, actors.allies = member, [*column[1:], *rest]
    regroup(stage)
    stage.events.append(Led(stage.state.tick, member.id))


def _pass_the_bag(old: Actor, new: Actor) -> None:
    bag = old.inventory
    new.inventory = new.inventory._replace(
        stones=new.inventory.stones + bag.stones, items=(*new.inventory.items, *bag.items)
    )
    old.inventory = bag._replace(stones=0, items=())


def regroup(stage: Stage) -> None:
    """Call it when the marching order, or who is on their feet, has changed."""
    actors = stage.state.actors
    actors.subjects = [each for each in (actors.player, *actors.allies) if not (each.down or each.unseen)]
    for ally in actors.allies:
        ally.trail = ()


def recast(stage: Stage) -> None:
    """Make allies full characters or unseen, when the rules change in mid-game."""
    state, as_party = stage.state, stage.survey.sneaks_as_party
    if not as_party and (state.player.id or len(state.actors.subjects) < len(stage.survey.members)):
        raise FootpadError(
            "allies can go unseen only while all are standing and you control the first. Restart."
        )
    for ally in state.allies:
        ally.unseen = not as_party
    if not as_party:
        gone = {ally.id for ally in state.allies}
        state.watches = {pair: watch for pair, watch in state.watches.items() if gone.isdisjoint(pair)}
    regroup(stage)


def depart(stage: Stage, member: Actor) -> None:
    """A member goes out by the exit underfoot. If it led, its followers walk on out."""
    actors = stage.state.actors
    stage.events.append(Left(stage.state.tick, member.id))
    if len(actors.subjects) == 1:
        stage.end("escaped")
        return
    if member is actors.player:
        actors.way_out = member.at if followers(stage) else None
    del actors.standing[member.at]
    member.at = OFF_MAP
    actors.allies = [ally for ally in actors.allies if ally is not member]
    _lose(stage, member)


def fall(stage: Stage, member: Actor) -> None:
    """A member is down. Its loot stays with it until another comes to take it."""
    state = stage.state
    state.world = state.world._replace(pocketed=state.world.pocketed + member.inventory.loot)
    if len(state.actors.subjects) == 1:
        someone_out = any(each.at == OFF_MAP for each in state.actors.everyone)
        stage.end("escaped" if someone_out and not stage.loot_left else "dead" if member.dead else "captured")
        return
    del state.actors.standing[member.at]
    _lose(stage, member)


def get_up(stage: Stage, member: Actor) -> None:
    state = stage.state
    state.world = state.world._replace(pocketed=state.world.pocketed - member.inventory.loot)
    regroup(stage)


def _lose(stage: Stage, member: Actor) -> None:
    state = stage.state
    state.watches = {pair: watch for pair, watch in state.watches.items() if member.id not in pair}
    if member is state.player:
        standing = [ally for ally in state.allies if not ally.down]
        hand_over(stage, next(iter(followers(stage)), standing[0]))
    regroup(stage)
