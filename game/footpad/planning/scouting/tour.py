"""The order in which to take the loot, and how many steps each cell is from the next thing wanted."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from footpad.planning.movement.graph import Graph, Indexes
from footpad.planning.movement.steps import FAR, lasting_exits, moves_to
from footpad.sim.game import Game
from footpad.space.cells import Cell, bits


class Tour:
    """A leg for each piece of loot, and a last one to the exit."""

    def __init__(self, game: Game, graph: Graph, last: int, ends: Sequence[Cell] = ()) -> None:
        """`last` is a mask of the loot to leave until the end. With `ends`, those stand for the exits."""
        level, wanted = game.level, game.survey.needed_loot & ~game.state.world.taken
        self._level, self._start = level, graph.number[game.state.player.at]
        self._cells = {n: graph.number.get(level.loot[n], graph.void) for n in bits(wanted)}
        self._to_loot = {n: moves_to(graph, [level.loot[n]]) for n in self._cells}
        self._exits = sorted(lasting_exits(game))
        self.ends = list(ends) or self._exits
        self._to_exit = moves_to(graph, self.ends)
        first = self._shortened(self._nearest_first(bits(wanted & ~last)))
        self.order = first + sorted(bits(wanted & last), key=lambda n: -self._to_exit[self._cells[n]])
        """The loot's numbers."""
        self.steps: list[list[int]] = [each.tolist() for each in self._fields(self.order)]
        """[leg][cell]: to the end of that leg."""
        self.lengths = self._lengths(self.order)
        self.dash = moves_to(graph, sorted(game.exits), running=True)
        """The fewest ticks from each cell to an exit."""

    def leg(self, taken: int) -> int:
        return next((leg for leg, n in enumerate(self.order) if not taken >> n & 1), len(self.order))

    def left(self, leg: int, cell: int) -> int:
        """The steps from a cell to the very end."""
        return self.steps[leg][cell] + sum(self.lengths[leg + 1 :])

    def goal(self, leg: int) -> tuple[str, list[Cell]]:
        """What a leg leads to, and where that is."""
        if leg < len(self.order):
            return "loot", [self._level.loot[self.order[leg]]]
        return "exit", self._exits

    def _fields(self, order: list[int]) -> list[Indexes]:
        return [*(self._to_loot[n] for n in order), self._to_exit]

    def _lengths(self, order: list[int]) -> list[int]:
        starts = self._start, *(self._cells[n] for n in order)
        return [field.item(start) for field, start in zip(self._fields(order), starts, strict=True)]

    def _between(self, a: int | None, b: int | None) -> int:
        """From loot or else the start, to loot or else the exit."""
        field = self._to_exit if b is None else self._to_loot[b]
        return field.item(self._start if a is None else self._cells[a])

    def _nearest_first(self, left: list[int]) -> list[int]:
        order = list[int]()
        while left:
            order.append(min(left, key=lambda n: self._between(order[-1] if order else None, n)))
            left.remove(order[-1])
        return order

    def _shortened(self, order: list[int]) -> list[int]:
        """Turn stretches of the order round, for as long as that saves steps."""
        stops: list[int | None] = [None, *order, None]

        def length() -> int:
            return sum(self._between(a, b) for a, b in pairwise(stops))

        before = FAR * len(stops)
        while length() < before:
            before = length()
            for i, j in combinations(range(1, len(stops) - 1), 2):
                a, b, c, d = stops[i - 1], stops[i], stops[j], stops[j + 1]
                if self._between(a, c) + self._between(b, d) < self._between(a, b) + self._between(c, d):
                    stops[i : j + 1] = stops[j : i - 1 : -1]
        return [n for n in stops if n is not None]
