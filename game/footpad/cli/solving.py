"""Waiting for the solver: its progress on a terminal, and Ctrl-C."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from footpad.cli import common
from footpad.planning.plan import Route
from footpad.planning.solution import Solution, dice_caveat
from footpad.sim.game import Game
from footpad.sim.goals import Goal

_STOPPED = "The search was stopped. A safer route may exist."


def until_stopped(
    game: Game, goal: Goal, solve: Callable[[Callable[[Route], None]], Solution]
) -> tuple[Solution, bool]:
    """The answer, or after Ctrl-C the best route so far; and whether it was stopped."""
    best: Route | None = None
    with _status() as show:

        def found(route: Route) -> None:
            nonlocal best
            if route.beats(best):
                best = route
                show(f"Best so far: {float(route.chance):.1%} in {route.ticks} ticks. Ctrl-C keeps it.")

        try:
            return solve(found), False
        except KeyboardInterrupt:
            dice = best is not None and _sentries_roll(game, best)
            return Solution(
                best, False, (*[dice_caveat(game)] * dice, _STOPPED), estimate=dice, goal=goal
            ), True


def _sentries_roll(game: Game, route: Route) -> bool:
    pairs = zip(game.state.sentries, route.ahead.game.state.sentries, strict=True)
    return any(before.drawn != after.drawn for before, after in pairs)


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
