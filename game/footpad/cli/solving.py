"""Waiting for the solver: its progress on a terminal, and Ctrl-C."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from footpad.cli import common
from footpad.planning.plan import Route
from footpad.planning.solution import Solution
from footpad.planning.solver import answer_so_far, solve
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.text import how_many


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
            return answer_so_far(game, goal, best, bound), True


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
