"""Forcing a lock, one loud tick at a time."""

from footpad.sim.combat import alerts
from footpad.sim.events import Forced
from footpad.sim.moves import Move
from footpad.sim.state.actor import Actor
from footpad.sim.state.placing import face
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.verbs.handling import doors_meant
from footpad.sim.verbs.plan import MovePlan, PlannedSound
from footpad.space.cells import Direction


def plan_force(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    world = stage.state.world
    if not (doors := doors_meant(stage, actor, move, world.locked & ~world.doors)):
        raise Impossible("there is no locked door at hand")
    return plan_strain(stage, actor, doors[0], actor.facing)


def ticks_to_force(stage: Stage, door: int) -> int:
    """Those still to do. Work that is broken off is not lost."""
    return stage.survey.locks[door].ticks - stage.state.world.strained.count(door)


def plan_strain(stage: Stage, actor: Actor, door: int, facing: Direction) -> MovePlan:
    state, loudness = stage.state, stage.survey.locks[door].noise

    def work() -> None:
        face(stage, actor, facing)
        strain(stage, door)
        left = ticks_to_force(stage, door) if state.world.locked >> door & 1 else 0
        stage.events.append(Forced(state.tick, actor.id, door, left))
        alerts.make_noise(stage, actor.at, "lock", loudness)

    sound = PlannedSound(actor.at, "lock", loudness, state.world.doors)
    return MovePlan(work, sounds=(sound,) if loudness else ())


def strain(stage: Stage, door: int) -> None:
    """The last tick breaks the lock, and leaves the door shut."""
    state, world = stage.state, stage.state.world
    if ticks_to_force(stage, door) > 1:
        state.world = world._replace(strained=(*world.strained, door))
    else:
        rest = tuple(each for each in world.strained if each != door)
        state.world = world._replace(strained=rest, locked=world.locked & ~(1 << door))
