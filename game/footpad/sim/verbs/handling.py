"""What hands can do under every ruleset: doors, lamps, stones and bodies."""

from footpad.sim.actions import aiming, belongings
from footpad.sim.combat import alerts, conditions
from footpad.sim.combat.conditions import within_arms_reach
from footpad.sim.events import Handled, Moved, Peeked, WorkedLamp
from footpad.sim.moves import Move
from footpad.sim.perception import clues
from footpad.sim.state.actor import Actor
from footpad.sim.state.placing import doorway_is_clear, face, work_door
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.verbs.plan import MovePlan, PlannedSound
from footpad.space.cells import OFFSETS, Cell, Direction, adjacent, neighbours, toward
from footpad.space.space import Space


def direction_of(actor: Actor, move: Move) -> Direction:
    """The direction that a move names; left out, the way the actor faces."""
    wanted = move.target or actor.facing
    for direction in OFFSETS:
        if direction == wanted:
            return direction
    raise Impossible(f"{move.verb} takes a direction, as in {move.verb}:ne")


def plan_door(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    """`open` or `shut`."""
    world, opening = stage.state.world, move.verb == "open"
    doors = doors_meant(stage, actor, move, ~world.doors if opening else world.doors)
    if not doors:
        raise Impossible(f"there is no {'shut' if opening else 'open'} door at hand")
    clear = [n for n in doors if (not world.locked >> n & 1 if opening else can_shut(stage, n))]
    if not clear:
        raise Impossible(
            "it is locked. Take its key, or force it" if opening else "someone is in the doorway"
        )
    return plan_swing(stage, actor, clear[0], opening, actor.facing)


def doors_meant(stage: Stage, actor: Actor, move: Move, among: int) -> list[int]:
    """Of those in a mask: the door with the move's number, the one in its direction, or all at hand."""
    doors = [index for index in stage.space.doors_near(actor.at) if among >> index & 1]
    if isinstance(move.target, int):
        return [index for index in doors if index + 1 == move.target]
    if move.target is not None:
        step = stage.space.steps(actor.at).get(direction_of(actor, move))
        return [index for index in doors if step and step.doors >> index & 1]
    return doors


def can_shut(stage: Stage, index: int) -> bool:
    return not stage.state.world.swinging >> index & 1 and doorway_is_clear(stage, index)


def door_loudness(stage: Stage, crouched: bool) -> int:
    return 0 if crouched else stage.rules.world.door_noise


def plan_swing(stage: Stage, actor: Actor, index: int, opening: bool, facing: Direction) -> MovePlan:
    loudness = door_loudness(stage, actor.stance == "crouch")

    def swing() -> None:
        face(stage, actor, facing)
        work_door(stage, actor.id, index, opening, ajar=True)
        if not opening:
            clues.forget(stage, "door", index)
        alerts.make_noise(stage, actor.at, "door", loudness)

    sound = PlannedSound(actor.at, "door", loudness, stage.state.world.doors ^ 1 << index)
    return MovePlan(swing, sounds=(sound,) if loudness else ())


def lamp_at_hand(stage: Stage, at: Cell) -> int | None:
    """The first burning lamp within reach."""
    burning = (each for each in enumerate(stage.space.lamps) if not stage.state.world.doused >> each[0] & 1)
    return next((index for index, lamp in burning if within_arms_reach(stage, at, lamp.at)), None)


def lamp_handles(space: Space, index: int) -> list[Cell]:
    """The cells from which a lamp may be within reach."""
    at = space.lamps[index].at
    return [cell for cell in (at, *neighbours(at)) if space.can_stand(cell)]


def plan_douse(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    state, index = stage.state, lamp_at_hand(stage, actor.at)
    if index is None:
        raise Impossible("there is no burning lamp at hand")

    def douse() -> None:
        state.world, state.traces = state.world._replace(doused=state.world.doused | 1 << index), True
        stage.events.append(WorkedLamp(state.tick, actor.id, index, False))

    return MovePlan(douse)


def plan_throw(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    cell, loudness = aiming.throw_at(stage, actor, move.target), stage.rules.world.stone_noise
    sound = PlannedSound(cell, "stone", loudness, stage.state.world.doors)
    return MovePlan(
        lambda: belongings.throw(stage, actor, cell, loudness), sounds=(sound,) if loudness else ()
    )


def plan_face(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    direction = direction_of(actor, move)
    return MovePlan(lambda: face(stage, actor, direction))


def plan_peek(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    """Look out from the next cell, or through a keyhole, without being there to be seen."""
    direction = direction_of(actor, move)
    step = stage.space.steps(actor.at).get(direction)
    if step is None:
        raise Impossible("there is nothing to see that way")

    def peek() -> None:
        face(stage, actor, direction)
        actor.task = actor.task._replace(peek=(step.to, step.doors))
        stage.events.append(Peeked(stage.state.tick, step.to))

    return MovePlan(peek)


def plan_drag(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    state = stage.state
    if actor.hands.burdened:
        raise Impossible("your hands are full")
    fallen = [s for s in state.sentries if s.down and not s.stashed and move.target in (None, s.id)]
    body = next((s for s in fallen if within_arms_reach(stage, actor.at, s.at)), None)
    if body is None:
        raise Impossible("there is no body at hand")
    if stage.creature(body).size in ("huge", "gargantuan"):
        raise Impossible(f"{stage.name(body.id)} is too big to drag")

    def drag() -> None:
        actor.hands = actor.hands._replace(dragging=body.id)
        stage.events.append(Handled(state.tick, body.id, "drag"))
        belongings.empty_pocket(stage, actor, body)

    return MovePlan(drag)


def plan_drop(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    number = _dragged(actor)

    def drop() -> None:
        actor.hands = actor.hands._replace(dragging=None)
        stage.events.append(Handled(stage.state.tick, number, "drop"))

    return MovePlan(drop)


def hiding_place(stage: Stage, at: Cell) -> Cell | None:
    """Foliage or low cover within reach, for a body to go behind."""
    places = [cell for cell in (at, *neighbours(at)) if stage.space.terrain(cell) in ("foliage", "low-cover")]
    return next((cell for cell in places if within_arms_reach(stage, at, cell)), None)


def plan_hide(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    """Put a dragged body where no sentry will find it."""
    state, number, at = stage.state, _dragged(actor), actor.at
    if (place := hiding_place(stage, at)) is None:
        raise Impossible("a body needs foliage or low cover to go behind")

    def hide() -> None:
        body = state.sentries[number - 1]
        stage.events += Moved(state.tick, number, body.at, at), Handled(state.tick, number, "hide")
        body.at, body.stashed, actor.hands = at, True, actor.hands._replace(dragging=None)
        if adjacent(at, place):
            face(stage, actor, toward(at, place))

    return MovePlan(hide)


def plan_let_go(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    if actor.hands.gripping is None and actor.hands.hostage is None:
        raise Impossible("you are not holding anyone")
    return MovePlan(lambda: conditions.let_go(stage, actor))


def plan_hold(stage: Stage, actor: Actor, move: Move) -> MovePlan:
    """Keep a grip until the next thing comes of it."""
    state = stage.state
    if actor.hands.gripping is None:
        raise Impossible("you have nobody in a grip")
    ends = stage.body(actor.hands.gripping).conditions["held"]
    until = min([ends, *(due.tick for due in state.agenda if due.actor == actor.id)])

    def hold() -> None:
        actor.task = actor.task._replace(until=until, lying_low=())

    return MovePlan(hold, max(1, until - state.tick))


def _dragged(actor: Actor) -> int:
    if actor.hands.dragging is None:
        raise Impossible("you are not dragging anyone")
    return actor.hands.dragging
