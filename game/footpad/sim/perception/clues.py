"""What the player leaves behind for sentries to find, and how they put it right."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from footpad.sim.combat import alerts, conditions
from footpad.sim.combat.conditions import within_arms_reach
from footpad.sim.events import Discovered, WorkedLamp
from footpad.sim.minds.percepts import Found
from footpad.sim.senses.eyes import SHUT_EYES, Eyes
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import SentryActor
from footpad.sim.state.placing import doorway_is_clear, work_door
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell, Direction, adjacent, bits, neighbours
from footpad.space.features import Door
from footpad.space.space import Space


class _Trace(NamedTuple):
    x: int
    y: int
    cells: tuple[Cell, ...]
    """A sentry that stands on none of these, and has none in its field, cannot find it."""
    clue: Found


def lying_about(stage: Stage) -> list[Found]:
    """Everything that is amiss, seen or not."""
    return [trace.clue for trace in _traces(stage)]


def _traces(stage: Stage) -> list[_Trace]:
    world, known = stage.state.world, stage.survey.traces
    key: tuple[object, ...] = world.taken, world.ajar, world.doused, world.alarm.rung
    for sentry in stage.state.actors.sentries:
        if sentry.conditions:
            key += sentry.id, sentry.at, sentry.stashed, sentry.brain.follows_route, *sentry.conditions
    traces: list[_Trace] | None = known.get(key)
    if traces is None:
        traces = [_trace(stage.space, clue) for clue in (*_sentries_amiss(stage), *_things_amiss(stage))]
        known.keep(key, traces, 500 * len(traces))
    return traces


def _trace(space: Space, clue: Found) -> _Trace:
    (x, y), cells = clue.at, [clue.at]
    if clue.kind == "door":
        cells = list(shows_on(space.doors[clue.index]))
    elif clue.kind == "lamp" and not space.can_stand(clue.at):
        cells += neighbours(clue.at)
    return _Trace(x, y, tuple(cells), clue)


def _sentries_amiss(stage: Stage) -> Iterator[Found]:
    for sentry in stage.state.sentries:
        if sentry.able or sentry.away:
            continue
        if not sentry.stashed:
            yield Found(
                sentry.at, "corpse" if sentry.dead else "unconscious" if sentry.down else "victim", sentry.id
            )
        beat = stage.beat(sentry.id)
        if sentry.brain.follows_route and (sentry.at != beat.start.at or sentry.stashed) and beat.is_post:
            yield Found(beat.start.at, "absence", sentry.id)


def _things_amiss(stage: Stage) -> Iterator[Found]:
    world, level = stage.state.world, stage.level
    for index in bits(world.taken):
        yield Found(level.loot[index], "loot", index)
    for index in bits(world.ajar):
        yield door_clue(stage.space, index)
    for index in bits(world.doused & ~level.ladder.unlit(world.alarm.rung)):
        yield lamp_clue(stage.space, index)


def lamp_clue(space: Space, index: int) -> Found:
    return Found(space.lamps[index].at, "lamp", index)


def door_clue(space: Space, index: int) -> Found:
    door = space.doors[index]
    return Found(door.cell or min(door.handles), "door", index)


def shows_on(door: Door) -> Collection[Cell]:
    """Whoever sees one of these cells sees that the door is open."""
    return (door.cell,) if door.cell else door.handles


def _catches_eye(eyes: Eyes, around: Surroundings, at: Cell, facing: Direction, clue: Found) -> bool:
    """A clue shows wherever a standing figure would, and a dead lamp shows in the dark."""
    if not (eyes.range or eyes.ring):
        return False
    if clue.kind == "lamp":
        return at == clue.at or _lamp_shows(around.space, eyes.field(around, at, facing), clue.at)
    door = around.space.doors[clue.index] if clue.kind == "door" else None
    # This runs for each sentry and clue on every tick, where a generator would cost more than the looking.
    for cell in shows_on(door) if door else (clue.at,):
        if cell == at or eyes.sight(around, at, facing, cell) != "nothing":
            return True
    return False


def _lamp_shows(space: Space, field: Collection[Cell], lamp: Cell) -> bool:
    return lamp in field or (not space.can_stand(lamp) and any(adjacent(lamp, cell) for cell in field))


def would_find(stage: Stage, sentry: SentryActor, around: Surroundings, clue: Found) -> bool:
    reach, (x, y) = stage.survey.concern[sentry.id], sentry.at
    if abs(clue.at[0] - x) > reach or abs(clue.at[1] - y) > reach:
        return False
    return _catches_eye(stage.eyes(sentry), around, sentry.at, sentry.facing, clue)


def find_clues(stage: Stage) -> None:
    if not (traces := _traces(stage)):
        return
    concern, around = stage.survey.concern, stage.surroundings()
    for sentry in stage.state.actors.sentries:
        (x, y), reach, field = sentry.at, concern[sentry.id], None
        for across, down, cells, clue in traces:
            # Most pairs are far apart or out of sight, and a call for each would be most of the tick.
            if not (-reach <= across - x <= reach and -reach <= down - y <= reach):
                continue
            if field is None:
                if (eyes := stage.eyes(sentry)) is SHUT_EYES:
                    break
                field = eyes.field(around, sentry.at, sentry.facing).keys()
            if field.isdisjoint(cells) and sentry.at not in cells:
                continue
            if clue not in sentry.known and would_find(stage, sentry, around, clue):
                sentry.known |= {clue}
                stage.events.append(Discovered(stage.state.tick, sentry.id, clue.kind, clue.at))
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
        state.world = state.world._replace(doused=state.world.doused & ~(1 << clue.index))
        stage.events.append(WorkedLamp(state.tick, sentry.id, clue.index, True))
    elif clue.kind == "unconscious":
        for condition in ("stunned", "unconscious"):
            conditions.recover(stage, stage.body(clue.index), condition)
    forget(stage, clue.kind, clue.index)
