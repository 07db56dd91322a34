"""The player's steps: walking, creeping and running, with the noise of each."""

from collections.abc import Callable
from functools import partial

from footpad.rules.core.world import WorldRules
from footpad.sim.actions import attempts, tricks
from footpad.sim.combat import alerts
from footpad.sim.events import Moved, Stance
from footpad.sim.moves import Move
from footpad.sim.state.placing import bits, face, in_the_way, move
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.verbs import handling
from footpad.space.cells import DIRECTIONS, Cell, Direction, Terrain
from footpad.space.features import Link

_DIRECTIONS: dict[str, Direction] = {direction: direction for direction in DIRECTIONS}


def plan_step(stage: Stage, order: Move) -> Callable[[], None]:
    """Stepping at a shut door opens it."""
    state, direction = stage.state, _DIRECTIONS[order.verb]
    step = stage.space.steps(state.player.at).get(direction)
    if step is None:
        raise Impossible("the way is blocked")
    if shut := step.doors & ~state.doors:
        workable = [index for index in bits(shut) if index in stage.space.doors_near(state.player.at)]
        if not workable:
            raise Impossible("a shut door is in the way")
        return lambda: handling.swing(stage, workable[0], True, direction)
    if step.to in state.standing and (other := in_the_way(stage, step.to)) and other.id != state.hostage:
        raise Impossible(f"{stage.name(other.id)} is in the way")
    return partial(_go, stage, direction, step)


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
    return frozenset((step.to,)) if step.to in archways and start not in archways else frozenset()


def must_steal(stage: Stage, at: Cell) -> bool:
    """Loot is there for the taking, unless the rules have an action for it and someone is by."""
    return any(action.aim == "loot" for action in stage.rules.actions) and bool(attempts.minder(stage, at))


def _go(stage: Stage, direction: Direction, step: Link) -> None:
    state, player = stage.state, stage.state.player
    burdened = state.dragging is not None or state.hostage is not None
    stance = "walk" if burdened and state.stance == "run" else state.stance
    if burdened or stance == "crouch":
        state.busy_until = state.tick + 1
    if player.facing != direction:
        face(stage, player, direction)
    _arrive(stage, step, stance)
    if stance == "run" and state.result == "playing":
        second = stage.space.steps(player.at).get(direction)
        if second and not second.doors & ~state.doors and not in_the_way(stage, second.to):
            stage.ran_through = player.at
            _arrive(stage, second, stance)


def _arrive(stage: Stage, step: Link, stance: Stance) -> None:
    state, start, to = stage.state, stage.state.player.at, step.to
    move(stage, state.player, to)
    if state.hostage is not None and (hostage := stage.body(state.hostage)).at != start:
        move(stage, hostage, start)
    if state.dragging is not None:
        body = stage.body(state.dragging)
        stage.events.append(Moved(state.tick, body.id, body.at, start))
        body.at = start
    if step.through or stage.level.entrances:
        stage.entered |= entrance_cells(stage, start, step)
    if to in stage.survey.loot_at and not must_steal(stage, to):
        tricks.take_loot(stage)
    if state.traces:
        handling.search_bodies(stage)
    if to in stage.level.exits and not stage.loot_left:
        stage.end("escaped")
    elif (stance == "run" or stage.survey.creaks) and (
        carries := loudness(stage.world, stance, stage.space.terrain(to))
    ):
        alerts.make_noise(stage, to, "steps", carries)
