"""The turn of the members whom the player is not moving: following, fighting back and getting out."""

from collections.abc import Sequence

from footpad.sim.actions import attempts
from footpad.sim.events import Event, Moved
from footpad.sim.moves import Move
from footpad.sim.state import members
from footpad.sim.state.actor import IDLE, Actor
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.verbs import walking
from footpad.space.cells import Cell, Direction, toward

_DETOUR = 2
"""The most steps that a follower adds to go round one who waits. Past that, they trade places."""


def take_turns(stage: Stage, events: Sequence[Event]) -> None:
    """`events` are those of the player's move on this tick."""
    ahead, steps = stage.state.player, _steps(events, stage.state.player)
    for follower in members.followers(stage):
        _extend_trail(stage, follower, ahead, steps)
        first = len(stage.events)
        if not _strikes_back(stage, follower):
            _follow(stage, follower)
        ahead, steps = follower, _steps(stage.events[first:], follower)
    for member in stage.state.allies if stage.state.fight else ():
        if member.controller == "hold":
            _strikes_back(stage, member)


def _steps(events: Sequence[Event], actor: Actor) -> list[Moved]:
    return [event for event in events if type(event) is Moved and event.who == actor.id]


def _extend_trail(stage: Stage, follower: Actor, ahead: Actor, steps: Sequence[Moved]) -> None:
    """A trail runs from the follower's own cell to that of the one ahead."""
    start, trail = steps[0].start if steps else ahead.at, follower.trail
    if not trail or trail[0] != follower.at or trail[-1] != start:
        path = stage.space.path(follower.at, start)
        trail = tuple(path.cells) if path else ()
    waiting = {ally.at for ally in stage.state.allies if ally.controller == "hold" and not ally.down}
    if not waiting.isdisjoint(trail[:-1]):
        detour = stage.space.path(follower.at, start, waiting)
        trail = tuple(detour.cells) if detour and len(detour.cells) <= len(trail) + _DETOUR else trail
    for step in steps if trail else ():
        trail = trail[: trail.index(step.end) + 1] if step.end in trail else (*trail, step.end)
    follower.trail = trail


def _follow(stage: Stage, follower: Actor) -> None:
    """A follower is held to the player's own rules of stepping, so a run round a corner takes two ticks."""
    if not is_free(stage, follower):
        return
    follower.stance, trail = stage.state.player.stance, follower.trail
    if len(trail) < 3:
        return
    direction = toward(trail[0], trail[1])
    straight = len(trail) > 3 and toward(trail[1], trail[2]) == direction
    if (other := stage.state.actors.standing.get(trail[1])) is not None:
        behind = [each.id for each in members.followers(stage)]
        if other not in behind[behind.index(follower.id) :] and stage.body(other).controller != "hold":
            return
    if _step(stage, follower, direction, far=straight):
        follower.trail = trail[trail.index(follower.at) :]


def _step(stage: Stage, member: Actor, direction: Direction, *, far: bool) -> bool:
    try:
        plan = walking.plan_step(stage, member, Move(direction), far=far)
    except Impossible:
        return False
    member.task = IDLE
    plan.carry_out()
    return True


def is_free(stage: Stage, member: Actor) -> bool:
    """Whether it has this tick to spend."""
    tick = stage.state.tick
    return member.able and member.moved_at != tick and member.task.until < tick and not member.hands.gripping


def _strikes_back(stage: Stage, member: Actor) -> bool:
    """In a fight, a member strikes the nearest hunter within reach once a round."""
    state = stage.state
    if not (state.fight and is_free(stage, member)) or member.ready_at > state.tick:
        return False
    return member.initiative is not None and attempts.strike_nearest_hunter(stage, member)


def let_out(stage: Stage) -> None:
    """Whoever ends a tick on an exit leaves, once the party has all the loot."""
    actors = stage.state.actors
    for member in actors.subjects if not stage.loot_left else ():
        if member.at in stage.exits and stage.state.result == "playing":
            members.depart(stage, member)
    if actors.way_out and stage.state.result == "playing":
        _walk_on(stage, actors.way_out)


def _walk_on(stage: Stage, way_out: Cell) -> None:
    """Those who followed someone out go on by themselves, until a sentry is in the way or a fight is on."""
    state, player = stage.state, stage.state.player
    stopped = state.fight or stage.loot_left or way_out not in stage.exits
    path = None if stopped else stage.space.path(player.at, way_out)
    in_the_way = {cell for cell, who in state.actors.standing.items() if not stage.body(who).is_member}
    if path and len(path.cells) > 1 and path.cells[1] not in in_the_way:
        player.task = player.task._replace(queued=Move(toward(player.at, path.cells[1])))
    else:
        state.actors.way_out, player.task = None, player.task._replace(queued=None)
