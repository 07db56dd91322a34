"""Lays out one walled compound: a yard, a house of rooms, lamps, a lock and loot."""

from collections.abc import Sequence
from typing import NamedTuple

from footpad.formats.files.toml_text import Table
from footpad.generate.difficulty import Difficulty
from footpad.generate.draws import Draws
from footpad.space.cells import Cell, adjacent, distance

_YARD = 3
_LEAST_ROOM = 4
_MOST_DOORS = 2


class Room(NamedTuple):
    """A room's floor cells. `right` and `bottom` are part of it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def corners(self) -> list[Cell]:
        return [
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        ]

    @property
    def middle(self) -> Cell:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def cells(self) -> list[Cell]:
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]


class WalledHouse:
    """One layout, with nobody in it yet."""

    def __init__(self, draws: Draws, width: int, height: int, difficulty: Difficulty) -> None:
        self._draws, self._difficulty = draws, difficulty
        self._grid = {(x, y): "#" for y in range(height) for x in range(width)}
        self._ways: list[Cell] = []
        self.width, self.height = width, height
        self._yard = Room(1, 1, width - 2, height - 2)
        self._house = Room(_YARD + 2, _YARD + 1, width - _YARD - 3, height - _YARD - 2)
        corners = self._yard.corners if draws.below(2) else self._yard.corners[::-1]
        self.start, _, self.gate, self.postern = corners
        """The gate is the far way out. The postern is back on the side of the start."""
        self.lamps: list[Table] = []
        self.strongrooms: dict[Cell, Room] = {}
        """Each piece of loot that is needed, with its room."""
        self._paint(self._yard.cells, ".")
        self._paint(Room(*(edge + n for edge, n in zip(self._house, (-1, -1, 1, 1), strict=True))).cells, "#")
        self.rooms = self._divide(self._house)
        self._pierce()
        self._furnish()
        self.optional = self._stock()
        doors = (cell for cell in self._ways if self._grid[cell] == "+")
        self.locked = min(doors, key=lambda door: min(distance(door, loot) for loot in self.strongrooms))
        """The door nearest the loot: the short way in, and the loud one."""
        self._grid.update({self.start: "@", self.gate: ">", self.postern: ">"})

    @property
    def rows(self) -> list[str]:
        return ["".join(self._grid[x, y] for x in range(self.width)) for y in range(self.height)]

    def _paint(self, cells: Sequence[Cell], mark: str) -> None:
        self._grid.update(dict.fromkeys(cells, mark))

    def _divide(self, room: Room) -> list[Room]:
        left, top, right, bottom = room
        across = right - left > (bottom - top) * 1.3
        low, high = (left, right) if across else (top, bottom)
        cuts = range(low + _LEAST_ROOM, high - _LEAST_ROOM + 1)
        if not cuts or (high - low < 2 * _LEAST_ROOM + 2 and self._draws.below(2)):
            self._paint(room.cells, self._draws.pick(self._difficulty.floors))
            return [room]
        cut = self._draws.pick(cuts)
        if across:
            return self._divide(room._replace(right=cut - 1)) + self._divide(room._replace(left=cut + 1))
        return self._divide(room._replace(bottom=cut - 1)) + self._divide(room._replace(top=cut + 1))

    def _pierce(self) -> None:
        """Join most neighbouring rooms, so that there are loops, and let a few open on the yard."""
        owner = {cell: number for number, room in enumerate(self.rooms) for cell in room.cells}
        between: dict[tuple[int, int], list[Cell]] = {}
        for x, y in (cell for cell in self._yard.cells if self._grid[cell] == "#"):
            for a, b in (((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))):
                if "#" not in (self._grid[a], self._grid[b]):
                    first, second = sorted((owner.get(a, -1), owner.get(b, -1)))
                    between.setdefault((first, second), []).append((x, y))
        outer = 0
        for (first, _), cells in self._draws.shuffled(list(between.items())):
            outer += first < 0
            way = self._draws.pick(cells)
            if first < 0 and outer > max(3, len(self.rooms) // 3):
                self._grid[way] = "="
            else:
                self._grid[way] = "+" if first < 0 and outer <= _MOST_DOORS else "."
                self._ways.append(way)

    def _furnish(self) -> None:
        draws, indoors = self._draws, set(self._house.cells)
        outside = [cell for cell in self._yard.cells if self._grid[cell] == "." and cell not in indoors]
        for x, y in draws.shuffled(outside)[: len(outside) // 14]:
            clump = [(x, y), (x + 1, y), (x, y + 1)]
            self._paint([cell for cell in clump if cell in outside and self._is_clear(cell)], "*")
        for room in self.rooms:
            inner = Room(room.left + 1, room.top + 1, room.right - 1, room.bottom - 1).cells
            self._paint([c for c in draws.shuffled(inner)[: len(inner) // 8] if c != room.middle], "c")
            radius = 1.5 if min(room.right - room.left, room.bottom - room.top) > _LEAST_ROOM else 1
            self.lamps.append({"at": room.middle, "radius": radius})
        for cell in draws.shuffled(outside)[: self._difficulty.yard_lamps + len(self.rooms) // 4]:
            if abs(cell[0] - self.start[0]) > 6:
                self.lamps.append({"at": cell, "radius": 1.5})

    def _stock(self) -> Cell:
        """Put loot in the far rooms. Returns a corner for the optional loot."""
        furthest = sorted(self.rooms, key=lambda room: -abs(room.middle[0] - self.start[0]))
        far = self._draws.shuffled(furthest[: max(2, len(furthest) // 2)])
        for room in far[: self._difficulty.loot]:
            loot = self._corner(room)
            self._grid[loot], self.strongrooms[loot] = "$", room
        spare = [room for room in self.rooms if room not in self.strongrooms.values()]
        return self._corner(self._draws.pick(spare or self.rooms))

    def _corner(self, room: Room) -> Cell:
        """One of those furthest from the lamp, where a theft is least likely to show."""
        free = [cell for cell in room.corners if self._grid[cell] != "$"]
        free = [cell for cell in free if self._is_clear(cell)] or free
        return max(self._draws.shuffled(free), key=lambda cell: distance(cell, room.middle))

    def _is_clear(self, cell: Cell) -> bool:
        return not any(cell == way or adjacent(cell, way) for way in self._ways)
