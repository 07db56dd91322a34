"""Where to go next: loot on the floor or in a pocket, and then the way out."""

from math import inf
from typing import NamedTuple

from footpad.bots.watchful.lookout import Lookout
from footpad.planning.movement.steps import lasting_exits
from footpad.sim.actions.belongings import dropped_loot, loot_on_floor
from footpad.sim.game import Game
from footpad.space.cells import Cell, distance

_SEARCHED_RADIUS = 3


class Prize(NamedTuple):
    cells: tuple[Cell, ...]
    carrier: int | None = None
    """The sentry on its feet that has it."""


class Prizes:
    """It is told who carries loot and where they begin the night. After that it has to find them."""

    def __init__(self, game: Game, lookout: Lookout) -> None:
        self._lookout = lookout
        carriers = enumerate(game.level.sentries, 1)
        self._leads = {number: each.route[0].at for number, each in carriers if each.pocket == "loot"}
        self._searched: set[Cell] = set()
        self._followed: dict[int, int] = {}
        self._nearest: tuple[int, Prize | None] = -1, None

    def next(self, game: Game) -> Prize | None:
        """None if what is left cannot be reached."""
        state = game.state
        if not game.loot_left:
            return Prize(tuple(sorted(lasting_exits(game))))
        if state.world.pocketed or self._nearest[0] != game.loot_left:
            prizes = [Prize((at,)) for at in loot_on_floor(game, state.world.taken)]
            prizes += [Prize((at,)) for at in dropped_loot(game)]
            # Only the party empties a pocket, so it knows which are still full.
            prizes += [self._pocket(game, n) for n in self._leads if state.sentries[n - 1].inventory.pocket]
            kept, here = self._nearest[1], state.player.at[::-1]
            if kept not in prizes:
                lengths = [game.space.distances(prize.cells[0]).item(here) for prize in prizes]
                kept = prizes[lengths.index(min(lengths))] if min(lengths) < inf else None
            self._nearest = game.loot_left, kept
        return self._nearest[1]

    def _pocket(self, game: Game, number: int) -> Prize:
        lookout, at = self._lookout, game.state.player.at
        if number in lookout.bodies:
            return Prize((lookout.bodies[number],))
        rounds = lookout.known.get(number)
        if rounds and rounds.last_tick > self._followed.get(number, -1):
            self._leads[number], self._followed[number] = rounds.last.at, rounds.last_tick
        if distance(at, self._leads[number]) <= 1 and not lookout.sees(number):
            self._searched |= {at, *game.space.view(at, _SEARCHED_RADIUS, lookout.doors)}
            fresh = (cell for cell in game.space.outwards(at) if cell not in self._searched)
            if (lead := next(fresh, None)) is None:
                self._searched.clear()
            self._leads[number] = lead or at
        return Prize((self._leads[number],), number)
