"""Stands another program's lights and tokens, which may be anywhere, on cells where they can be."""

from functools import cached_property
from math import floor

from footpad import limits
from footpad.errors import FootpadError
from footpad.formats.importers.draft import Draft
from footpad.space.cells import Cell
from footpad.space.features import Lamp, Point
from footpad.space.geometry import UNIT, Segments, centre, is_clear, segments_of
from footpad.space.space import Space

_NUDGE = 2  # how many cells something may be moved to get it out of a wall


class Placer:
    """Adds things to a draft whose terrain and walls are finished."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._space = draft, Space(draft.rows, draft.walls)
        self._walls = Segments(segments_of(wall.points for wall in draft.walls)[0])
        self._taken: set[Cell] = set()
        self.moved = self.dropped = 0

    @cached_property
    def _doorways(self) -> set[Cell]:
        return {cell for door in self._space.doors for cell in door.blocks}

    def is_on_map(self, point: Point) -> bool:
        return 0 <= point[0] <= self._space.width and 0 <= point[1] <= self._space.height

    def stand(self, point: Point, *, alone: bool, joined_to: Cell | None = None) -> Cell | None:
        """The nearest cell with room to stand. One that is taken `alone` is not given out alone again."""
        space = self._space
        for cell in self._draft.cells_near(point, _NUDGE):
            if not space.can_stand(cell) or cell in self._doorways or (alone and cell in self._taken):
                continue
            if joined_to is None or space.connected(joined_to, cell):
                self.moved += cell != (floor(point[0]), floor(point[1]))
                if alone:
                    self._taken.add(cell)
                return cell
        self.dropped += 1
        return None

    def mark(self, point: Point, character: str) -> None:
        """Put the start, an exit or loot on the map."""
        if character == "@" and self._draft.has("@"):
            self.dropped += 1
        elif cell := self.stand(point, alone=True):
            self._draft.draw(cell, character)

    def hang_lamp(self, point: Point, reach: float, colour: tuple[int, int, int] | None) -> None:
        """Add a lamp at a point on the map, whose light ends `reach` cells away."""
        space, walls = self._space, self._walls
        # A torch hangs close to its wall, and the nearest centre may be on the other side.
        exact = round(point[0] * UNIT), round(point[1] * UNIT)
        nearby, cells = walls.ends[walls.numbers_near(*exact, 2 * UNIT)], self._draft.cells_near(point, 1)
        lit = (cell for cell in cells if space.can_stand(cell) and is_clear(exact, centre(cell), nearby))
        self._draft.lamps.append(Lamp(next(lit, cells[0]), self.radius(reach), colour))

    def radius(self, reach: float) -> float:
        """The radius of a lamp whose light ends at `reach`. Ours end at twice their radius."""
        return min(max(round(reach / 2, 3), 0.001), self._space.width + self._space.height)


def check_sentries(count: int) -> None:
    if count > limits.SENTRIES:
        raise FootpadError(f"there are more than {limits.SENTRIES:,} sentries, the limit. Remove some.")
