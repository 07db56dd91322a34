"""A plan's chance where it rests on the dice of a search or a fight, which have too many branches."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from footpad.intervals import rate
from footpad.planning.plan import Route
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.goals import Goal, is_met
from footpad.sim.moves import Move

_SEED_GAP = 1_000_003
_WORK = 250_000
"""For one estimate, counted in sentries' turns."""
_FEWEST, _MOST = 12, 400
_TO_CHOOSE = 6


def rests_on_luck(game: Game, after: Game) -> bool:
    """Whether seeded dice were drawn between two moments of a line."""
    drawn = [each.state.drawn + sum(sentry.drawn for sentry in each.state.sentries) for each in (game, after)]
    return drawn[0] != drawn[1]


def rough_chance(game: Game, route: Route, goal: Goal) -> Fraction:
    """From a few seeds, for choosing between plans."""
    return _mean(game, route, goal, range(1, 1 + min(4 * _TO_CHOOSE, _plays(game, route) // 3)))


def estimated(game: Game, route: Route, goal: Goal) -> tuple[Route, tuple[float, float], int]:
    """The route with its chance, the 95% interval, and the number of plays. None was used in choosing it."""
    plays = _plays(game, route)
    chance = _mean(game, route, goal, range(100, 100 + plays))
    interval = rate(float(chance) * plays, plays)
    assert interval and interval.low is not None and interval.high is not None
    return replace(route, chance=chance), (interval.low, interval.high), plays


def _plays(game: Game, route: Route) -> int:
    return min(max(_WORK // (max(1, route.ticks) * (len(game.state.sentries) + 8)), _FEWEST), _MOST)


def _mean(game: Game, route: Route, goal: Goal, numbers: Sequence[int]) -> Fraction:
    games = [Game.of(game.level, game.seed + number * _SEED_GAP, game.state.copy()) for number in numbers]
    if goal == "escape":
        return Fraction(sum(_wins(each, route.moves) for each in games), len(games))
    # The sneak's own rolls need no sampling. One line of them stands for the rest, as it does with this seed.
    own = _line_chance(game, route.moves, goal)
    mean = sum((_line_chance(each, route.moves, goal) for each in games), Fraction(0)) / len(games)
    return min(Fraction(1), mean * route.chance / own if own else mean)


def _line_chance(game: Game, moves: Sequence[Move], goal: Goal) -> Fraction:
    ahead = sketch(game, moves, goal, give_up=True)
    return ahead.chance * is_met(goal, ahead.game.state)


def _wins(game: Game, moves: Sequence[Move]) -> bool:
    for move in moves:
        game.play(move)
    return game.result == "escaped"
