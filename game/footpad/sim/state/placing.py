"""Moves actors and doors, so that no two actors on their feet share a cell, and none is shut in a door."""

from footpad.sim.events import Moved, Turned, WorkedDoor
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell, Direction, bits


def move(stage: Stage, actor: Actor, to: Cell, facing: Direction | None = None) -> None:
    """Whoever stands there takes the cell that is left."""
    if facing is not actor.facing and facing:
        face(stage, actor, facing)
    state = stage.state
    start, standing = actor.at, state.actors.standing
    actor.at = to
    actor.moved_at = tick = state.tick
    stage.events.append(Moved(tick, actor.id, start, to))
    if to not in standing:
        standing[to] = standing.pop(start)
    else:
        other, standing[to] = standing[to], actor.id
        standing[start] = other
        displaced = stage.body(other)
        displaced.at, displaced.moved_at = start, tick
        stage.events.append(Moved(tick, other, to, start))


def face(stage: Stage, actor: Actor, facing: Direction) -> None:
    if actor.facing != facing:
        actor.facing = facing
        stage.events.append(Turned(stage.state.tick, actor.id, facing))


def in_the_way(stage: Stage, cell: Cell) -> Actor | None:
    """Who stands on a cell, not counting unseen allies, who always step aside."""
    number = stage.state.actors.standing.get(cell)
    return None if number is None or stage.body(number).unseen else stage.body(number)


def shut_in(stage: Stage, cell: Cell) -> bool:
    """Whether a shut door fills the cell."""
    return bool(stage.space.doors_on(cell) & ~stage.state.world.doors)


def nearest_free(stage: Stage, start: Cell) -> Cell | None:
    """The first cell outwards from `start` with room to stand."""
    empty = (cell for cell in stage.space.outwards(start) if cell not in stage.state.actors.standing)
    return next((cell for cell in empty if not shut_in(stage, cell)), None)


def doorway_is_clear(stage: Stage, index: int) -> bool:
    blocks, actors = stage.space.doors[index].blocks, stage.state.actors
    fallen = (ally for ally in actors.allies if ally.down)
    return not any(actor.at in blocks for actor in (*actors.subjects, *actors.sentries, *fallen))


def work_door(stage: Stage, who: int | None, index: int, opened: bool, *, ajar: bool = False) -> None:
    """A door that should be shut is left `ajar` when it opens, or else swings shut afterwards."""
    state, world, bit = stage.state, stage.state.world, 1 << index
    amiss = bit if opened and not stage.space.doors[index].starts_open else 0
    state.world = world._replace(
        doors=world.doors | bit if opened else world.doors & ~bit,
        ajar=world.ajar & ~bit | (amiss if ajar else 0),
        swinging=world.swinging & ~bit | (0 if ajar else amiss),
    )
    state.traces = state.traces or bool(state.world.ajar)
    stage.events.append(WorkedDoor(state.tick, who, index, opened))
    for ally in () if opened else state.allies:
        if (
            ally.unseen
            and ally.at in stage.space.doors[index].blocks
            and (free := nearest_free(stage, ally.at))
        ):
            move(stage, ally, free)


def swing_doors_shut(stage: Stage) -> None:
    """A door that a sentry opened shuts once no sentry is at it. One held open is the party's to shut."""
    state = stage.state
    for index in bits(state.world.swinging):
        door, world = stage.space.doors[index], state.world
        if any(s.at in door.handles or s.at in door.blocks for s in state.sentries if not s.down):
            continue
        if doorway_is_clear(stage, index):
            work_door(stage, None, index, False)
        else:
            state.world = world._replace(
                swinging=world.swinging & ~(1 << index), ajar=world.ajar | 1 << index
            )
            state.traces = True
