"""Steps: walking, creeping and running, with the noise of each."""

from functools import partial
from typing import NamedTuple

from footpad.rules.core.situation import Stance
from footpad.rules.core.world import WorldRules
from footpad.sim.actions import aiming, belongings
from footpad.sim.combat import alerts
from footpad.sim.events import Moved
from footpad.sim.moves import Move
from footpad.sim.state import members
from footpad.sim.state.actor import EMPTY_HANDS, Actor, SentryActor, Task
from footpad.sim.state.placing import in_the_way, move
from footpad.sim.state.stage import Impossible, Passage, Stage
from footpad.sim.verbs import forcing, handling
from footpad.sim.verbs.plan import MovePlan, PlannedSound
from footpad.space.cells import DIRECTIONS, Cell, Direction, Terrain, bits, toward
from footpad.space.features import Link

_DIRECTIONS: dict[str, Direction] = {direction: direction for direction in DIRECTIONS}
_NO_ENTRANCE: frozenset[Cell] = frozenset()


class Gait(NamedTuple):
    sounds_like: Stance
    cells: int
    ticks: int


GAITS: dict[Stance, Gait] = {
    "walk": Gait("walk", 1, 1),
    "crouch": Gait("crouch", 1, 2),
    "run": Gait("run", 2, 1),
}
_BURDENED: dict[Stance, Gait] = {
    "walk": Gait("walk", 1, 2),
    "crouch": GAITS["crouch"],
    "run": Gait("walk", 1, 2),
}


def plan_step(stage: Stage, actor: Actor, order: Move, *, far: bool = True) -> MovePlan:
    """Stepping at a shut door opens or forces it, and at a member trades places.

    Without `far`, a run is one cell.
    """
    state, direction = stage.state, _DIRECTIONS[order.verb]
    step, doors = (
        (stage.space.known_steps.get(actor.at) or stage.space.steps(actor.at)).get(direction),
        state.world.doors,
    )
    if step is None:
        raise Impossible("the way is blocked")
    to = step.to
    if shut := step.doors & ~doors:
        return _plan_opening(stage, actor, shut, direction)
    if to in state.actors.standing and (other := in_the_way(stage, to)) and other.id != actor.hands.hostage:
        if not _can_trade(stage, actor, other):
            raise Impossible(f"{stage.name(other.id)} is in the way")
        far = False
    pace, stride, ticks = (_BURDENED if actor.hands is not EMPTY_HANDS and actor.hands.burdened else GAITS)[
        actor.stance
    ]
    steps: tuple[Link, ...] = (step,)
    cells: tuple[Cell, ...] = (to,)
    leaves = to in stage.level.exits and _wins(stage, cells)
    if stride > 1 and far and not leaves:
        second = stage.space.steps(to).get(direction)
        if second and not second.doors & ~doors and not in_the_way(stage, second.to):
            steps, cells = (step, second), (to, second.to)
            leaves = second.to in stage.level.exits and _wins(stage, cells)
    sounds = _footfalls(stage, pace, cells, leaves) if pace == "run" or to in stage.survey.creaks else ()
    ticks = 1 if leaves else ticks
    return MovePlan(partial(_go, stage, actor, direction, steps, sounds, ticks), ticks, cells, sounds)


def _can_trade(stage: Stage, actor: Actor, other: Actor) -> bool:
    """The player's move is planned before its tick begins, and a follower's during it."""
    tick = stage.state.tick + (actor.controller == "player")
    free = other.able and other.moved_at != tick and other.task.until < tick
    return other.is_member and free and other.hands == EMPTY_HANDS == actor.hands


def _make_room(stage: Stage, actor: Actor, other: Actor) -> None:
    """A member who trades places takes a step of its own, in the other's stance."""
    tick, step = stage.state.tick, stage.space.steps(actor.at)[toward(actor.at, other.at)]
    other.stance, other.task = actor.stance, other.task._replace(until=tick + (actor.stance == "crouch"))
    alerts.make_noise(
        stage, other.at, "steps", loudness(stage.rules.world, other.stance, stage.space.terrain(other.at))
    )
    if entrance := entrance_cells(stage, actor.at, step):
        stage.passages = {**stage.passages, other.id: Passage((other.at,), entrance)}
    if actor.controller == "player" and other.controller == "follow":
        stage.state.actors.allies.sort(key=lambda ally: ally is not other)
        members.regroup(stage)


def _plan_opening(stage: Stage, actor: Actor, shut: int, direction: Direction) -> MovePlan:
    for index in bits(shut):
        if index in stage.space.doors_near(actor.at):
            if stage.state.world.locked >> index & 1:
                return forcing.plan_strain(stage, actor, index, direction)
            return handling.plan_swing(stage, actor, index, True, direction)
    raise Impossible("a shut door is in the way")


