"""The order in which to take the loot, and how many steps each cell is from the next thing wanted."""

from collections.abc import Sequence

from footpad.planning.movement.graph import Graph, Indexes
from footpad.planning.movement.steps import lasting_exits, moves_to
from footpad.sim.game import Game
from footpad.space.cells import Cell, bits
from footpad.space.tours import good_order


class Tour:
    """A leg for each piece of loot, and a last one to the exit."""

    def __init__(self, game: Game, graph: Graph, last: int, ends: Sequence[Cell] = ()) -> None:
        """`last` is a mask of the loot to leave until the end. With `ends`, those stand for the exits."""
        level, wanted = game.level, game.loot_to_take
        self._level, self._start = level, graph.number[game.state.player.at]
        self._cells = {n: graph.number.get(level.loot[n], graph.void) for n in bits(wanted)}
        self._to_loot = {n: moves_to(graph, [level.loot[n]]) for n in self._cells}
        self._exits = sorted(lasting_exits(game))
        self.ends = list(ends) or self._exits
        self._to_exit = moves_to(graph, self.ends)
        first = self._in_good_order(bits(wanted & ~last))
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

    def _in_good_order(self, loot: list[int]) -> list[int]:
        starts = [*(self._cells[n] for n in loot), self._start]
        lengths = [[field.item(start) for field in self._fields(loot)] for start in starts]
        return [loot[place] for place in good_order(lengths)]
