"""Where the map lies on a surface."""

from dataclasses import dataclass
from math import floor

from pygame import Rect

from footpad.space.cells import OFFSETS, Cell
from footpad.space.features import Point
from footpad.space.space import Space

LARGEST_CELL = 96
PANS = {way: (90 * x, 90 * y) for way, (x, y) in OFFSETS.items()}
"""How many pixels a key pans by."""


@dataclass
class Camera:
    area: Rect
    """The part of the surface that shows the map."""
    size: int = 32
    """Pixels to a cell."""
    centre: Point = (0, 0)
    """The point of the map in the middle of `area`."""

    @classmethod
    def fitting(cls, space: Space, area: Rect, largest: int = LARGEST_CELL) -> "Camera":
        """A camera that shows the whole map, or as much as fits at one pixel a cell."""
        size = min(area.width // space.width, area.height // space.height, largest)
        return cls(area, max(1, size), (space.width / 2, space.height / 2))

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of the map's top left corner."""
        (x, y), area = self.centre, self.area
        return area.centerx - round(x * self.size), area.centery - round(y * self.size)

    def pixel(self, point: Point) -> tuple[int, int]:
        left, top = self.origin
        return left + round(point[0] * self.size), top + round(point[1] * self.size)

    def middle(self, cell: Point) -> tuple[int, int]:
        return self.pixel((cell[0] + 0.5, cell[1] + 0.5))

    def rect(self, cell: Point) -> Rect:
        return Rect(self.pixel(cell), (self.size, self.size))

    def point(self, pixel: tuple[int, int]) -> Point:
        left, top = self.origin
        return (pixel[0] - left) / self.size, (pixel[1] - top) / self.size

    def cell(self, pixel: tuple[int, int]) -> Cell:
        x, y = self.point(pixel)
        return floor(x), floor(y)

    def cells(self, margin: float = 0) -> Rect:
        """The cells in view, and this many more on each side."""
        (left, top), (right, bottom) = self.cell(self.area.topleft), self.cell(self.area.bottomright)
        return Rect(left, top, right - left + 1, bottom - top + 1).inflate(2 * margin + 2, 2 * margin + 2)

    def pan(self, dx: float, dy: float) -> None:
        """Move the view by pixels."""
        self.centre = self.centre[0] + dx / self.size, self.centre[1] + dy / self.size

    def zoom(self, steps: int, about: tuple[int, int] | None = None, smallest: int = 4) -> None:
        """Keep the point under `about` where it is."""
        about = about or self.area.center
        x, y = self.point(about)
        if steps <= 0:  # A huge map is fitted below `smallest`, and must not grow for being zoomed out.
            smallest = min(smallest, self.size)
        self.size = min(LARGEST_CELL, max(smallest, round(self.size * 1.2**steps)))
        now_x, now_y = self.point(about)
        self.centre = self.centre[0] + x - now_x, self.centre[1] + y - now_y

    def follow(self, point: Point, share: float = 1) -> None:
        """Pan toward having a point in the middle third of the view. `share` is how much of the way to go."""

        def along(centre: float, target: float, pixels: int) -> float:
            slack = pixels / self.size / 6
            return centre + (min(max(centre, target - slack), target + slack) - centre) * share

        self.centre = (
            along(self.centre[0], point[0], self.area.width),
            along(self.centre[1], point[1], self.area.height),
        )

    def keep_on(self, space: Space) -> None:
        """Centre a map that fits, and stop at the edges of one that does not."""

        def along(centre: float, cells: int, pixels: int) -> float:
            half = pixels / self.size / 2
            return cells / 2 if cells <= 2 * half else min(max(centre, half - 1), cells - half + 1)

        self.centre = (
            along(self.centre[0], space.width, self.area.width),
            along(self.centre[1], space.height, self.area.height),
        )
