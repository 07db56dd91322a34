"""A plan's chance where it rests on the dice of a search or a fight, which have too many branches."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from footpad.intervals import rate
from footpad.planning.plan import Route
from footpad.planning.tactics.getaway import Getaway, draws
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.goals import Goal, is_met
from footpad.sim.moves import Move

_SEED_GAP = 1_000_003
_WORK = 150_000
"""For one estimate, counted in sentries' turns."""
_FEWEST, _MOST = 16, 400
_FEWEST_OF_ALL = 4
"""However little the effort."""
_MOST_TO_CHOOSE = 24


def rests_on_luck(game: Game, after: Game) -> bool:
    """Whether seeded dice were drawn between two moments of a line."""
    return draws(game) != draws(after)


class Trials:
    """Plays of a plan with other seeds. They start where the seed first matters."""

    def __init__(self, game: Game, route: Route, goal: Goal, effort: float) -> None:
        self._route, self._goal, done = route, goal, 0
        for move in route.moves:
            ahead = sketch(game, [move], goal)
            # A getaway goes on whatever its rolls, so it cannot take the likeliest line for granted.
            if rests_on_luck(game, ahead.game) or (goal == "escape" and not _rolls_nothing(game, move)):
                break
            game, done = ahead.game, done + 1
        self._start, self._moves = game, route.moves[done:]
        turns = max(1, route.ahead.game.ticks - game.ticks) * (len(game.state.sentries) + 8)
        self.plays = max(int(effort * min(max(_WORK // turns, _FEWEST), _MOST)), _FEWEST_OF_ALL)

    def rough_chance(self) -> Fraction:
        """From a few seeds, for choosing between plans."""
        return self._mean(range(1, 1 + min(_MOST_TO_CHOOSE, self.plays // 4)))

    def estimate(self) -> tuple[Route, tuple[float, float]]:
        """The route with its chance, and the 95% interval. None of the seeds was used in choosing it."""
        chance = self._mean(range(100, 100 + self.plays))
        interval = rate(float(chance) * self.plays, self.plays)
        assert interval and interval.low is not None and interval.high is not None
        return replace(self._route, chance=chance), (interval.low, interval.high)

    def _mean(self, numbers: Sequence[int]) -> Fraction:
        start = self._start
        games = [Game.of(start.level, start.seed + n * _SEED_GAP, start.state.copy()) for n in numbers]
        if self._goal == "escape":
            return Fraction(sum(map(self._wins, games)), len(games))
        # The sneak's own rolls need no sampling: one line of them stands for the rest, as with its own seed.
        mean, own = sum(map(self._line_chance, games), Fraction(0)) / len(games), self._line_chance(start)
        return min(Fraction(1), mean * self._route.chance / own) if own else Fraction(0)

    def _line_chance(self, game: Game) -> Fraction:
        ahead = sketch(game, self._moves, self._goal, give_up=True)
        return ahead.chance * is_met(self._goal, ahead.game.state)

    def _wins(self, game: Game) -> bool:
        Getaway(game, self._moves, self._route.plan, Random(game.seed)).play(game)
        return game.result == "escaped"


def _rolls_nothing(game: Game, move: Move) -> bool:
    twin = game.copy()
    twin.play(move)
    return not rests_on_luck(game, twin)
