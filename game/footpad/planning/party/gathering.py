"""The moves that get a party into line, and ready to go."""

from collections.abc import Iterator
from itertools import pairwise

from footpad.planning.memory.policy import memory_actions
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.members import followers
from footpad.sim.verbs.table import action_word

_WAIT = Move("wait")


def is_in_line(game: Game) -> bool:
    state = game.state
    column = [state.player, *followers(game)]
    return all(each.task.until <= state.tick and each.able for each in column) and all(
        any(step.to == ahead.at for step in game.space.steps(behind.at).values())
        for ahead, behind in pairwise(column)
    )


def line_up(game: Game, most_ticks: int) -> tuple[list[Move], Game] | None:
    """Wait for the followers to fall in. None if they do not, or are noticed on the way."""
    moves: list[Move] = []
    while not is_in_line(game):
        ahead = sketch(game, [_WAIT])
        if len(moves) >= most_ticks or not ahead.chance or ahead.game.result != "playing":
            return None
        game, moves = ahead.game, [*moves, _WAIT]
    return moves, game


def preparations(game: Game) -> Iterator[list[Move]]:
    """For each action such as hiding, the moves by which every member uses it. The leader does so last."""
    for action in map(action_word, memory_actions(game)):
        moves, ahead = list[Move](), game
        for number in [*(ally.id for ally in game.state.allies if ally.able), game.state.player.id]:
            ahead = sketch(ahead, taking := control(ahead, number)).game
            acting = [Move(action)] * (ahead.refusal(action) is None)
            moves, ahead = [*moves, *taking, *acting], sketch(ahead, acting).game
        yield moves


def control(game: Game, number: int) -> list[Move]:
    """The move that takes control of a member, if one is needed."""
    return [Move("control", game.survey.members.index(number) + 1)] * (number != game.state.player.id)
