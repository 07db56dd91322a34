"""What a window asks of the planner. Each function is the work of a `Task`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from footpad.planning.plan import Route
from footpad.planning.routes import Danger, Planner, danger
from footpad.planning.solver import Solution, solve
from footpad.planning.telling.sentences import tell, tricks
from footpad.sim.events import Moved, Turned
from footpad.sim.game import Game
from footpad.sim.goals import GOALS, Goal, best_open
from footpad.sim.queries.line import Line
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell
from footpad.studies.background.lane import Check


@dataclass(frozen=True)
class Hint:
    solution: Solution
    wanted: Goal
    """The best goal that was still open. The solution's is a looser one if this has no plan."""
    sentences: tuple[str, ...] = ()
    tricks: tuple[tuple[Cell, str], ...] = ()
    line: Line | None = None

    @property
    def route(self) -> Route | None:
        return self.solution.route


def hint(level: Level, check: Check, report: Callable[[Hint], None], game: Game) -> Hint:
    """A plan for the best goal that has one. Each plan that turns up on the way is reported."""
    wanted, known = best_open(game.state), None

    def found(goal: Goal, route: Route) -> None:
        report(_told(game, Solution(route, False, goal=goal), wanted))

    for goal in GOALS[GOALS.index(wanted) :]:
        known = solve(game, goal=goal, watch=check, found=partial(found, goal), known=known)
        if known.route:
            break
    assert known
    return _told(game, known, wanted)


def route_to(level: Level, check: Check, report: object, game: Game, moment: int, cell: Cell) -> Route | None:
    """Questions with the same `moment` are about the same game, and share a search."""
    planners: dict[int, Planner] = level.survey.once(route_to, dict)
    if moment not in planners:
        planners.clear()
        planners[moment] = Planner(game)
    route = planners[moment].route_to(cell)
    return route and _slim(game, route)


def danger_map(level: Level, check: Check, report: object, game: Game, ticks: int) -> Danger:
    return danger(game, ticks)


def best_route(level: Level, check: Check, report: object, effort: float) -> Solution:
    """From the level's start."""
    solution = solve(game := Game(level), effort=effort, watch=check)
    return replace(solution, route=solution.route and _slim(game, solution.route))


def _told(game: Game, solution: Solution, wanted: Goal) -> Hint:
    if (route := solution.route) is None:
        return Hint(solution, wanted)
    words, marks = tuple(tell(game, route)), tuple(tricks(game, route))
    return Hint(replace(solution, route=_slim(game, route)), wanted, words, marks, Line(route.ahead.events))


def _slim(game: Game, route: Route) -> Route:
    """The sentries' steps are most of a route's bulk, and nothing draws them."""
    members = game.survey.members
    kept = (e for e in route.ahead.events if not isinstance(e, Moved | Turned) or e.who in members)
    return replace(route, ahead=replace(route.ahead, events=tuple(kept)))
