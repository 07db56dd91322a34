"""The best ghost plan through a level, with its exact chance."""

from collections.abc import Callable

from footpad.errors import FootpadError
from footpad.planning.lone_solver import solve_alone
from footpad.planning.party.party_solver import solve_party
from footpad.planning.plan import Route
from footpad.planning.solution import Solution as Solution
from footpad.planning.solution import unable_to_plan as unable_to_plan
from footpad.sim.game import Game
from footpad.sim.goals import Goal


def solve(
    game: Game,
    *,
    goal: Goal = "ghost",
    effort: float = 1,
    quiet: bool = False,
    watch: Callable[[], None] = lambda: None,
    found: Callable[[Route], None] | None = None,
) -> Solution:
    """Search from the game's present moment. `effort` scales how long it looks before giving up.

    With `quiet`, the route must end before any sentry is disturbed by what has been done already.
    `watch` is called often, and may raise to stop the search. `found` is given routes as they
    turn up, each already played by the engine.
    """
    if not game.level.exits:
        raise FootpadError(f"{game.level.name}: the map has no exit. Put a > on it.")
    if goal != "ghost":
        from footpad.planning.tactics.takedowns import solve_with_takedowns

        return solve_with_takedowns(game, effort=effort, found=found)
    if reason := unable_to_plan(game):
        return Solution(None, False, (f"No route is planned while {reason}.",))
    return (solve_party if game.survey.sneaks_as_party else solve_alone)(game, effort, quiet, watch, found)
