"""Where a picture lies on a map: the grid over it, and the part of it that the map shows."""

from dataclasses import dataclass
from math import floor, sqrt
from typing import TYPE_CHECKING

from footpad.formats.files.pictures import PLAY_PIXELS
from footpad.space.features import Point

if TYPE_CHECKING:
    from collections.abc import Callable

    from PIL.Image import Image

Box = tuple[float, float, float, float]
"""A picture's left, top, right and bottom edges, in the map's cells."""

_SLACK = 1e-9


@dataclass(frozen=True, slots=True)
class Grid:
    """Square cells of `size` pixels on a picture, with a corner of one of them at the pixel `offset`."""

    size: float
    offset: Point = (0, 0)

    def over(self, pixels: Point) -> tuple[tuple[int, int], Box]:
        """The size of the map that a picture makes, and its box. It has each cell whose centre is on it."""
        left, top = (0.5 - (start / self.size + 0.5) % 1 for start in self.offset)
        right, bottom = left + pixels[0] / self.size, top + pixels[1] / self.size
        columns, rows = (max(1, floor(edge + 0.5 + _SLACK)) for edge in (right, bottom))
        return (columns, rows), (left, top, right, bottom)


def written_box(box: Box | None, cells: tuple[int, int]) -> list[float] | None:
    """The value of a level's `picture_box`, which is left out if the picture just covers the map."""
    edges = [round(edge, 6) + 0 for edge in box or ()]
    return None if edges in ([], [0, 0, *cells]) else edges


def framed(load: "Callable[[], Image]", box: Box | None, cells: tuple[int, int]) -> "Image":
    """Crop and pad a picture so that it just covers the map."""
    from PIL import Image

    image = load()
    if box is None:
        return image
    left, top, right, bottom = box
    across, down = image.width / (right - left), image.height / (bottom - top)
    corners = -left * across, -top * down, (cells[0] - left) * across, (cells[1] - top) * down
    width, height = cells[0] * across, cells[1] * down
    shrink = min(1, sqrt(PLAY_PIXELS / (width * height)), PLAY_PIXELS / max(width, height))
    size = max(1, round(width * shrink)), max(1, round(height * shrink))
    return image.transform(size, Image.Transform.EXTENT, corners)
