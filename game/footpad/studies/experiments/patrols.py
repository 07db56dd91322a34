"""Measures a patrol with no intruder about: idleness, coverage and predictability."""

import numpy as np
from numpy.typing import NDArray

from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell, Direction, adjacent

FORESIGHT = 10
"""How many ticks ahead a watcher tries to guess."""

Track = list[tuple[Cell, Direction]]


def measure_patrol(level: Level, floor: NDArray[np.bool_], seed: int, ticks: int) -> dict[str, float | None]:
    """A cell's idleness is the ticks since any sentry looked at it, or since the start. `floor` is [y, x]."""
    game, wait, width = Game(level, seed, intruder=False), Move("wait"), level.space.width
    counted = np.flatnonzero(floor)
    looked = np.zeros(floor.size, dtype=np.int64)
    # With no intruder the alarm never rises, so those who wait for it never come.
    on_duty = [senses for senses, each in zip(game.senses, level.sentries, strict=True) if not each.rung]
    tracks: list[Track] = [[] for _ in on_duty]
    total = worst = 0
    for tick in range(1, ticks + 1):
        game.step(wait)
        for senses, track in zip(on_duty, tracks, strict=True):
            looked[[y * width + x for x, y in senses.looked_at()]] = tick
            track.append((senses.at, senses.facing))
        idleness = tick - looked[counted]
        total, worst = total + int(idleness.sum()), max(worst, int(idleness.max()))
    return {
        "mean_idleness": total / ticks / len(counted),
        "worst_idleness": worst,
        "coverage": np.count_nonzero(looked[counted]) / len(counted),
        "predictability": predictability(tracks),
    }


def predictability(tracks: list[Track]) -> float | None:
    """How often a sentry ends up within a cell of where the last one to stand and face as it does went."""
    went: dict[tuple[Cell, Direction], Cell] = {}
    right = guesses = 0
    for tick in range(len(tracks[0]) - FORESIGHT if tracks else 0):
        for track in tracks:
            if tick >= FORESIGHT:  # Only now has the watcher seen how that turned out.
                went[track[tick - FORESIGHT]] = track[tick][0]
        for track in tracks:
            if guess := went.get(track[tick]):
                truth = track[tick + FORESIGHT][0]
                guesses, right = guesses + 1, right + (guess == truth or adjacent(guess, truth))
    return right / guesses if guesses else None
