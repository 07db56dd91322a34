"""The sweep, in a world that can only be kinder than the real one.

It has one group of sentries. Every door can be walked through, and yet stops sight and sound. Where an open
door would change a roll, that roll is waived. So no real route can be safer than its best.
"""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.caches import Hazards
from footpad.planning.movement.checks import Prices
from footpad.planning.movement.gaze import Gaze
from footpad.planning.movement.graph import Edge, Indexes
from footpad.planning.movement.hazards import Tick
from footpad.planning.movement.options import Leap, Options, Wanted
from footpad.planning.movement.rehearsal import Key, Moment
from footpad.planning.movement.search import Search
from footpad.planning.movement.steps import FAR, moves_to
from footpad.rules.core.odds import SNEAK
from footpad.sim.game import Game
from footpad.sim.moves import STANCES
from footpad.space.cells import Cell


class HopefulSearch(Search):
    def __init__(self, game: Game, first: Moment, *, lamps: int, loot: int, ceiling: int, free: bool) -> None:
        """`first` has only the group in it. Only the `loot` in that mask need be taken.

        With `free`, every roll passes.
        """
        ignored = game.loot_to_take & ~loot
        key = Key(0, first.outset.key.taken | ignored)
        outset = first.outset._replace(key=key, open_doors=0, forgiven_loot=ignored, lamps=lamps)
        super().__init__(game, ceiling=ceiling, first=_Fixed(Moment(first.staged(0), outset), 0))
        self.prices = _Free(self.cache.checks, game) if free else self.prices

    def start_round(self, cells: Collection[Cell]) -> None:
        """Save the walk up to the group: start from wherever can be reached without entering these cells."""
        if (at := self.game.state.player.at) not in cells:
            steps = moves_to(self.graph, [at], avoid=self.graph.numbers(cells))
            self.layers[self.first.outset.key][0, np.flatnonzero(steps < FAR)] = 0

    def _options(self, before: Moment, after: Moment) -> Options:
        return _HopefulOptions(self.cache, before, after, self._gazes)


class _Free(Prices):
    def _price(self, number: int) -> None:
        self._risks[number] = 0


class _Fixed(Moment):
    """A moment in which the same doors are always open."""

    def __init__(self, real: Moment, doors: int) -> None:
        super().__init__(real.staged(0), real.outset)
        self._real, self._doors = real, doors
        self.world = self._staged[0] = real.world._replace(doors=doors, swinging=0)

    def next(self) -> Moment:
        return _Fixed(self._real.next(), self._doors)

    @cached_property
    def opened_up(self) -> Moment:
        return _Fixed(self._real, self.lamp_bit(0) - 1)


class _HopefulOptions(Options):
    def _new_tick(self, earlier: Mapping[int, Gaze], toggled: int, acted: int, ended: int) -> Tick:
        tick = _HopefulTick(self.cache, self.before, self.after, earlier, acted, ended)
        tick.began = toggled
        return tick

    def leaps(self, key: Key, held: Callable[[int], list[int]], wanted: Wanted) -> Iterator[Leap]:
        return self._douse(key, held, wanted)

    def _at_hand(self, key: Key, cell: Cell, lamp: int) -> bool:
        return True


class _HopefulTick(Tick):
    began = 0

    def checks(self, edge: Edge, posture: int, excused: int | None = None) -> tuple[int, ...] | None:
        return None if super().checks(edge, posture) is None else ()

    @property
    def _entering(self) -> list[Edge]:
        return []

    def _shut_out(self) -> list[Indexes]:
        return []

    def _hazards_of(self, gaze: Gaze) -> Hazards:
        graph, (forbidden, charged, checks) = self.graph, super()._hazards_of(gaze)
        kind, end = np.divmod(charged, graph.size)
        now, was = self._unsure(self.after, self.ended, gaze), self._unsure(self.before, self.began, gaze)
        waived = now[end] | now[graph.through[kind, end]] | was[graph.start[kind, end]]
        if "pass" in self._triggers:
            waived |= np.isin(charged, [edge.kind * graph.size + edge.end for edge in graph.entering])
        return Hazards(forbidden, charged[~waived], checks[:, ~waived])

    def _unsure(self, moment: Moment, toggled: int, gaze: Gaze) -> NDArray[np.bool_]:
        """The cells on which doors make a difference to this sentry.

        Light and cover change only one way as doors open. So what is the same with none open and with all
        open is the same with any.
        """
        assert isinstance(moment, _Fixed)
        shut, wide = (
            next(each for each in self.cache.gazes.of(view, toggled) if each.sentry == gaze.sentry)
            for view in (moment, moment.opened_up)
        )
        unsure = np.zeros(self.graph.size, dtype=np.bool_)
        if shut is not wide:
            (zones, asked), (wide_zones, wide_asked) = self.cache.arrays(shut), self.cache.arrays(wide)
            unsure |= (zones != wide_zones).any(axis=0)
            for posture, cell in zip(*((asked != wide_asked) & ~unsure).nonzero(), strict=True):
                unsure[cell] |= self._gist(asked.item(posture, cell)) != self._gist(
                    wide_asked.item(posture, cell)
                )
        return unsure

    def _gist(self, number: int) -> Hashable:
        """As much of a check's situation as the rule reads."""
        checks, game = self.cache.checks, self.after.game
        memory = game.recollect_from(game.state.memory, game.state.player.id, checks.ask(number).sentry)
        situations = [checks.situation(number + stance, memory) for stance in range(len(STANCES))]
        for situation in situations:
            checks.hopes.branches(SNEAK, situation)
        return tuple(checks.hopes.gist(SNEAK, situation) for situation in situations)