def loudness(world: WorldRules, stance: Stance, terrain: Terrain) -> int:
    """How far a step on to this terrain carries."""
    if stance == "crouch":
        return 0
    floor = world.floor_noise if terrain == "noisy" else 0
    if stance == "walk":
        return floor
    return world.soft_run_noise if terrain == "soft" else max(floor, world.run_noise)


def entrance_cells(stage: Stage, start: Cell, step: Link) -> frozenset[Cell]:
    """The cells that make up the entrance that a step goes through, if it does."""
    if step.through:
        cell = stage.space.doors[step.through.bit_length() - 1].cell
        return frozenset((cell,) if cell else (start, step.to))
    archways = stage.level.entrances
    return frozenset((step.to,)) if step.to in archways and start not in archways else _NO_ENTRANCE


def must_steal(stage: Stage, at: Cell) -> bool:
    """Loot is there for the taking, unless the rules have an action for it and someone is by."""
    return any(action.aim == "loot" for action in stage.rules.actions) and bool(aiming.minder(stage, at))


def _bodies_on(stage: Stage, cell: Cell) -> list[SentryActor]:
    return [sentry for sentry in stage.state.actors.sentries if sentry.at == cell and sentry.down]


def _wins(stage: Stage, cells: tuple[Cell, ...]) -> bool:
    """Whether the last of these cells is an open exit, and no loot would be left after stepping on them."""
    needed = (cell for cell in cells if cell not in stage.level.optional)
    floor = sum(belongings.loot_at(stage, at) is not None and not must_steal(stage, at) for at in needed)
    pockets = sum(body.inventory.pocket == "loot" for cell in cells for body in _bodies_on(stage, cell))
    return stage.loot_left == floor + pockets and cells[-1] in stage.exits


def _footfalls(
    stage: Stage, stance: Stance, cells: tuple[Cell, ...], leaves: bool
) -> tuple[PlannedSound, ...]:
    carries = [loudness(stage.rules.world, stance, stage.space.terrain(cell)) for cell in cells]
    if not any(carries):
        return ()
    doors = stage.state.world.doors
    if leaves and not (stage.last_step_counts and alerts.within_earshot(stage, cells[-1], carries[-1])):
        carries[-1] = 0  # The game is over, and a sound that gives nothing away is not worth telling.
    return tuple([PlannedSound(cell, "steps", n, doors) for cell, n in zip(cells, carries, strict=True) if n])


def _go(
    stage: Stage,
    actor: Actor,
    direction: Direction,
    steps: tuple[Link, ...],
    sounds: tuple[PlannedSound, ...],
    ticks: int,
) -> None:
    state, entrance = stage.state, _NO_ENTRANCE
    if ticks > 1:
        actor.task = Task(state.tick + ticks - 1, *actor.task[1:])
    for step in steps:
        start, to = actor.at, step.to
        if step.through or stage.level.entrances:
            entrance |= entrance_cells(stage, start, step)
        other = state.actors.standing.get(to)
        move(stage, actor, to, direction)
        if other is not None and stage.body(other).is_member:
            _make_room(stage, actor, stage.body(other))
        if actor.hands is not EMPTY_HANDS:
            _bring_along(stage, actor, start)
        if state.traces or to in stage.survey.loot_at:
            _pick_up(stage, actor)
        for at, sound, carries, _ in sounds:
            if at == to:
                alerts.make_noise(stage, at, sound, carries)
    if entrance or len(steps) > 1:
        stage.passages = {**stage.passages, actor.id: Passage(tuple([step.to for step in steps]), entrance)}
    stage.leaving = actor.at in stage.exits and not (stage.loot_left or stage.survey.sneaks_as_party)


def _bring_along(stage: Stage, actor: Actor, start: Cell) -> None:
    dragging, hostage, _ = actor.hands
    if hostage is not None and stage.body(hostage).at != start:
        move(stage, stage.body(hostage), start)
    if dragging is not None:
        body = stage.body(dragging)
        stage.events.append(Moved(stage.state.tick, body.id, body.at, start))
        body.at = start


def _pick_up(stage: Stage, actor: Actor) -> None:
    if actor.at in stage.survey.loot_at and not must_steal(stage, actor.at):
        belongings.take_loot(stage, actor)
    for body in _bodies_on(stage, actor.at):
        belongings.empty_pocket(stage, actor, body)
    for ally in stage.state.actors.allies:
        if ally.down and ally.at == actor.at and ally.inventory.loot:
            belongings.relieve(stage, actor, ally)
