"""A good route first, and then safer ones, for as long as the work allows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from footpad.planning.barriers import Barrier, loot_missed, not_reached
from footpad.planning.movement.risk import NEVER
from footpad.planning.movement.search import Search
from footpad.planning.movement.steps import FAR
from footpad.planning.plan import Route
from footpad.planning.scouting.scout import Scout
from footpad.planning.scouting.timeline import Timeline
from footpad.planning.scouting.tour import Tour
from footpad.sim.moves import Move
from footpad.space.cells import Cell

# Work is counted in moves judged and sentries asked, so that every machine gives the same answer.
_PATIENCE = (1_000, 4_000)
"""For each try: the work spent on one leg before it accepts more risk."""
_WORK = 8_000
_WORK_PER_STEP = 40
_RUN_UP = 8
"""The ticks by which it stops short of trouble."""


class Scouted(NamedTuple):
    route: Route | None = None
    barriers: tuple[Barrier, ...] = ()
    """With no route: what stopped it."""
    stuck_at: Cell | None = None
    uses_dice: bool = False


def scout(
    search: Search,
    effort: float = 1,
    watch: Callable[[], None] = lambda: None,
    found: Callable[[Route], None] = lambda _: None,
) -> Scouted:
    """It borrows the search's graph and prices, but does not advance it."""
    game, timeline = search.game, Timeline(search.game, search.cache)
    tour = Tour(game, search.graph, timeline.missed_loot)
    if FAR in tour.lengths:
        return Scouted(None, (not_reached(*tour.goal(tour.lengths.index(FAR)), walled=False),))
    best, ceiling, budget = None, NEVER, effort * (_WORK + _WORK_PER_STEP * sum(tour.lengths))
    for patience in _PATIENCE:
        attempt = Scout(timeline, tour, search.prices, ceiling=ceiling)
        if (end := attempt.run(effort * patience, budget, watch)) is None:
            break
        route, ceiling = Route.to(None, game, attempt.moves(end), effort=effort), end.risk
        if route.chance and route.beats(best):
            found(best := route)
        if not ceiling:
            break
    if best:
        return Scouted(best, uses_dice=timeline.uses_dice)
    seen = [loot_missed(game, sentry, game.level.loot[n]) for n, sentry in timeline.loot_watchers.items()]
    barriers = not_reached(*tour.goal(attempt.leg), walled=False), *seen
    return Scouted(None, barriers, search.graph.cells[attempt.furthest.cell], timeline.uses_dice)


class Travelled(NamedTuple):
    moves: list[Move]
    arrived: bool
    """They end at the exit, or on loot that will be missed. Otherwise they stop short of trouble."""
    work: int


def travel(search: Search, ends: Sequence[Cell], watch: Callable[[], None], *, grabs: bool) -> Travelled:
    """As far as one can get with no roll. With `ends`, it heads for those in place of the exit."""
    timeline = Timeline(search.game, search.cache)
    tour = Tour(search.game, search.graph, timeline.missed_loot, ends)
    if FAR in tour.lengths:
        return Travelled([], False, 0)
    attempt = Scout(timeline, tour, search.prices, ceiling=1, grabs=grabs)
    end = attempt.run(_PATIENCE[0], _WORK + _WORK_PER_STEP * sum(tour.lengths), watch)
    work = timeline.work + timeline.horizon * len(search.game.state.sentries) // 8
    if end and not (ends and end.leg == len(tour.order)):
        return Travelled(attempt.moves(end), True, work)
    return Travelled(attempt.moves(end or attempt.furthest, _RUN_UP), False, work)
