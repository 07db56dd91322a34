"""The moves that get a party into line, and ready to go."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from footpad.planning.memory.policy import memory_actions
from footpad.sim.events import Event, Moved, WorkedDoor
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.members import followers
from footpad.sim.verbs.table import action_word
from footpad.space.cells import Cell, toward

_WAIT = Move("wait")


def is_in_line(game: Game) -> bool:
    state = game.state
    column = [state.player, *followers(game)]
    return all(each.task.until <= state.tick and each.able for each in column) and all(
        any(step.to == ahead.at for step in game.space.steps(behind.at).values())
        for ahead, behind in pairwise(column)
    )


def line_up(game: Game, most_ticks: int, goals: Collection[Cell]) -> tuple[list[Move], Game] | None:
    """Wait for the followers to fall in. None if they do not, or are noticed on the way.

    With some on either side of the leader they never would, so it draws them out towards the nearest goal.
    """
    moves: list[Move] = []
    while not is_in_line(game):
        ahead = sketch(game, [move := _WAIT])
        if _is_stuck(game, ahead.events):
            if (step := _step_towards(game, goals)) is None:
                return None
            ahead = sketch(game, [move := step])
        if len(moves) >= most_ticks or not ahead.chance or ahead.game.result != "playing":
            return None
        game, moves = ahead.game, [*moves, move]
    return moves, game


def _is_stuck(game: Game, events: Iterable[Event]) -> bool:
    """Whether a tick of waiting, with these events, left followers who could move where they were."""
    column = followers(game)
    acted = {event.who for event in events if isinstance(event, Moved | WorkedDoor)}
    return all(each.id not in acted and each.able and each.task.until <= game.ticks for each in column)


def _step_towards(game: Game, goals: Collection[Cell]) -> Move | None:
    at = game.state.player.at
    paths = (path for goal in sorted(goals) if goal != at and (path := game.space.path(at, goal)))
    nearest = min(paths, key=lambda path: path.length, default=None)
    return Move(toward(at, nearest.cells[1])) if nearest else None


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
