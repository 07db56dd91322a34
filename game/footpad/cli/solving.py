"""Waiting for the solver: its progress on a terminal, and Ctrl-C."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from footpad.cli import common
from footpad.planning.plan import Route
from footpad.planning.solution import Solution, dice_caveat
from footpad.planning.solver import luck_caveat, solve
from footpad.planning.tactics.luck import Trials, needs_trials, rests_on_luck
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.text import how_many

_STOPPED = "The search was stopped. A safer route may exist."
_EFFORT_WHEN_STOPPED = 0.25


def until_stopped(game: Game, goal: Goal, effort: float) -> tuple[Solution, bool]:
    """The answer, or after Ctrl-C the best route so far; and whether it was stopped."""
    best: Route | None = None
    bound = Fraction(1)
    with _status() as show:

        def report() -> None:
            so_far = f"{float(best.chance):.1%} in {how_many(best.ticks, 'tick')}" if best else "nothing"
            show(f"Best so far: {so_far}, of at most {float(bound):.1%}. Ctrl-C keeps it.")

        def found(route: Route) -> None:
            nonlocal best
            best = route if route.beats(best) else best
            report()

        def bounded(chance: Fraction) -> None:
            nonlocal bound
            bound = chance
            report()

        try:
            return solve(game, goal=goal, effort=effort, found=found, bounded=bounded), False
        except KeyboardInterrupt:
            return _so_far(game, goal, best, bound), True


def _so_far(game: Game, goal: Goal, route: Route | None, bound: Fraction) -> Solution:
    """A route that rests on luck was chosen by too few plays to report, so it is played afresh."""
    dice = route is not None and rests_on_luck(game, route.ahead.game)
    if route and (route.bolts or (goal != "ghost" and needs_trials(game, route))):
        whole = route if route.bolts else Route.to(None, game, route.moves, "quiet")
        trials = Trials(game, whole, "escape" if route.bolts else "quiet", _EFFORT_WHEN_STOPPED)
        route, interval = trials.estimate()
        caveats = luck_caveat(trials.plays, interval), _STOPPED
        return Solution(route, False, caveats, estimate=True, bound=bound, goal=goal, interval=interval)
    return Solution(
        route, False, (*[dice_caveat(game)] * dice, _STOPPED), estimate=dice, bound=bound, goal=goal
    )


@contextmanager
def _status() -> Iterator[Callable[[str], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn("line"), TimeElapsedColumn(), "{task.description}"
    with Progress(*columns, console=common.console(stderr=True), transient=True) as line:
        task = line.add_task("Looking for a route. Ctrl-C stops.", total=None)
        yield lambda text: line.update(task, description=text)
