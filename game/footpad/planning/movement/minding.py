"""The roll for an action that is aimed at no creature, and so is made against whichever sentry minds it."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.caches import MoveCache
from footpad.planning.movement.checks import Ask, CheckIds
from footpad.planning.movement.gaze import Gaze
from footpad.sim.actions import aiming, situations
from footpad.sim.game import Game
from footpad.sim.perception import watching
from footpad.sim.state.actor import SentryActor
from footpad.sim.state.state import Watch
from footpad.space.cells import Cell

_FURTHER_THAN_ANY = 1e6


def unminded(game: Game, action: str) -> Ask:
    return Ask(action, None, None, None, alarm=game.state.world.alarm.rung)


def ask_at(game: Game, gazes: Mapping[int, Gaze], action: str, cell: Cell, posture: int) -> Ask:
    sentry = aiming.minder(game, cell)
    return _ask(game, sentry, gazes[sentry.id], action, cell, posture) if sentry else unminded(game, action)


def minded(
    cache: MoveCache, game: Game, gaze: Gaze, earlier: Gaze, action: str
) -> tuple[NDArray[np.float64], CheckIds]:
    """A sentry's claim to mind each cell, where the least wins, and its rolls as [posture before, cell]."""
    if found := cache.minded.get((gaze, earlier, action)):
        return found
    graph, sentry = cache.graph, game.state.sentries[gaze.sentry - 1]
    claims, checks = np.full(graph.size, np.inf), np.zeros((graph.postures, graph.size), dtype=np.intp)
    for cell in game.space.view(
        sentry.at, max(1.5, game.survey.eyes[sentry.id].furthest), game.state.world.doors
    ):
        if cell in graph.number and (claim := aiming.minding(game, sentry, cell)):
            claims[graph.number[cell]] = claim[0] * _FURTHER_THAN_ANY + claim[1]
            postures = {earlier.zone(posture, cell): posture for posture in range(graph.postures)}
            numbers = {
                z: cache.checks.number(_ask(game, sentry, earlier, action, cell, p))
                for z, p in postures.items()
            }
            checks[:, graph.number[cell]] = [numbers[earlier.zone(p, cell)] for p in range(graph.postures)]
    return cache.minded.keep((gaze, earlier, action), (claims, checks), claims.nbytes + checks.nbytes)


def _ask(game: Game, sentry: SentryActor, gaze: Gaze, action: str, cell: Cell, posture: int) -> Ask:
    around, player = game.surroundings(), game.state.player
    surely, maybe = (watching.is_hidden(game, around, sentry, cell, was) for was in (False, True))
    zone = gaze.zone(posture, cell)
    watch = Watch(zone, surely, zone == "near" and "approach" in game.rules.stealth.triggers)
    footing = situations.action_footing(game, around, player, sentry, cell, watch)
    return Ask(
        action, sentry.id, situations.encounter(game, around, player, sentry), footing, maybe and not surely
    )
