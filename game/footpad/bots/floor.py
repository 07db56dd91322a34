"""The floor plan as a sneak reads it: which way to go, keeping out of the light and off loud boards."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.space.cells import DIRECTIONS, OFFSETS, Cell, bits
from footpad.space.memo import Memo

Prices = NDArray[np.float64]
Places = NDArray[np.intp]

# In ticks of walking. Whoever stands in the light can be seen by sentries that stand in the dark.
_LIGHT_PRICES = np.array([0, 4, 10])
_DOOR_PRICE, _DIN_PRICE = 3, 4
_SLANT = 1 / 16
TASTES = 24
_PATCH, _WHIMS = 3, (0, 0.25, 0.5, 1)


class Way(NamedTuple):
    """For each place: the cost of reaching the nearest goal, and the next place on the way."""

    costs: Prices
    onward: NDArray[np.int32]

    def ahead(self, place: int, steps: int) -> list[int]:
        """This place and those that follow it."""
        places = [place]
        while len(places) <= steps and (place := self.onward.item(place)) >= 0:
            places.append(place)
        return places


def lock_price(level: Level, doors: int) -> int:
    """What a careful sneak has against forcing the locks of these doors."""
    locks = (level.survey.locks.get(index) for index in bits(doors))
    return sum(lock.ticks * (1 + _DIN_PRICE * lock.noise) for lock in locks if lock)


def distances(game: Game, goal: Cell) -> Prices:
    """[y, x]: how far it is to the goal, for one who would rather go round a lock than force it."""
    if not game.state.world.locked:
        return game.space.distances(goal)
    return Floor.of(game).way((goal,), None).costs.reshape(-1, game.space.width)


class Floor:
    """A *place* is a cell's number in reading order."""

    def __init__(self, level: Level) -> None:
        space = self._space = level.space
        self.width, self.size = space.width, space.width * space.height
        own = np.arange(self.size)
        strides = np.array([dy * self.width + dx for dx, dy in OFFSETS.values()])
        self.onward = np.where(space.moves.reshape(8, -1), own + strides[:, None], self.size)
        """[direction, place]: where the step leads, or `size` if nowhere."""
        self.tolls = np.ones((8, self.size))
        self.tolls[1::2] += _SLANT
        self.doorways: list[tuple[int, int, int]] = []
        """Each step through a door: its direction's number, its place, and a mask of the doors."""
        self._price_doors(level)
        terrain = np.array([space.terrain(self.cell(place)) for place in own.tolist()])
        self.noisy, self.leafy = terrain == "noisy", terrain == "foliage"
        self.slow = self.noisy | (terrain == "door")
        ways_out = self.onward < self.size
        self.narrow = (ways_out[0] | ways_out[4]) != (ways_out[2] | ways_out[6])
        """Walled on both sides, as a gateway or a corridor is."""
        self.crowded = np.isin(own, self.places(sorted(level.crowd)))
        light = space.light_field(space.every_door, level.ladder.unlit(0)).ravel()
        self.lit = (light > 0) & ~self.leafy
        self.lit_cells = frozenset(map(self.cell, np.flatnonzero(self.lit).tolist()))
        glare = _LIGHT_PRICES[light] - _LIGHT_PRICES[light.min()]
        self._glare = np.where(self.lit & ~self.crowded, glare, 0.0)
        self._starts, ways = (self.size > self.onward.T).nonzero()
        self._ends = self.onward[ways, self._starts].astype(np.int32)
        self._rows = np.searchsorted(self._starts, np.arange(self.size + 1)).astype(np.int32)
        self._lengths = self.tolls[ways, self._starts] + self.noisy[self._starts]
        self._plain_ways: Memo[tuple[tuple[Cell, ...], int | None], Way] = Memo(megabytes=30)
        self._dislikes: dict[int, Prices] = {}

    @staticmethod
    def of(game: Game) -> "Floor":
        return game.survey.once(Floor, lambda: Floor(game.level))

    def place(self, cell: Cell) -> int:
        return cell[1] * self.width + cell[0]

    def places(self, cells: Sequence[Cell]) -> Places:
        return np.array([y * self.width + x for x, y in cells], dtype=np.intp)

    def cell(self, place: int) -> Cell:
        return place % self.width, place // self.width

    def dislikes(self, taste: int | None) -> Prices:
        """What a sneak of this taste has against each place: the light, and a whim for each patch of floor.

        Without whims, every run would take the one shortest way, and meet or miss the same unseen sentries.
        """
        if taste is None:
            return np.zeros(self.size)
        if taste not in self._dislikes:
            draw, (y, x) = Random(f"taste {taste}"), np.divmod(np.arange(self.size), self.width)
            patches = y // _PATCH * (self.width // _PATCH + 1) + x // _PATCH
            whims = np.array([draw.choice(_WHIMS) for _ in range(patches[-1] + 1)])
            self._dislikes[taste] = self._glare * (1 + taste % 4) / 4 + whims[patches]
        return self._dislikes[taste]

    def way(self, goals: tuple[Cell, ...], taste: int | None, prices: Prices | None = None) -> Way:
        """The cheapest way to any of the goals, with a price for stepping on each place."""
        if prices is not None:
            return self._search(goals, self.dislikes(taste) + prices)
        if (goals, taste) not in self._plain_ways:
            self._plain_ways.keep((goals, taste), self._search(goals, self.dislikes(taste)), 12 * self.size)
        return self._plain_ways[goals, taste]

    def _search(self, goals: tuple[Cell, ...], prices: Prices) -> Way:
        """It runs back from the goals, so an edge bears the price of the place that it starts from."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        lengths = self._lengths + prices[self._starts]
        graph = csr_array((lengths, self._ends, self._rows), shape=(self.size, self.size))
        costs, onward, _ = dijkstra(
            graph, indices=self.places(goals), return_predecessors=True, min_only=True
        )
        return Way(costs, onward)

    def _price_doors(self, level: Level) -> None:
        """A door is taken squarely, where there is the choice, so that it can be peeked through."""
        space = self._space
        handles = {cell for door in space.doors for cell in door.cells}
        for cell in handles | {step.to for each in handles for step in space.steps(each).values()}:
            for direction, step in space.steps(cell).items():
                if step.doors:
                    self.doorways.append((DIRECTIONS.index(direction), self.place(cell), step.doors))
                if step.doors & ~space.doors_at_start:
                    price = _DOOR_PRICE * (4 if len(direction) == 2 else 1 if step.through else 0)
                    price += lock_price(level, step.through)
                    self.tolls[DIRECTIONS.index(direction), self.place(cell)] += price
