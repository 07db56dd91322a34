"""Proofs that there is no ghost route, which need no search."""

from collections.abc import Hashable
from itertools import pairwise

from footpad.planning.barriers import Barrier, loot_missed, not_reached
from footpad.planning.scouting.timeline import Timeline
from footpad.planning.scouting.tour import FAR, Tour
from footpad.rules.core.registry import SHIPPED
from footpad.sim.minds.percepts import Found
from footpad.sim.perception import clues
from footpad.space.cells import Cell, bits


def hopeless(timeline: Timeline, tour: Tour) -> Barrier | None:
    """What stops every route, if that is plain."""
    game, graph = timeline.game, timeline.cache.graph
    # A house rule's check may move the sneak or blind a sentry, and a box may cut off a shorter way out.
    shipped = game.rules.stealth.name in SHIPPED and game.rules.takedown.name in SHIPPED
    if not shipped or graph.void < game.space.standable.sum():
        return None
    if FAR in tour.lengths:
        return not_reached(*tour.goal(tour.lengths.index(FAR)), walled=True)
    return _sure_to_be_missed(timeline, tour)


def _sure_to_be_missed(timeline: Timeline, tour: Tour) -> Barrier | None:
    """Loot that a sentry looks at so often that not even a runner can be out before it does."""
    game, graph = timeline.game, timeline.cache.graph
    laps = _laps(timeline) if timeline.missed_loot else {}
    for index in bits(timeline.missed_loot):
        cell = game.level.loot[index]
        # A run may take the loot in passing, and end a step further on. That tick has its look too.
        number = graph.number[cell]
        ticks = 1 + int(tour.dash[[number, *graph.ahead[:, number]]].min())
        for sentry, lap in laps.items():
            gap = _longest_gap(timeline, sentry, lap, Found(cell, "loot", index))
            if gap is not None and gap <= ticks:
                return loot_missed(game, sentry, cell)
    return None


def _laps(timeline: Timeline) -> dict[int, range]:
    """For each sentry, ticks that it repeats for ever. Empty unless all do so, and none can meet another."""
    seen: dict[tuple[int, Hashable], int] = {}
    laps: dict[int, range] = {}
    trodden: dict[Cell, int] = {}
    for tick in range(1, timeline.horizon + 1):
        moment = timeline[tick]
        if moment.signatures is None or moment.disturbed:
            return {}
        for sentry, signature in zip(moment.game.state.sentries, moment.signatures, strict=True):
            if sentry.wants or trodden.setdefault(sentry.at, sentry.id) != sentry.id:
                return {}
            if (first := seen.setdefault((sentry.id, signature), tick)) < tick:
                laps.setdefault(sentry.id, range(first, tick))
    return laps if len(laps) == len(timeline.game.state.sentries) and not timeline.uses_dice else {}


def _longest_gap(timeline: Timeline, number: int, lap: range, clue: Found) -> int | None:
    """The most ticks from one look at a clue to the next, whatever the route does with the doors."""
    looks = []
    for tick in range(1, lap.stop):
        stage = timeline[tick].staged(0)
        # Open doors and lanterns only ever show more.
        around = stage.surroundings()._replace(doors=0, lanterns=())
        if clues.would_find(stage, stage.state.sentries[number - 1], around, clue):
            looks.append(tick)
    again = [tick + len(lap) for tick in looks if tick in lap]
    return max(b - a for a, b in pairwise([0, *looks, again[0]])) if again else None
