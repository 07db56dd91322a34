"""Moves bodies between cells, so that no two on their feet ever share one."""

from footpad.sim.events import Moved, Turned, WorkedDoor
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import Actor, AllyActor
from footpad.space.cells import Cell, Direction


def move(stage: Stage, body: Actor, to: Cell) -> None:
    """Whoever stands there takes the cell that is left."""
    state, start = stage.state, body.at
    other = state.standing.get(to)
    state.standing[to] = body.id
    body.at, body.moved_at = to, state.tick
    stage.events.append(Moved(state.tick, body.id, start, to))
    if other is None:
        del state.standing[start]
    else:
        state.standing[start] = other
        displaced = stage.body(other)
        displaced.at, displaced.moved_at = start, state.tick
        stage.events.append(Moved(state.tick, other, to, start))


def face(stage: Stage, body: Actor, facing: Direction) -> None:
    if body.facing != facing:
        body.facing = facing
        stage.events.append(Turned(stage.state.tick, body.id, facing))


def in_the_way(stage: Stage, cell: Cell) -> Actor | None:
    """Who stands on a cell, not counting allies, who always step aside."""
    number = stage.state.standing.get(cell)
    body = None if number is None else stage.body(number)
    return None if isinstance(body, AllyActor) else body


def shut_in(stage: Stage, cell: Cell) -> bool:
    """Whether a shut door fills the cell."""
    space, doors = stage.space, stage.state.doors
    nearby = {index for step in space.steps(cell).values() for index in space.doors_near(step.to)}
    return any(cell in space.doors[index].blocks for index in nearby if not doors >> index & 1)


def nearest_free(stage: Stage, start: Cell) -> Cell | None:
    """The first cell outwards from `start` with room to stand."""
    empty = (cell for cell in stage.space.outwards(start) if cell not in stage.state.standing)
    return next((cell for cell in empty if not shut_in(stage, cell)), None)


def doorway_is_clear(stage: Stage, index: int) -> bool:
    blocks, state = stage.space.doors[index].blocks, stage.state
    held = state.present and state.player.at in blocks
    return not held and not any(sentry.at in blocks for sentry in state.sentries)


def work_door(stage: Stage, who: int | None, index: int, opened: bool) -> None:
    state, bit = stage.state, 1 << index
    state.doors = state.doors | bit if opened else state.doors & ~bit
    state.ajar &= ~bit
    state.swinging &= ~bit
    stage.events.append(WorkedDoor(state.tick, who, index, opened))
    for ally in state.allies:
        if (
            not opened
            and ally.at in stage.space.doors[index].blocks
            and (free := nearest_free(stage, ally.at))
        ):
            move(stage, ally, free)


def swing_doors_shut(stage: Stage) -> None:
    """A door that a sentry opened shuts once no sentry is at it. One held open is the player's to shut."""
    state = stage.state
    for index in bits(state.swinging):
        handles = stage.space.doors[index].handles
        blocks = stage.space.doors[index].blocks
        if any(s.at in handles or s.at in blocks for s in state.sentries if not s.down):
            continue
        if doorway_is_clear(stage, index):
            work_door(stage, None, index, False)
        else:
            state.swinging &= ~(1 << index)
            state.ajar |= 1 << index
            state.traces = True


def bits(mask: int) -> list[int]:
    """The places of the bits that are set."""
    return [index for index in range(mask.bit_length()) if mask >> index & 1]
