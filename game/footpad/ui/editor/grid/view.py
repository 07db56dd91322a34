"""Shows a picture at any zoom, with a grid over it."""

from math import ceil, log2
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from footpad.space.features import Point
from footpad.ui.editor.grid.fitting import Fitting
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Pixel, clipped

if TYPE_CHECKING:
    from PIL.Image import Image

_SMALLEST_COPY = 512
_CLOSEST = 4  # screen pixels to one of the picture's
_NEAREST_LINES = 4  # screen pixels
_INK = (0, 240, 255)


class PictureView:
    def __init__(self, picture: "Image") -> None:
        self._copies = [picture]
        """Each is half the size of the last, so that no frame has to shrink the whole picture."""
        while min(self._copies[-1].size) > _SMALLEST_COPY:
            self._copies.append(self._copies[-1].reduce(2))
        self._area, self._zoom, self._corner = Rect(0, 0, 0, 0), 1.0, (0.0, 0.0)
        self._drawn: tuple[object, Surface] | None = None

    def place(self, area: Rect) -> None:
        if area != self._area:
            self._area = area
            self.fit()

    def fit(self) -> None:
        (width, height), self._zoom = self._copies[0].size, self._fitting_zoom
        self._hold((width / 2, height / 2), self._area.center)

    def zoom(self, steps: int, about: Pixel | None = None) -> None:
        about, least = about or self._area.center, self._fitting_zoom
        point = self.point(about)
        self._zoom = min(max(self._zoom * 1.3**steps, least), max(least, _CLOSEST))
        self._hold(point, about)

    def pan(self, across: float, down: float) -> None:
        x, y = self.point((self._area.centerx + across, self._area.centery + down))
        width, height = self._copies[0].size
        self._hold((min(max(x, 0), width), min(max(y, 0), height)), self._area.center)

    def covers(self, pixel: Pixel | None) -> bool:
        return pixel is not None and self._area.collidepoint(pixel)

    def point(self, pixel: Point) -> Point:
        """The place on the picture that is under a pixel of the window."""
        return (pixel[0] - self._corner[0]) / self._zoom, (pixel[1] - self._corner[1]) / self._zoom

    def pixel(self, point: Point) -> Pixel:
        return round(self._corner[0] + point[0] * self._zoom), round(self._corner[1] + point[1] * self._zoom)

    @property
    def _fitting_zoom(self) -> float:
        width, height = self._copies[0].size
        return 0.97 * min(self._area.width / width, self._area.height / height)

    def _hold(self, point: Point, pixel: Pixel) -> None:
        self._corner = pixel[0] - point[0] * self._zoom, pixel[1] - point[1] * self._zoom

    def draw(self, surface: Surface, fitting: Fitting, grabbed: Point | None) -> None:
        """`grabbed` is the crossing that a drag has, or would have."""
        surface.fill(theme.NIGHT, self._area)
        (left, top), (right, bottom) = self.pixel((0, 0)), self.pixel(self._copies[0].size)
        shown = Rect(left, top, right - left, bottom - top).clip(self._area)
        if not shown:
            return
        surface.blit(self._part(shown), shown)
        with clipped(surface, shown):
            if fitting.grid.size * self._zoom >= _NEAREST_LINES:
                self._draw_lines(surface, fitting, shown)
        with clipped(surface, self._area):
            for point, colour in (grabbed, theme.TEXT), (fitting.grid.offset, theme.GOLD):
                if point:  # A ring, so that the crossing under it can be seen.
                    pygame.draw.aacircle(surface, theme.NIGHT, self.pixel(point), 11, 5)
                    pygame.draw.aacircle(surface, colour, self.pixel(point), 10, 3)

    def _draw_lines(self, surface: Surface, fitting: Fitting, shown: Rect) -> None:
        (left, top), (right, bottom) = self.point(shown.topleft), self.point(shown.bottomright)
        down, across = Surface((2, shown.height), pygame.SRCALPHA), Surface((shown.width, 2), pygame.SRCALPHA)
        for line, bright in (down, (1, shown.height)), (across, (shown.width, 1)):
            line.fill((*theme.NIGHT, 110))  # a dark edge, for pale floors
            line.fill((*_INK, 200), ((0, 0), bright))
        surface.fblits([(down, (self.pixel((x, 0))[0], shown.y)) for x in fitting.lines(0, left, right)])
        surface.fblits([(across, (shown.x, self.pixel((0, y))[1])) for y in fitting.lines(1, top, bottom)])

    def _part(self, shown: Rect) -> Surface:
        from PIL.Image import Resampling

        key = self._zoom, self._corner, tuple(shown)
        if self._drawn is None or self._drawn[0] != key:
            halvings = min(max(0, int(-log2(self._zoom))), len(self._copies) - 1)
            copy, corners = (
                self._copies[halvings],
                (*self.point(shown.topleft), *self.point(shown.bottomright)),
            )
            left, top, right, bottom = (
                min(max(edge / 2**halvings, 0), side)
                for edge, side in zip(corners, copy.size * 2, strict=True)
            )
            x, y = int(left), int(top)
            part = copy.crop((x, y, max(x + 1, ceil(right)), max(y + 1, ceil(bottom))))
            part = part.resize(shown.size, Resampling.BILINEAR, (left - x, top - y, right - x, bottom - y))
            self._drawn = key, pygame.image.frombytes(part.convert("RGBA").tobytes(), shown.size, "RGBA")
        return self._drawn[1]
