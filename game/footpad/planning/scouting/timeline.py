"""The sentries' future, for a search that skips about in time and asks only about those near one cell."""

from functools import cached_property

from footpad.planning.movement.caches import MoveCache
from footpad.planning.movement.options import Options
from footpad.planning.movement.rehearsal import Key, Moment
from footpad.planning.movement.search import gazes_now
from footpad.sim.game import Game
from footpad.sim.minds.beat import Pose
from footpad.space.cells import Cell, bits, squares

_BLOCK = 4
_STRIDES = 3
"""How much nearer a runner and a sentry can come in one tick."""
_LONGEST_WATCH = 400


class Timeline:
    """Ticks count from the game's present moment."""

    def __init__(self, game: Game, cache: MoveCache) -> None:
        self.game, self.cache, self._moments = game, cache, [Moment.first(game)]
        self.horizon = min(_LONGEST_WATCH, 2 * max((len(b.poses) for b in game.survey.beats), default=0) + 4)
        """Ticks enough for each sentry to go round twice."""
        self.work = 0
        """Moves judged and sentries asked, by all the tries that share it."""
        self._dice = self._moments[0].used_dice
        self._reach = [max(r, cache.graph.loudest, game.rules.world.door_noise) for r in game.survey.concern]
        self._options: dict[tuple[int, frozenset[int]], Options] = {}
        self._by_block: dict[tuple[int, int, int], Options] = {}
        self._found_out: dict[tuple[int, Key], bool] = {}
        self._doors_in_view: dict[int, bool] = {}

    def __getitem__(self, tick: int) -> Moment:
        while len(self._moments) <= tick:
            self._moments.append(self._moments[-1].next())
        return self._moments[tick]

    @property
    def uses_dice(self) -> bool:
        return self._moments[-1].used_dice != self._dice

    def options(self, tick: int, cell: Cell | None) -> Options:
        """For the tick after this one. They hold only for moves from `cell`; with None, from anywhere."""
        if cell is None:
            return self._among(tick, frozenset(sentry.id for sentry in self.game.state.sentries))
        block = tick, cell[0] // _BLOCK, cell[1] // _BLOCK
        if block not in self._by_block:
            middle = block[1] * _BLOCK + _BLOCK // 2, block[2] * _BLOCK + _BLOCK // 2
            self._by_block[block] = self._among(tick, self._near(tick, middle, _BLOCK // 2 + _STRIDES))
        return self._by_block[block]

    def found_out(self, tick: int, key: Key) -> bool:
        """Whether a sentry would find one of a route's traces on this tick."""
        if (tick, key) not in self._found_out:
            self.work += 1
            self._found_out[tick, key] = bool(self[tick].finder(key))
        return self._found_out[tick, key]

    def door_in_view(self, index: int) -> bool:
        """Whether a sentry ever looks its way. Even in the dark, an open door may show what lies beyond."""
        if index not in self._doors_in_view:
            door, stage = self.game.space.doors[index], self[0].staged(1 << index)
            around, cells = stage.surroundings(), door.cells
            self._doors_in_view[index] = any(
                not cells.isdisjoint(stage.survey.eyes[sentry].field(around, *pose))
                for sentry, pose in self._poses
                if any(squares(pose.at, cell) <= self._reach[sentry] for cell in cells)
            )
        return self._doors_in_view[index]

    @cached_property
    def loot_watchers(self) -> dict[int, int]:
        """For each piece of loot still to take, the first sentry that would see it gone, if any would."""
        watchers = {}
        for index in bits(self.game.loot_to_take):
            cell = self.game.level.loot[index]
            near = {sentry for sentry, pose in self._poses if squares(pose.at, cell) <= self._reach[sentry]}
            for tick in range(1, self.horizon + 1) if near else ():
                found = self[tick].among(near).finder(Key(0, 1 << index))
                if found and found[1].at == cell:
                    watchers[index] = found[0]
                    break
        return watchers

    @cached_property
    def missed_loot(self) -> int:
        """The same loot, as a mask."""
        return sum(1 << index for index in self.loot_watchers)

    @cached_property
    def _poses(self) -> set[tuple[int, Pose]]:
        moments = (self[tick] for tick in range(self.horizon + 1))
        return {(sentry.id, Pose(sentry.at, sentry.facing)) for each in moments for sentry in each.active}

    def _near(self, tick: int, cell: Cell, margin: int) -> frozenset[int]:
        sentries = self[tick].game.state.sentries
        return frozenset(s.id for s in sentries if squares(s.at, cell) <= self._reach[s.id] + margin)

    def _among(self, tick: int, sentries: frozenset[int]) -> Options:
        if (tick, sentries) not in self._options:
            self.work += len(sentries)
            before, after = self[tick].among(sentries), self[tick + 1].among(sentries)
            gazes = None if tick else {before.outset.key.toggled: gazes_now(self.game)}
            self._options[tick, sentries] = Options(self.cache, before, after, gazes)
        return self._options[tick, sentries]
