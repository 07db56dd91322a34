"""A plan's chance where it rests on the dice of a search or a fight, which have too many branches."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import NamedTuple

from footpad.intervals import rate
from footpad.planning.plan import Route
from footpad.planning.tactics.getaway import Getaway
from footpad.rules.core.resolver import UNNOTICED
from footpad.sim.events import Acted, Checked
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.goals import Goal, is_met, still_open
from footpad.sim.moves import Move

_STRIDE = 16
"""Moves played between copies of a game."""
_SEED_GAP = 1_000_003
_WORK = 150_000
"""For one estimate, counted in sentries' turns."""
_FEWEST, _MOST = 16, 400
_FEWEST_OF_ALL = 4
"""However little the effort."""
_MOST_TO_CHOOSE = 24
_MISHAPS, _MOST_FOR_MISHAPS = 100, 1_000
"""The plays with a failed roll that are wanted, and the most that are made in all to get them."""


def rests_on_luck(game: Game, after: Game) -> bool:
    """Whether seeded dice were drawn between two moments of a line."""
    return game.state.all_drawn != after.state.all_drawn


def needs_trials(game: Game, route: Route) -> bool:
    """Whether its chance must be estimated over seeds. Sentries that always use dice keep to this one."""
    steady = all(sentry.brain.follows_route for sentry in game.state.sentries)
    return steady and rests_on_luck(game, route.ahead.game)


class Trials:
    """Plays of a plan with other seeds. They start where the seed first matters."""

    def __init__(self, game: Game, route: Route, goal: Goal, effort: float) -> None:
        self._route, self._goal = route, goal
        # A getaway goes on whatever its rolls, so it cannot take the likeliest line for granted.
        game, self._moves = _before_the_dice(game, route.moves, None if goal == "escape" else goal)
        self._start = game
        turns = max(1, route.ahead.game.ticks - game.ticks) * (len(game.state.sentries) + 8)
        self.plays = max(int(effort * min(max(_WORK // turns, _FEWEST), _MOST)), _FEWEST_OF_ALL)

    def rough_chance(self) -> Fraction:
        """From a few seeds, for choosing between plans."""
        return self._mean(range(1, 1 + min(_MOST_TO_CHOOSE, self.plays // 4)))

    def estimate(self) -> tuple[Route, tuple[float, float]]:
        """The route with its chance, and the 95% interval. None of the seeds was used in choosing it."""
        chance = self._mean(range(100, 100 + self.plays))
        return replace(self._route, chance=chance), _interval(chance, self.plays)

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


def _before_the_dice(game: Game, moves: Sequence[Move], goal: Goal | None) -> tuple[Game, Sequence[Move]]:
    """The game up to the first move that needs the seed, and the moves left. With a goal, rolls go well."""
    for stride in (_STRIDE, 1):
        while moves:
            if goal:
                ahead = sketch(game, moves[:stride], goal).game
            else:
                ahead = game.copy()
                for move in moves[:stride]:
                    ahead.play(move)
            if rests_on_luck(game, ahead):
                break
            game, moves = ahead, moves[stride:]
    return game, moves


class Reprieves(NamedTuple):
    """Of the plays in which a roll failed, the share in which the same moves still made a quiet win."""

    share: Fraction
    interval: tuple[float, float]
    plays: int


def reprieves(game: Game, route: Route, effort: float) -> Reprieves | None:
    """None if no such play turned up. Under most rules a failed roll raises the alarm."""
    risky = [check.tick for check in route.checks if check.chance < 1]
    if not risky or route.plan:
        return None
    start, moves = _before_the_dice(game, route.moves, None)
    endings, turns = list[bool](), 0
    for number in range(int(effort * _MOST_FOR_MISHAPS)):
        twin = Game.of(start.level, start.seed + (1_000 + number) * _SEED_GAP, start.state.copy())
        if _has_mishap(twin, moves, max(risky)):
            endings.append(is_met("quiet", twin.state))
        turns += (twin.ticks - start.ticks) * (len(game.state.sentries) + 8)
        if turns > effort * _WORK / 2 or len(endings) >= (_MISHAPS if any(endings) else _MISHAPS // 4):
            break
    share = Fraction(sum(endings), len(endings) or 1)
    return Reprieves(share, _interval(share, len(endings)), len(endings)) if share else None


def _has_mishap(game: Game, moves: Sequence[Move], last_roll: int) -> bool:
    """Play to the end, unless every roll has gone well."""
    failed = False
    for move in moves:
        if not still_open("quiet", game.state) or (game.ticks > last_roll and not failed):
            break
        for event in game.play(move):
            if isinstance(event, Checked | Acted) and game.body(event.who).is_member:
                failed |= event.outcome != UNNOTICED if isinstance(event, Checked) else not event.good
    return failed or not still_open("quiet", game.state)


def _interval(share: Fraction, plays: int) -> tuple[float, float]:
    found = rate(float(share) * plays, plays)
    assert found and found.low is not None and found.high is not None
    return found.low, found.high
