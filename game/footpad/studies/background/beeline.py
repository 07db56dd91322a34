"""The way that a click walks: the shortest, at the player's own pace, with no waiting and no planning."""

from collections.abc import Sequence
from dataclasses import dataclass

from footpad.planning.plan import Route
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.space.cells import Cell, toward


@dataclass(frozen=True)
class Beeline:
    cells: tuple[Cell, ...]
    route: Route
    """Walking it now. Its chance is 0 if that is sure to be noticed, or cannot get there."""
    locked: bool = False
    """It ends at a locked door."""


def way_to(game: Game, goal: Cell) -> tuple[Cell, ...]:
    """From the player's cell, round sentries and locked doors where it can. Empty if there is none."""
    state, at = game.state, game.state.player.at
    locks = {lock.at for door, lock in game.survey.locks.items() if state.world.locked >> door & 1}
    sentries = {sentry.at for sentry in state.sentries if not sentry.down}
    paths = (game.space.path(at, goal, avoid) for avoid in (locks | sentries, locks, set[Cell]()))
    return next((tuple(path.cells) for path in paths if path), ())


def onward(game: Game, cells: Sequence[Cell]) -> list[Move]:
    """The moves of the next step along these cells. There are none at the end, or off the way."""
    at = game.state.player.at
    if game.result != "playing" or at not in cells[:-1]:
        return []
    ahead = tuple(cells[cells.index(at) + 1 :])
    step = Move(toward(at, ahead[0]))
    trodden = () if game.refusal(step) else game.plan(step).cells
    # A run is two cells, which would overshoot a corner or the end.
    return [step] if trodden == ahead[: len(trodden)] else [Move("walk"), step, Move("run")]


def beeline(game: Game, goal: Cell) -> Beeline | None:
    cells, moves, ahead, locked = way_to(game, goal), list[Move](), game, False
    # Whether a door needs opening depends on the sentries, so each step is chosen as it comes.
    for _ in range(2 * len(cells)):
        more = onward(ahead, cells)
        if not more or ahead.refusal(more[0]):
            break
        if locked := len(more) == 1 and ahead.refusal(Move("force", more[0].verb)) is None:
            break
        moves, ahead = moves + more, sketch(ahead, more).game
    return Beeline(cells, Route.to(goal, game, moves), locked) if len(cells) > 1 else None
