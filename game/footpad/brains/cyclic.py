"""One tour that overlooks the whole map, with the guards spaced evenly along it."""

from collections.abc import Hashable
from itertools import pairwise

import numpy as np

from footpad.brains.guard import Guard
from footpad.sim.minds.intents import Intent
from footpad.sim.minds.senses import Senses
from footpad.space.cells import Cell, toward
from footpad.space.space import Space


class Cyclic(Guard):
    """Patrol: shares one tour of the map with the other cyclic guards, evenly spaced."""

    name = "cyclic"
    _meet_at = 0
    """The tick at which it means to be back in its place on the tour."""

    def begin(self, senses: Senses) -> None:
        super().begin(senses)
        space = senses.space
        team = {number: at for number, at in senses.roster().items() if space.connected(at, senses.at)}
        leader = min(team)
        self._tour = senses.once(("tour", leader), lambda: tour(space, team[leader], senses.sight_range))
        self._offset = list(team).index(senses.number) * len(self._tour) // len(team)

    def patrol(self, senses: Senses) -> Intent:
        # Its place goes round by the clock, so the spacing survives any delay.
        tick = senses.tick
        if self._meet_at < tick and senses.at != self._place_at(tick - 1):
            self._meet_at = self._soonest_meeting(senses)
        return self.walk_to(senses, self._place_at(max(tick, self._meet_at))) or self.look_about(senses)

    def phase(self, tick: int) -> Hashable | None:
        on_tour = self.mode == "Patrol" and self._meet_at < tick
        return (tick % len(self._tour), self._way, self._place) if on_tour else None

    def _place_at(self, tick: int) -> Cell:
        return self._tour[(self._offset + tick) % len(self._tour)]

    def _soonest_meeting(self, senses: Senses) -> int:
        away, tick = senses.space.distances(senses.at), senses.tick
        while away[self._place_at(tick)[::-1]] > tick - senses.tick + 1:
            tick += 1
        return tick


def tour(space: Space, start: Cell, sight_range: float) -> tuple[Cell, ...]:
    """Walk towards the nearest cell not yet looked at until there is none, then home."""
    unseen = np.isfinite(space.distances(start))
    cells = [start]
    unseen[start[::-1]] = False
    while way := _way_to_nearest(space, cells[-1], unseen):
        for at, following in pairwise(way):
            cells.append(following)
            for x, y in (following, *space.cone(following, toward(at, following), 90, sight_range * 0.75, 0)):
                unseen[y, x] = False
            if not unseen[way[-1][::-1]]:
                break
    home = space.path(cells[-1], start)
    assert home is not None
    return (*cells[:-1], *home.cells[:-1]) or (start,)


def _way_to_nearest(space: Space, start: Cell, unseen: np.ndarray) -> tuple[Cell, ...]:
    for cell in space.outwards(start):
        if unseen[cell[::-1]] and (path := space.path(start, cell)):
            return path.cells
    return ()
