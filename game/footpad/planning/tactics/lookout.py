"""A short sweep from one moment that remembers where the sneak could be on each tick, and what stops it."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from footpad.planning.movement.graph import Box, Indexes, Scores
from footpad.planning.movement.layers import Position
from footpad.planning.movement.options import Options
from footpad.planning.movement.rehearsal import Key, Moment
from footpad.planning.movement.risk import CODE_MASK, NEVER, RISK_SHIFT
from footpad.planning.movement.search import Search
from footpad.planning.tactics.progress import Progress
from footpad.sim.game import Game
from footpad.sim.minds.percepts import Found
from footpad.sim.moves import Move
from footpad.space.cells import Cell, distance

_LAYERS = 6
_LONGEST = 240
_PATIENCE = 26, 90
"""The fewest and the most ticks that it goes on for with no gain."""
_WAY_AHEAD = 12
_STRAY_WORK = 2_000
"""What it costs to work out the gaze of a sentry that is off its route, counted in cells."""
_THOROUGH_BELOW = 250


class Spot(NamedTuple):
    """Somewhere that the sneak could be. Of two, the lesser is the safer, and then the further on."""

    risk: int
    left: int
    tick: int
    position: Position


class Lookout(Search):
    def __init__(self, game: Game, box: Box, progress: Progress, lamps: int, ceiling: int) -> None:
        super().__init__(game, box, most_layers=_LAYERS, lamps=lamps, ceiling=ceiling)
        self._box, self._progress, self._x, self._y = box, progress, *np.array(self.graph.cells).T
        self._left: dict[int, Indexes] = {}
        self._risks: dict[int, Scores] = {}
        self._found_codes: dict[Key, np.ndarray] = {}
        self._history: list[dict[Key, Scores]] = []
        self.moments: list[Moment] = []
        self.arrivals: dict[tuple[int, int], Spot] = {}
        """By loot taken and cell, the first tick on which it was reached at its safest."""
        self.front: list[Spot] = []
        """Each is further on than the one before, and riskier."""
        self.exposures: dict[Found, list[Spot]] = {}
        """For each trace, where the sneak could be on the ticks when a sentry would find it."""
        self._gained_at, self._laps = 0, dict[Cell, int]()
        self._note()

    def look(self, watch: Callable[[], None]) -> None:
        while self.layers and self.ticks < min(_LONGEST, self._gained_at + self._patience()):
            self.advance()
            self._codes[-1] |= self._found_codes
            if self.moment.alarmed:
                self.win = self.win if self.win and self.win.ticks < self.ticks else None
                break
            self._note()
            watch()
            if self.win and self.win.risk == 0:
                break

    def _patience(self) -> int:
        """Long enough for the patrols that pass the furthest cell to come round."""
        if (cell := self.cell(self.front[0])) not in self._laps:
            beats = self.game.survey.beats
            passing = (b for b in beats if any(distance(pose.at, cell) <= _WAY_AHEAD / 2 for pose in b.poses))
            self._laps[cell] = max((len(beat.poses) for beat in passing), default=0)
        return min(max(self._laps[cell] + 6, _PATIENCE[0]), _PATIENCE[1])

    def way_to(self, spot: Spot) -> list[Move]:
        return self.moves(spot.position, spot.tick)

    def cell(self, spot: Spot) -> Cell:
        return self.graph.cells[spot.position.slot % self.graph.size]

    def safest(self, tick: int, cells: Iterable[Cell]) -> Spot | None:
        """Among these cells on one tick."""
        numbers = self.graph.numbers(cells)
        layers = self._history[tick].items() if tick < len(self._history) and len(numbers) else ()
        return min(
            filter(None, (self._best(key, layer, numbers, tick) for key, layer in layers)), default=None
        )

    @cached_property
    def way_on(self) -> tuple[Cell, ...]:
        """The next cells of the shortest way, from as far as it got with no roll."""
        stuck = self.front[0]
        return self._progress.way_on(self.game, stuck.position.key.taken, self.cell(stuck))[:_WAY_AHEAD]

    @cached_property
    def culprits(self) -> list[int]:
        """The sentries that bear on that way, and then those near it, the worst first."""
        way, blame = set(self.way_on), Counter[int]()
        for moment in self.moments[:: max(1, len(self.moments) // 16)]:
            near = self._near(moment)
            for gaze in self.cache.gazes.of(near, 0):
                blame[gaze.sentry] += len(way.intersection(gaze.zones[0])) + 8 * (gaze.at in way)
            for sentry in near.active:
                blame[sentry.id] += 100 * (sentry.inventory.pocket == "loot" and sentry.at in way)
        blame.update({sentry: 8 for sentry, _ in self.missed})
        away = {n: min(distance(self.game.body(n).at, cell) for cell in way) for n in blame}
        bearing = (n for n in blame if blame[n] or away[n] <= self.game.survey.concern[n])
        return sorted(bearing, key=lambda n: (-blame[n], away[n], n))

    def _near(self, moment: Moment) -> Moment:
        """Sentries far from the box ask for nothing in it, unless they patrol an entrance."""
        if "pass" in self.game.rules.stealth.triggers:
            return moment
        left, top, right, bottom = self._box

        def is_near(number: int, x: int, y: int) -> bool:
            reach = max(self.game.survey.concern[number], self.graph.loudest + 2)
            return left - reach <= x < right + reach and top - reach <= y < bottom + reach

        return moment.among({sentry.id for sentry in moment.active if is_near(sentry.id, *sentry.at)})

    def _options(self, before: Moment, after: Moment) -> Options:
        near = self._near(after)
        strays = sum(sentry.mood != "calm" for sentry in near.active)
        self.work += _STRAY_WORK * strays + 50 * len(after.active)
        # A sentry that has only just come near had no gaze on the last tick.
        return Options(self.cache, before.among({sentry.id for sentry in near.active}), near, self._gazes)

    def _sift(self, layers: dict[Key, Scores]) -> dict[Key, Scores]:
        self._found_codes = {}
        for key, layer in layers.items():
            finder = self.moment.finder(key)
            if finder and (spot := self._best(key, layer, np.arange(self.graph.void), self.ticks)):
                self.exposures.setdefault(finder[1], []).append(spot)
                self._found_codes[key] = (layer & CODE_MASK).astype(np.uint8)
        return super()._sift(layers)

    def _lefts(self, taken: int) -> Indexes:
        if taken not in self._left:
            self._left[taken] = self._progress.left(self.game, taken)[self._y, self._x]
        return self._left[taken]

    def _best(self, key: Key, layer: Scores, numbers: Indexes, tick: int) -> Spot | None:
        risks, lefts = layer[:, numbers].min(axis=0) >> RISK_SHIFT, self._lefts(key.taken)[numbers]
        place = np.lexsort((lefts, risks))[0]
        if risks[place] >= NEVER >> RISK_SHIFT:
            return None
        position = Position(key, int(layer[:, numbers[place]].argmin()), int(numbers[place]))
        return Spot(int(risks[place]), int(lefts[place]), tick, position)

    def _note(self) -> None:
        void, fresh = self.graph.void, list[Spot]()
        self.moments.append(self.moment)
        self._history.append({key: layer[:, :void].copy() for key, layer in self.layers.items()})
        for key, layer in self._history[-1].items():
            known = self._risks.setdefault(key.taken, np.full(void, NEVER >> RISK_SHIFT))
            risks, lefts = layer.min(axis=0) >> RISK_SHIFT, self._lefts(key.taken)
            for n in np.flatnonzero(risks < known).tolist():
                position = Position(key, int(layer[:, n].argmin()), n)
                fresh.append(spot := Spot(risks.item(n), lefts.item(n), self.ticks, position))
                self.arrivals[key.taken, n] = spot
            np.minimum(known, risks, out=known)
        front = list[Spot]()
        for spot in sorted([*self.front, *fresh]):
            front += [spot] * (not front or spot.left < front[-1].left)
        # On a larger map, what lies past the first roll is left for a later look.
        if front[0] != next(iter(self.front), None) or (front != self.front and void < _THOROUGH_BELOW):
            self._gained_at = self.ticks
        self.front = front
