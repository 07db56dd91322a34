"""What the player can do with their hands under every ruleset: doors, lamps, stones and bodies.

Each `plan_` function raises Impossible, or returns what carries the move out.
"""

from collections.abc import Callable

from footpad.sim.actions import attempts, tricks
from footpad.sim.combat import alerts, conditions
from footpad.sim.events import Handled, Moved, Peeked, WorkedLamp
from footpad.sim.moves import Move
from footpad.sim.perception import clues
from footpad.sim.state.placing import doorway_is_clear, face, work_door
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.state.state import PLAYER
from footpad.space.cells import OFFSETS, Cell, Direction, adjacent, toward

Plan = Callable[[], None]


def direction_of(stage: Stage, move: Move) -> Direction:
    """The direction that a move names; left out, the way the player faces."""
    wanted = move.target or stage.state.player.facing
    for direction in OFFSETS:
        if direction == wanted:
            return direction
    raise Impossible(f"{move.verb} takes a direction, as in {move.verb}:ne")


def plan_door(stage: Stage, move: Move) -> Plan:
    """`open` or `shut`: the door with this number, the one in this direction, or the first at hand."""
    state, opening, at = stage.state, move.verb == "open", stage.state.player.at
    doors = [index for index in stage.space.doors_near(at) if bool(state.doors >> index & 1) != opening]
    if isinstance(move.target, int):
        doors = [index for index in doors if index + 1 == move.target]
    elif move.target is not None:
        step = stage.space.steps(at).get(direction_of(stage, move))
        doors = [index for index in doors if step and step.doors >> index & 1]
    if not doors:
        raise Impossible(f"there is no {'shut' if opening else 'open'} door at hand")
    clear = [n for n in doors if opening or (doorway_is_clear(stage, n) and not state.swinging >> n & 1)]
    if not clear:
        raise Impossible("someone is in the doorway")
    return lambda: swing(stage, clear[0], opening, None)


def swing(stage: Stage, index: int, opened: bool, facing: Direction | None) -> None:
    state = stage.state
    face(stage, state.player, facing or state.player.facing)
    work_door(stage, PLAYER, index, opened)
    if not opened:
        clues.forget(stage, "door", index)
    elif not stage.space.doors[index].starts_open:
        state.ajar |= 1 << index
        state.traces = True
    if state.stance != "crouch":
        alerts.make_noise(stage, state.player.at, "door", stage.world.door_noise)


def plan_douse(stage: Stage, move: Move) -> Plan:
    state = stage.state
    for index, lamp in enumerate(stage.space.lamps):
        if not state.doused >> index & 1 and clues.within_arms_reach(stage, state.player.at, lamp.at):
            return lambda: _douse(stage, index)
    raise Impossible("there is no burning lamp at hand")


def _douse(stage: Stage, index: int) -> None:
    stage.state.doused |= 1 << index
    stage.state.traces = True
    stage.events.append(WorkedLamp(stage.state.tick, PLAYER, index, False))


def plan_throw(stage: Stage, move: Move) -> Plan:
    cell = attempts.throw_at(stage, move.target)
    return lambda: tricks.throw(stage, cell)


def plan_face(stage: Stage, move: Move) -> Plan:
    direction = direction_of(stage, move)
    return lambda: face(stage, stage.state.player, direction)


def plan_peek(stage: Stage, move: Move) -> Plan:
    """Look out from the next cell, or through a keyhole, without being there to be seen."""
    state, direction = stage.state, direction_of(stage, move)
    step = stage.space.steps(state.player.at).get(direction)
    if step is None:
        raise Impossible("there is nothing to see that way")

    def peek() -> None:
        face(stage, state.player, direction)
        state.peek = step.to, step.doors
        stage.events.append(Peeked(state.tick, step.to))

    return peek


def plan_drag(stage: Stage, move: Move) -> Plan:
    state = stage.state
    if state.dragging is not None or state.hostage is not None:
        raise Impossible("your hands are full")
    fallen = [s for s in state.sentries if s.down and not s.stashed and move.target in (None, s.id)]
    body = next((s for s in fallen if clues.within_arms_reach(stage, state.player.at, s.at)), None)
    if body is None:
        raise Impossible("there is no body at hand")
    if stage.creature(body).size in ("huge", "gargantuan"):
        raise Impossible(f"{stage.name(body.id)} is too big to drag")

    def drag() -> None:
        state.dragging = body.id
        stage.events.append(Handled(state.tick, body.id, "drag"))
        tricks.empty_pocket(stage, body)

    return drag


def plan_drop(stage: Stage, move: Move) -> Plan:
    state, number = stage.state, stage.state.dragging
    if number is None:
        raise Impossible("you are not dragging anyone")

    def drop() -> None:
        state.dragging = None
        stage.events.append(Handled(state.tick, number, "drop"))

    return drop


def plan_hide(stage: Stage, move: Move) -> Plan:
    """Put a dragged body where no sentry will find it."""
    state, number, (x, y) = stage.state, stage.state.dragging, stage.state.player.at
    if number is None:
        raise Impossible("you are not dragging anyone")
    around: list[Cell] = [(x, y), *((x + dx, y + dy) for dx, dy in OFFSETS.values())]
    places = [cell for cell in around if stage.space.terrain(cell) in ("foliage", "low-cover")]
    place = next((cell for cell in places if clues.within_arms_reach(stage, (x, y), cell)), None)
    if place is None:
        raise Impossible("a body needs foliage or low cover to go behind")

    def hide() -> None:
        body = state.sentries[number - 1]
        stage.events += Moved(state.tick, number, body.at, (x, y)), Handled(state.tick, number, "hide")
        body.at, body.stashed, state.dragging = (x, y), True, None
        if adjacent((x, y), place):
            face(stage, state.player, toward((x, y), place))

    return hide


def plan_let_go(stage: Stage, move: Move) -> Plan:
    if stage.state.gripping is None and stage.state.hostage is None:
        raise Impossible("you are not holding anyone")
    return lambda: conditions.let_go(stage)


def plan_hold(stage: Stage, move: Move) -> Plan:
    """Keep a grip until the next thing comes of it."""
    state = stage.state
    if state.gripping is None:
        raise Impossible("you have nobody in a grip")
    ends = stage.body(state.gripping).conditions["held"]

    def hold() -> None:
        state.busy_until = min([ends, *(due.tick for due in state.agenda if due.actor == PLAYER)])
        state.lying_low = ()

    return hold


def search_bodies(stage: Stage) -> None:
    """Stepping over a body empties its pocket."""
    for sentry in stage.state.sentries:
        if sentry.pocket and sentry.down and sentry.at == stage.state.player.at:
            tricks.empty_pocket(stage, sentry)
