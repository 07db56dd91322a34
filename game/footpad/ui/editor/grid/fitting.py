"""A grid that is being fitted to a picture. Lengths are in the picture's own pixels."""

from math import ceil

from footpad import limits
from footpad.editing.reframing import SMALLEST_SIDE
from footpad.formats.files.framing import Box, Grid
from footpad.space.features import Point


class Fitting:
    """The grid's offset is its pin: the crossing that stays where it is while the grid is stretched."""

    def __init__(self, pixels: tuple[int, int], box: Box) -> None:
        self.pixels = pixels
        size = pixels[0] / (box[2] - box[0])
        self.grid = Grid(size, (-box[0] * size, -box[1] * pixels[1] / (box[3] - box[1])))
        self.pin(self.crossing((pixels[0] / 5, pixels[1] / 5)))  # in view, with room to stretch away from it

    @property
    def cells(self) -> tuple[int, int]:
        return self.grid.over(self.pixels)[0]

    @property
    def offset(self) -> Point:
        """The first crossing on the picture."""
        x, y = (round(start % self.grid.size, 2) % round(self.grid.size, 2) for start in self.grid.offset)
        return x, y

    def crossing(self, point: Point) -> Point:
        """The crossing nearest to a point."""
        size, pin = self.grid.size, self.grid.offset
        x, y = (pin[n] + round((point[n] - pin[n]) / size) * size for n in (0, 1))
        return x, y

    def lines(self, axis: int, start: float, stop: float) -> list[float]:
        size, pin = self.grid.size, self.grid.offset[axis]
        return [pin + n * size for n in range(ceil((start - pin) / size), ceil((stop - pin) / size))]

    def pin(self, point: Point) -> None:
        self.grid = Grid(self.grid.size, point)

    def nudge(self, across: float, down: float) -> None:
        self.pin((self.grid.offset[0] + across, self.grid.offset[1] + down))

    def resize(self, size: float) -> None:
        """Keep to the sizes that make a map which is allowed."""
        least, most = max(self.pixels) / (limits.MAP_SIDE - 1), min(self.pixels) / SMALLEST_SIDE
        self.grid = Grid(max(min(size, most), least), self.grid.offset)

    def stretch(self, arm: complex, point: Point) -> None:
        """Bring the crossing that is `arm` cells from the pin as near to a point as square cells allow."""
        reach = complex(*point) - complex(*self.grid.offset)
        self.resize((reach / arm).real)

    def arm_to(self, point: Point) -> complex:
        """The cells from the pin to the crossing nearest a point."""
        return (complex(*self.crossing(point)) - complex(*self.grid.offset)) / self.grid.size
