"""Under an alarm ladder a sentry that has seen you is hard to shake, and its friends close the ways out."""

from collections.abc import Sequence
from math import inf

from footpad.sim.alarm.climbing import is_sighting
from footpad.sim.combat import alerts
from footpad.sim.events import Event
from footpad.sim.minds.percepts import Heard
from footpad.sim.senses.sense import HEARING
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell, distance

TRAIL_ROUNDS = 4
"""How long a sentry listens for someone whom it has lost sight of."""
TRAIL_CELLS = {"run": 10, "walk": 8, "crouch": 2}
"""From how far it then hears a step."""
_ONE_WAY = 2
"""Exits this close together are one way out."""


def pursue(stage: Stage, events: Sequence[Event]) -> None:
    """At the end of a tick, with its events."""
    _follow_trails(stage)
    if is_sighting(stage, events):
        _close_ways_out(stage)


def _follow_trails(stage: Stage) -> None:
    state = stage.state
    for sentry in state.sentries:
        if state.watches and state.in_plain_sight(sentry):
            sentry.trails_until = stage.rounds_on(TRAIL_ROUNDS)
        elif state.tick <= sentry.trails_until and sentry.mood != "calm":
            for quarry in state.actors.subjects:
                if quarry.moved_at == state.tick and HEARING.hears(
                    stage.space, state.world.doors, sentry.at, quarry.at, TRAIL_CELLS[quarry.stance]
                ):
                    alerts.tell(stage, sentry, Heard(quarry.at, "steps"))
                    break


def _close_ways_out(stage: Stage) -> None:
    """Each takes the nearest sentry that is free. Beasts and the mindless take no orders."""
    free = [
        sentry
        for sentry in stage.state.sentries
        if sentry.able and not sentry.asleep and sentry.mood != "hunting"
        if stage.creature(sentry).mind == "intelligent"
    ]
    ways = list[Cell]()
    for cell in sorted(stage.exits):
        if all(distance(cell, other) > _ONE_WAY for other in ways):
            ways.append(cell)
    while free and ways:
        length, number, way = min(
            (stage.space.distances(way).item(sentry.at[::-1]), sentry.id, way)
            for sentry in free
            for way in ways
        )
        if length == inf:
            return
        sentry = stage.state.sentries[number - 1]
        sentry.brain.close_way_out(way, stage.senses[number - 1])
        alerts.follow_mood(stage, sentry)
        free = [other for other in free if other is not sentry]
        ways.remove(way)
