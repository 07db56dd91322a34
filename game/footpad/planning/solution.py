"""What the solver answers."""

from dataclasses import dataclass
from fractions import Fraction

from footpad.planning.barriers import Barrier
from footpad.planning.plan import Route
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.sim.state.actor import EMPTY_HANDS


@dataclass(frozen=True, slots=True)
class Solution:
    route: Route | None
    exact: bool
    """No plan does better. Otherwise `caveats` says why that is not known."""
    caveats: tuple[str, ...] = ()
    barriers: tuple[Barrier, ...] = ()
    """With no route: what bars the way."""
    estimate: bool = False
    """Sentries use dice, so the chance holds only for where they go with one seed."""
    bound: Fraction = Fraction(1)
    goal: Goal = "ghost"
    interval: tuple[float, float] | None = None
    """If the chance was estimated from plays with many seeds: its 95% interval."""

    @property
    def chance(self) -> Fraction:
        return self.route.chance if self.route else Fraction(0)

    @property
    def at_most(self) -> Fraction:
        """No plan does better than this."""
        return self.chance if self.exact else self.bound


def unable_to_plan(game: Game) -> str | None:
    """Why no route can be planned from here, if none can."""
    if game.result != "playing":
        return "the game is over"
    return "your hands are full" if game.state.player.hands != EMPTY_HANDS else None


def dice_caveat(game: Game) -> str:
    return f"Some sentries use dice. This is an estimate, for where they go with seed {game.seed}."


TOO_MANY_WAYS = "The dice can fall too many ways to follow them all. This plan's chance is at least this."
TWO_WAYS = "The party was planned as a column, and one at a time. Another plan may be safer"
NO_GHOST = "This is no ghost run already. The chance is that of going unnoticed from here on."
