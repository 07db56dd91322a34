"""Measures a patrol by who gets past it: the watchful sneak, and the planner's."""

from dataclasses import replace
from random import Random

import numpy as np

from footpad.bots.watchful.bot import Watchful
from footpad.planning.solver import solve
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell, distance
from footpad.studies.batches.journal import Record
from footpad.studies.playtests.bot_runs import BotRun
from footpad.studies.playtests.playtest import tick_limit

_CLEAR_OF_POSTS = 5
_FAR = 0.75
"""The loot is at least this share of the longest walk from the way in."""


def with_heist(level: Level, cells: list[Cell], random: Random) -> Level:
    """The level with a way in and out that is hidden from the sentries' posts, and loot far from it."""
    space, posts = level.space, [sentry.route[0].at for sentry in level.sentries]

    def exposure(cell: Cell) -> tuple[bool, int]:
        near = sum(distance(post, cell) < _CLEAR_OF_POSTS for post in posts)
        return cell in posts, near + sum(space.cover(post, cell, -1) != "total" for post in posts)

    start = min(random.sample(cells, min(len(cells), 100)), key=exposure)
    walks = space.distances(start)
    least = _FAR * walks[np.isfinite(walks)].max()
    far = [cell for cell in cells if least <= walks[cell[1], cell[0]] < np.inf and cell not in posts]
    loot = (random.choice(far),) if far else ()
    return replace(level, start=start, exits=frozenset([start]), loot=loot, optional=frozenset(), allies=())


def measure_sneaks(level: Level, seed: int) -> Record:
    """Both set off at once, against sentries with the same dice. The planner foresees their walks."""
    watchful = BotRun(level, Watchful, (), tick_limit(level, Watchful)).run(seed)
    best = solve(Game(level, seed))
    return {
        "watchful_ghost": int(watchful["ghost"]),
        "watchful_escape": int(watchful["result"] == "escaped"),
        "perfect_ghost": float(best.chance),
        "perfect_ticks": best.route.ticks if best.route and best.chance else None,
        "perfect_proved": int(best.exact or best.chance == 1),
    }
