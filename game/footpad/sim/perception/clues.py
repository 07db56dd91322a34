"""What the player leaves behind for sentries to find, and how they put it right."""

from collections.abc import Iterator

from footpad.sim.combat import alerts, conditions
from footpad.sim.events import Discovered, WorkedLamp
from footpad.sim.minds.percepts import Found
from footpad.sim.senses.eyes import Eyes, Surroundings
from footpad.sim.state.placing import bits, doorway_is_clear, work_door
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import SentryActor
from footpad.space.cells import Cell, Direction, adjacent
from footpad.space.space import Space


def lying_about(stage: Stage) -> Iterator[Found]:
    """Everything that is amiss, seen or not."""
    state, level = stage.state, stage.level
    for sentry in state.sentries:
        if sentry.able:
            continue
        if not sentry.stashed:
            yield Found(
                sentry.at, "corpse" if sentry.dead else "unconscious" if sentry.down else "victim", sentry.id
            )
        beat = stage.survey.beats[sentry.id - 1]
        if sentry.brain.follows_route and (sentry.at != beat.start.at or sentry.stashed) and beat.is_post:
            yield Found(beat.start.at, "absence", sentry.id)
    yield from (Found(level.loot[index], "loot", index) for index in bits(state.taken))
    yield from (door_clue(stage.space, index) for index in bits(state.ajar))
    yield from (Found(stage.space.lamps[index].at, "lamp", index) for index in bits(state.doused))


def door_clue(space: Space, index: int) -> Found:
    door = space.doors[index]
    return Found(door.cell or min(door.handles), "door", index)


def catches_eye(eyes: Eyes, scene: Surroundings, at: Cell, facing: Direction, clue: Found) -> bool:
    """A clue shows wherever a standing figure would, and a dead lamp shows in the dark."""
    if not eyes.range:
        return False
    door = scene.space.doors[clue.index] if clue.kind == "door" else None
    cells = door.handles if door and not door.cell else (clue.at,)
    if at in cells:
        return True
    if clue.kind == "lamp":
        field = eyes.field(scene, at, facing)
        return clue.at in field or (
            not scene.space.can_stand(clue.at) and any(adjacent(clue.at, cell) for cell in field)
        )
    return any(eyes.sight(scene, at, facing, cell) != "nothing" for cell in cells)


def find_clues(stage: Stage) -> None:
    state, scene, clues = stage.state, stage.surroundings(), list(lying_about(stage))
    for sentry in state.sentries:
        reach, (x, y), eyes = stage.survey.concern[sentry.id], sentry.at, stage.eyes(sentry)
        for clue in clues:
            near = abs(clue.at[0] - x) <= reach and abs(clue.at[1] - y) <= reach
            if near and clue not in sentry.known and catches_eye(eyes, scene, sentry.at, sentry.facing, clue):
                sentry.known |= {clue}
                stage.events.append(Discovered(state.tick, sentry.id, clue.kind, clue.at))
                alerts.tell(stage, sentry, clue)


def forget(stage: Stage, kind: str, index: int) -> None:
    """Once a thing is put right, it is news again the next time."""
    for sentry in stage.state.sentries:
        sentry.known = frozenset(clue for clue in sentry.known if (clue.kind, clue.index) != (kind, index))


def mend(stage: Stage, sentry: SentryActor, clue: Found) -> None:
    """Put a clue right, if it is still amiss and within the sentry's reach."""
    state = stage.state
    if clue not in lying_about(stage):
        return
    if clue.kind == "door":
        if clue.index not in stage.space.doors_near(sentry.at) or not doorway_is_clear(stage, clue.index):
            return
        work_door(stage, sentry.id, clue.index, False)
    elif not within_arms_reach(stage, sentry.at, clue.at):
        return
    elif clue.kind == "lamp":
        state.doused &= ~(1 << clue.index)
        stage.events.append(WorkedLamp(state.tick, sentry.id, clue.index, True))
    elif clue.kind == "unconscious":
        for condition in ("stunned", "unconscious"):
            conditions.recover(stage, stage.body(clue.index), condition)
    forget(stage, clue.kind, clue.index)


def within_arms_reach(stage: Stage, at: Cell, cell: Cell) -> bool:
    return at == cell or (adjacent(at, cell) and stage.space.cover(at, cell, stage.state.doors) != "total")
