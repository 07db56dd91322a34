"""Lays out one walled compound: a yard, a house of rooms, lamps, loot and patrols."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from footpad.dice.seeded import SeededDice
from footpad.formats.files.toml_text import Table, level_toml
from footpad.space.cells import DIRECTIONS, Cell, adjacent, toward, turn
from footpad.space.space import Space

T = TypeVar("T")

_YARD = 3
_LEAST_ROOM = 4
_MOST_DOORS = 2
_BEAT = 24
"""Every patrol takes this many ticks or a multiple, so the whole level repeats soon and can be proved."""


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
    """One layout. It draws on our own dice, not `random`, so a seed gives the same level on every Python."""

    def __init__(self, seed: int, width: int, height: int, difficulty: int) -> None:
        self._dice, self._difficulty = SeededDice(seed), difficulty
        self._width, self._height = width, height
        self._grid = {(x, y): "#" for y in range(height) for x in range(width)}
        self._ways: list[Cell] = []
        self._yard = Room(1, 1, width - 2, height - 2)
        self._house = Room(_YARD + 2, _YARD + 1, width - _YARD - 3, height - _YARD - 2)
        self._lamps: list[Table] = []
        self._sentries: list[Table] = []
        self._taken: set[Cell] = set()
        self._paint(self._yard.cells, ".")
        self._paint(Room(*(edge + n for edge, n in zip(self._house, (-1, -1, 1, 1), strict=True))).cells, "#")
        self._rooms = self._divide(self._house)
        self._pierce()
        self._furnish()
        self._man()

    def text(self, name: str, rules: str | Table) -> str:
        head: dict[str, object] = {
            "name": name,
            "about": "Take the loot from the house, and leave by the far corner of the yard.",
        }
        head |= {"rules": rules, "light": "dark"}
        return level_toml(head, self._rows(), {"sentry": self._sentries, "lamp": self._lamps})

    def _rows(self) -> list[str]:
        return ["".join(self._grid[x, y] for x in range(self._width)) for y in range(self._height)]

    def _pick(self, options: Sequence[T]) -> T:
        return options[self._dice.below(len(options))]

    def _shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self._dice.below(1 << 30))

    def _paint(self, cells: Sequence[Cell], mark: str) -> None:
        self._grid.update(dict.fromkeys(cells, mark))

    def _divide(self, room: Room) -> list[Room]:
        left, top, right, bottom = room
        across = right - left > (bottom - top) * 1.3
        low, high = (left, right) if across else (top, bottom)
        cuts = range(low + _LEAST_ROOM, high - _LEAST_ROOM + 1)
        if not cuts or (high - low < 2 * _LEAST_ROOM + 2 and self._dice.below(2)):
            self._paint(room.cells, self._pick("...,,~" if self._difficulty > 1 else "..,"))
            return [room]
        cut = self._pick(cuts)
        if across:
            return self._divide(room._replace(right=cut - 1)) + self._divide(room._replace(left=cut + 1))
        return self._divide(room._replace(bottom=cut - 1)) + self._divide(room._replace(top=cut + 1))

    def _pierce(self) -> None:
        """Join most neighbouring rooms, so that there are loops, and let a few open on the yard."""
        owner = {cell: number for number, room in enumerate(self._rooms) for cell in room.cells}
        between: dict[tuple[int, int], list[Cell]] = {}
        for x, y in (cell for cell in self._yard.cells if self._grid[cell] == "#"):
            for a, b in (((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))):
                if "#" not in (self._grid[a], self._grid[b]):
                    first, second = sorted((owner.get(a, -1), owner.get(b, -1)))
                    between.setdefault((first, second), []).append((x, y))
        outer = 0
        for (first, _), cells in self._shuffled(list(between.items())):
            outer += first < 0
            way = self._pick(cells)
            if first < 0 and outer > max(2, len(self._rooms) // 3):
                self._grid[way] = "="
            else:
                self._grid[way] = "+" if first < 0 and outer <= _MOST_DOORS else "."
                self._ways.append(way)

    def _furnish(self) -> None:
        start, _, way_out, _ = self._yard.corners if self._dice.below(2) else self._yard.corners[::-1]
        indoors = set(self._house.cells)
        outside = [cell for cell in self._yard.cells if self._grid[cell] == "." and cell not in indoors]
        for x, y in self._shuffled(outside)[: len(outside) // 14]:
            clump = [(x, y), (x + 1, y), (x, y + 1)]
            self._paint([cell for cell in clump if cell in outside and self._is_clear(cell)], "*")
        for room in self._rooms:
            inner = Room(room.left + 1, room.top + 1, room.right - 1, room.bottom - 1).cells
            self._paint([c for c in self._shuffled(inner)[: len(inner) // 8] if c != room.middle], "c")
            if self._dice.below(6) <= self._difficulty:
                self._lamps.append({"at": room.middle, "radius": self._pick((1.5, 1.5, 2, 2.5))})
        for cell in self._shuffled(outside)[: 1 + self._difficulty // 2 + len(self._rooms) // 4]:
            if abs(cell[0] - start[0]) > 6:
                self._lamps.append({"at": cell, "radius": 1.5})
        furthest = sorted(self._rooms, key=lambda room: -abs(room.middle[0] - start[0]))
        for room in self._shuffled(furthest[: max(2, len(furthest) // 2)])[: 1 + (self._difficulty > 2)]:
            loot = self._pick([cell for cell in room.corners if self._is_clear(cell)] or room.corners)
            self._grid[loot] = "$"
            self._post_by(loot, room)
        self._grid[start], self._grid[way_out] = "@", ">"
        self._taken.add(start)

    def _is_clear(self, cell: Cell) -> bool:
        return not any(cell == way or adjacent(cell, way) for way in self._ways)

    def _post_by(self, loot: Cell, room: Room) -> None:
        """Post a sentry with its back to the loot, so that taking it needs a check."""
        near = [c for c in room.cells if 2 <= (c[0] - loot[0]) ** 2 + (c[1] - loot[1]) ** 2 <= 4]
        spots = [cell for cell in near if self._grid[cell] in ".,~" and self._is_clear(cell)]
        if spots and self._difficulty > 1:
            at = self._pick(spots)
            self._add([{"at": at}], facing=toward(loot, at))

    def _man(self) -> None:
        space = Space(self._rows())
        wanted = len(self._sentries) + max(1, len(self._rooms) * (1 + self._difficulty) // 7)
        laps = [self._yard_lap()] if self._difficulty > 1 else []
        for room in self._shuffled(self._rooms * 2):
            others = sorted(
                self._rooms,
                key=lambda r: abs(r.middle[0] - room.middle[0]) + abs(r.middle[1] - room.middle[1]),
            )
            laps.append(
                [room.middle] + [self._pick(others[1:4] or others).middle] * bool(self._dice.below(3))
            )
        for stops in laps:
            paths = [space.path(a, b) for a, b in pairwise([*stops, stops[0]])]
            if len(self._sentries) < wanted and stops[0] not in self._taken and all(paths):
                walked = sum(len(path.cells) - 1 for path in paths if path)
                self._add(self._timed(stops * (2 // len(stops)), walked), lantern=self._lantern(walked))

    def _yard_lap(self) -> list[Cell]:
        y = self._pick((2, self._height - 3))
        return [(self._width - 6, y), (max(9, self._width - 24), y)]

    def _timed(self, stops: list[Cell], walked: int) -> list[Table]:
        spare = -(walked + 2 * len(stops)) % _BEAT + 2 * len(stops)
        facing = self._pick(DIRECTIONS[::2])
        waits = (spare // 2, spare - spare // 2)
        return [{"at": at, "wait": waits[n], "face": turn(facing, 4 * n)} for n, at in enumerate(stops)]

    def _lantern(self, walked: int) -> float | None:
        return 1.5 if walked and self._dice.below(6) < self._difficulty - 1 else None

    def _add(self, route: list[Table], **keys: object) -> None:
        cast = ("guard", "guard", "veteran", "hound", "captain")[: self._difficulty]
        at = route[0]["at"]
        assert isinstance(at, tuple)
        self._taken.add(at)
        self._sentries.append({"creature": self._pick(cast), "route": route, **keys})
