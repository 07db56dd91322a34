"""One step of a plan with tricks: a walk, and then something that changes what the sentries will do."""

from typing import NamedTuple

from footpad.sim.events import Refused
from footpad.sim.foresight.preview import Preview, sketch
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.sim.moves import STANCES, Move


class Trick(NamedTuple):
    moves: list[Move]
    exposed: bool = False
    """It leaves something that a sentry may find, and that is not to be put right."""
    travels: bool = False
    """It has got past the trouble, so the next may be far off."""


def tried(game: Game, moves: list[Move], goal: Goal) -> Preview | None:
    """Their likeliest line, if they are all possible and can keep to the goal."""
    ahead = sketch(game, moves, goal, give_up=True)
    return ahead if ahead.chance and not any(type(event) is Refused for event in ahead.events) else None


def in_stance(game: Game, way: list[Move], stance: str) -> list[Move]:
    """The way, ending in this stance."""
    stances = [game.state.player.stance, *(move.verb for move in way if move.verb in STANCES)]
    return [*way, *[Move(stance)] * (stances[-1] != stance)]
