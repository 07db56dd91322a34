"""The path that a blind sneak walks: through the chosen cells and the loot, to the nearest exit."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from footpad.errors import FootpadError
from footpad.formats.level.checks import why_not_standable
from footpad.planning.movement.steps import lasting_exits
from footpad.rules.core.situation import Stance
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell
from footpad.space.tours import best_order, good_order

MOST_VIA = 100
_MOST_ORDERED = 11
"""Up to this many pieces of loot, every order is weighed."""


class BlindPath(NamedTuple):
    cells: tuple[Cell, ...]
    """From the start to the exit."""
    stance: Stance
    via: tuple[Cell, ...]
    """The cells that the user chose."""

    @property
    def reached(self) -> tuple[Cell, ...]:
        """Those of them that it gets to, before an exit on the way ends the run."""
        place = 0
        for count, cell in enumerate(self.via):
            if cell not in self.cells[place:]:
                return self.via[:count]
            place = self.cells.index(cell, place)
        return self.via


def blind_path(level: Level, via: Sequence[Cell] = (), stance: Stance = "walk") -> BlindPath:
    """Loot that the chosen cells leave out is fetched after them, since no run is won without it."""
    assert level.start is not None
    if len(via) > MOST_VIA:
        raise FootpadError(f"a path through {len(via):,} cells is past the limit of {MOST_VIA}.")
    for cell in via:
        if complaint := why_not_on_the_way(level, cell):
            raise FootpadError(f"the path cannot go by {cell[0]},{cell[1]}: {complaint}")
    exits = [cell for cell in sorted(lasting_exits(Game(level))) if level.space.connected(level.start, cell)]
    for x, y in level.needed_loot:
        if not level.space.connected(level.start, (x, y)):
            raise FootpadError(f"{level.name}: the loot at {x},{y} is walled off from the start. Open a way.")
    if not exits:
        raise FootpadError(f"{level.name}: every exit is walled off from the start. Open a way.")
    cells = _through(level, [level.start, *via])
    left = [cell for cell in level.needed_loot if cell not in cells]
    cells += _through(level, [cells[-1], *_shortest_order(level, cells[-1], left, exits)])[1:]
    away = level.space.distances(cells[-1]) if len(exits) > 1 else None
    way_out = exits[0] if away is None else min(exits, key=lambda cell: round(away.item(cell[::-1]), 6))
    cells += _through(level, [cells[-1], way_out])[1:]
    return BlindPath(_until_out(level, cells, exits), stance, tuple(via))


def why_not_on_the_way(level: Level, cell: Cell) -> str | None:
    """A complaint with its cure, or None if a sneak can walk to the cell."""
    assert level.start is not None
    if complaint := why_not_standable(level.space, cell):
        return complaint
    if not level.space.connected(level.start, cell):
        return f"{cell[0]},{cell[1]} is walled off from the start. Pick a cell that can be walked to."
    return None


def _through(level: Level, stops: Sequence[Cell]) -> list[Cell]:
    cells = [stops[0]]
    for here, there in pairwise(stops):
        path = level.space.path(here, there)
        assert path is not None
        cells += path.cells[1:]
    return cells


def _until_out(level: Level, cells: list[Cell], exits: list[Cell]) -> tuple[Cell, ...]:
    """A run ends on the first exit that it treads with all the loot."""
    laden = max((cells.index(cell) for cell in level.needed_loot), default=1)
    last = next((n for n in range(laden, len(cells)) if cells[n] in exits), len(cells))
    return tuple(cells[: last + 1])


def _shortest_order(level: Level, start: Cell, loot: list[Cell], exits: list[Cell]) -> list[Cell]:
    if len(loot) < 2:
        return loot
    lengths = []
    for cell in (*loot, start):
        away = level.space.distances(cell)
        row = [*(away.item(other[::-1]) for other in loot), min(away.item(out[::-1]) for out in exits)]
        lengths.append([round(length * 1_000_000) for length in row])
    # The slack is for the rounding.
    order = best_order(lengths) if len(loot) <= _MOST_ORDERED else good_order(lengths, slack=len(loot))
    return [loot[n] for n in order]
