"""What a window asks of the planner. Each function is the work of a `Task`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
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
from footpad.studies.background.beeline import Beeline, beeline
from footpad.studies.background.lane import Check

_EFFORTS = 0.05, 1
"""A quick pass first, so that a long hunt for a ghost plan does not keep a quiet one waiting."""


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
    """A plan for the best goal that has one. Each better plan that turns up on the way is reported."""
    wanted, best = best_open(game.state), None

    def offer(solution: Solution) -> None:
        nonlocal best
        if best is None or _worth(solution) >= _worth(best.solution):
            report(best := _told(game, solution, wanted))

    def found(goal: Goal, route: Route) -> None:
        offer(Solution(route, False, goal=goal))

    for effort in _EFFORTS:
        known = None
        for goal in GOALS[GOALS.index(wanted) :]:
            known = solve(
                game, goal=goal, effort=effort, watch=check, found=partial(found, goal), known=known
            )
            if known.route:
                break
        assert known
        if known.exact and known.goal == wanted:
            break
        if known.route:
            offer(known)
    assert known
    # The last answer has the caveats, and a checked chance, so it wins unless its goal is worse.
    return best if best and _worth(best.solution)[0] > _worth(known)[0] else _told(game, known, wanted)


def _worth(solution: Solution) -> tuple[int, Fraction]:
    return -GOALS.index(solution.goal) if solution.route else -len(GOALS), solution.chance


def route_to(level: Level, check: Check, report: object, game: Game, moment: int, cell: Cell) -> Route | None:
    """Questions with the same `moment` are about the same game, and share a search."""
    planners: dict[int, Planner] = level.survey.once(route_to, dict)
    if moment not in planners:
        planners.clear()
        planners[moment] = Planner(game)
    route = planners[moment].route_to(cell)
    return route and _slim(game, route)


def ways_to(
    level: Level, check: Check, report: Callable[[Beeline], None], game: Game, moment: int, cell: Cell
) -> tuple[Beeline | None, Route | None]:
    """The beeline, which is reported at once, and the planner's route unless the beeline is safe."""
    if (line := beeline(game, cell)) is None:
        return None, None
    report(line := replace(line, route=_slim(game, line.route)))
    check()
    return line, route_to(level, check, report, game, moment, cell) if line.route.chance < 1 else None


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
