"""The bot that plays the planner's plans."""

from footpad.bots.bot import Bot
from footpad.bots.following import Follower, first_course, follower, new_course
from footpad.bots.styles import Cautious
from footpad.planning.plan import Plan
from footpad.planning.tactics.getaway import Getaway
from footpad.sim.game import Game
from footpad.sim.goals import GOALS, Goal, best_open
from footpad.sim.moves import Move
from footpad.space.cells import Cell

MOST_NEW_PLANS = 3
_TICKS_BETWEEN_PLANS = 6


class Solver(Cautious):
    """Follows the best plan for its goal. When the game leaves that plan's line, it plans again.

    With no plan it sneaks as the cautious bot does, or once it has been noticed makes a dash for it.
    """

    name = "solver"
    needs_route = True
    goal: Goal = "ghost"
    plan: Plan | None = None
    """What to follow in place of the route, under rules that remember."""

    def begin(self, game: Game) -> None:
        super().begin(game)
        course = first_course(game, self.goal, self.route, self.plan)
        self._follower: Follower | Getaway | None = follower(game, course, self.random)
        # With no route, the whole search has just failed, and a small one would fail too.
        self._plans_left, self._plans_at = MOST_NEW_PLANS if self.route else 0, game.ticks

    def move(self, game: Game) -> Move | None:
        if game.state.ghost and any(sentry.drawn for sentry in game.state.sentries):
            self._follower = None  # No plan can foresee a sentry that patrols by dice.
        elif planned := self._planned(game):
            return planned
        return super().move(game)

    def make_for(self, game: Game, goal: Cell) -> Move:
        return self.sneak(game, goal) if game.state.ghost else self.dash(game, goal)

    def _planned(self, game: Game) -> Move | None:
        if self._follower and (move := self._follower.move(game)):
            return move
        self._follower = None
        # A fight can go too many ways to plan for twice.
        brawling = game.state.fight is not None and self._plans_left < MOST_NEW_PLANS
        if self._then or brawling or not self._plans_left or game.ticks < self._plans_at:
            return None
        self._plans_left, self._plans_at = self._plans_left - 1, game.ticks + _TICKS_BETWEEN_PLANS
        course = new_course(game, GOALS[GOALS.index(best_open(game.state, self.goal)) :])
        self._follower = course and follower(game, course, self.random)
        return self._follower.move(game) if self._follower else None


def new_bot(
    kind: type[Bot], seed: int, route: tuple[Move, ...], plan: Plan | None, goal: Goal = "ghost"
) -> Bot:
    """`route` and `plan` are the planner's, for the goal."""
    bot = kind(seed, route)
    if isinstance(bot, Solver):
        bot.plan, bot.goal = plan, goal
    return bot
