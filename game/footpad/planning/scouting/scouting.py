"""A good route first, and then safer ones, for as long as the work allows."""

from collections.abc import Callable
from typing import NamedTuple

from footpad.planning.barriers import Barrier, loot_missed, not_reached
from footpad.planning.movement.risk import NEVER
from footpad.planning.movement.search import Search
from footpad.planning.plan import Route
from footpad.planning.scouting.hopeless import hopeless
from footpad.planning.scouting.scout import Scout
from footpad.planning.scouting.timeline import Timeline
from footpad.planning.scouting.tour import FAR, Tour

# Work is counted in moves judged and sentries asked, so that every machine gives the same answer.
_PATIENCE = (1_000, 4_000, 12_000)
"""For each try: the work spent on one leg before it accepts more risk."""
_WORK = 24_000
_WORK_PER_STEP = 100


class Scouted(NamedTuple):
    route: Route | None = None
    barriers: tuple[Barrier, ...] = ()
    """With no route: what stopped it."""
    proved: bool = False
    """Those barriers stop every route."""
    uses_dice: bool = False


def scout(
    search: Search,
    effort: float = 1,
    quiet: bool = False,
    watch: Callable[[], None] = lambda: None,
    found: Callable[[Route], None] | None = None,
) -> Scouted:
    """It borrows the search's graph and prices, and does not advance it."""
    game, timeline = search.game, Timeline(search.game, search.cache)
    tour = Tour(game, search.graph, timeline.missed_loot)
    if proof := hopeless(timeline, tour):
        return Scouted(None, (proof,), proved=True)
    if FAR in tour.lengths:
        return Scouted(None, (not_reached(*tour.goal(tour.lengths.index(FAR)), walled=False),))
    best, ceiling, budget = None, NEVER, effort * (_WORK + _WORK_PER_STEP * sum(tour.lengths))
    leg = 0
    for patience in _PATIENCE:
        attempt = Scout(timeline, tour, search.prices, ceiling=ceiling, quiet=quiet)
        result = attempt.run(effort * patience, budget, watch)
        leg = max(leg, attempt.leg)
        if result is None:
            break
        route, ceiling = Route.to(None, game, result[0]), result[1]
        if route.chance and route.beats(best):
            best = route
            if found:
                found(route)
        if not ceiling:
            break
    if best:
        return Scouted(best, uses_dice=timeline.uses_dice)
    seen = [loot_missed(game, sentry, game.level.loot[n]) for n, sentry in timeline.loot_watchers.items()]
    barriers = not_reached(*tour.goal(leg), walled=False), *seen
    return Scouted(None, barriers, uses_dice=timeline.uses_dice)
