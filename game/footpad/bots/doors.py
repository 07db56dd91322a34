"""Manners at doors, which the careful bots share."""

from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.members import followers

DOOR_TICKS = 5
"""To open a door, go through and shut it."""


def door_to_shut(game: Game, onward: Move) -> Move | None:
    """Shut a door that the party opened, before leaving it or waiting, unless others are to come through."""
    state, at = game.state, game.state.player.at
    if not state.world.ajar or (game.survey.sneaks_as_party and followers(game)):
        return None
    step = next((step for way, step in game.space.steps(at).items() if way == onward.verb), None)
    for index in game.space.doors_near(at):
        leaving = not step or not (step.doors >> index & 1 or index in game.space.doors_near(step.to))
        if state.world.ajar >> index & 1 and leaving and game.refusal(Move("shut", index + 1)) is None:
            return Move("shut", index + 1)
    return None
