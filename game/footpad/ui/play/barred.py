"""What the player is told at a corner, a door or an exit that will not let them through."""

from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.verbs.handling import doors_meant
from footpad.space.cells import DIRECTIONS, OFFSETS, Direction, turn
from footpad.ui.kit.keys import Keys
from footpad.ui.panels.locks import ways_through

_ON_SCREEN = {"n": "up", "e": "right", "s": "down", "w": "left"}


def why_not_across(game: Game, direction: Direction) -> str:
    """Empty unless this is a diagonal that would cut a corner, and two straight steps lead round it."""
    steps = game.space.steps(game.state.player.at)
    if direction in steps or not all(OFFSETS[direction]) or game.result != "playing":
        return ""
    for side in (-1, 1):
        first, second = turn(direction, side), turn(direction, -side)
        if first in steps and second in game.space.steps(steps[first].to):
            return f"You cannot cut a corner. Step round it: {_ON_SCREEN[first]}, then {_ON_SCREEN[second]}"
    return ""


def why_locked(game: Game, step: Move, keys: Keys) -> str:
    """Empty unless the move is a step at a locked door."""
    world = game.state.world
    if step.verb not in DIRECTIONS or game.refusal(step):
        return ""
    doors = doors_meant(game, game.state.player, Move("force", step.verb), world.locked & ~world.doors)
    if not doors:
        return ""
    key, cost = ways_through(game, doors[0])
    return f"It is locked. {key} {keys.label('force-lock')} forces it: {cost}."


def why_not_out(game: Game, keys: Keys) -> str:
    """Empty unless the player stands on an exit that does not end the run."""
    at = game.state.player.at
    if at not in game.level.exits or game.result != "playing":
        return ""
    if at not in game.exits:
        return "The alarm has shut this exit. Find another"
    if not game.loot_left:
        return ""
    if game.refusal("leave") is None:
        return f"The others can fetch the loot: {keys.label('leave')} leaves now"
    return "You cannot leave until you have the loot"
