"""Lines, patterns and labels that the board's layers share."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from footpad.space.cells import Cell
from footpad.space.features import Point
from footpad.ui.board.camera import Camera
from footpad.ui.kit import theme
from footpad.ui.kit.theme import Colour

Pattern = Literal["solid", "stripes", "cross", "dot"]


def stroke(surface: Surface, colour: Colour, a: Point, b: Point, width: float) -> None:
    """A line with round ends, as thick at every angle."""
    along = Vector2(b) - a
    if width < 2 or not along:
        pygame.draw.line(surface, colour, a, b)
        return
    side = along.normalize().rotate(90) * (width - 1) / 2
    corners = [a + side, b + side, b - side, a - side]
    pygame.draw.polygon(surface, colour, corners)
    if along.x and along.y:
        pygame.draw.aalines(surface, colour, True, corners)
    for end in (a, b):
        pygame.draw.circle(surface, colour, end, width / 2)


def dashes(surface: Surface, colour: Colour, points: Iterable[Point], dash: float, width: int = 1) -> None:
    for a, b in pairwise(points):
        if ends := surface.get_clip().clipline(a, b):
            start, end = Vector2(ends[0]), Vector2(ends[1])
            count = max(1, round(start.distance_to(end) / max(2, dash) / 2))
            step = (end - start) / count
            head, tail = start + step * 0.25, start + step * 0.75
            for _ in range(count):
                pygame.draw.line(surface, colour, head, tail, width)
                head += step
                tail += step


def dots(surface: Surface, colour: Colour, points: Sequence[Sequence[float]], gap: float) -> None:
    """Draw evenly spaced dots along a line through these points."""
    xs, ys = np.array(points).T
    along = np.concatenate([[0], np.hypot(np.diff(xs), np.diff(ys)).cumsum()])
    marks, dot = np.arange(0, along[-1], gap), swatch(2, colour, 200)
    spots = zip(np.interp(marks, along, xs).tolist(), np.interp(marks, along, ys).tolist(), strict=True)
    surface.fblits([(dot, spot) for spot in spots])


def pointer(surface: Surface, colour: Colour, centre: Point, degrees: float, near: float, far: float) -> None:
    """An arrowhead, between two distances from a centre."""
    ahead = Vector2(1, 0).rotate(degrees)
    side, base = ahead.rotate(90) * (far - near) * 0.8, centre + ahead * near
    corners = [base + side, centre + ahead * far, base - side]
    pygame.draw.polygon(surface, colour, corners)
    pygame.draw.aalines(surface, colour, True, corners)


@lru_cache(maxsize=256)
def swatch(size: int, colour: Colour, alpha: int, pattern: Pattern = "solid") -> Surface:
    """A see-through cell. Patterns join up from one cell to the next."""
    image = Surface((96, 96), pygame.SRCALPHA)
    image.fill((*colour, alpha if pattern in ("solid", "cross") else alpha // 5))
    if pattern == "stripes":
        for x in range(0, 193, 24):
            # A dark edge, for pale floors.
            pygame.draw.line(image, (*theme.NIGHT, alpha * 2 // 3), (x + 14, -8), (x - 98, 104), 5)
            pygame.draw.line(image, (*colour, alpha), (x + 8, -8), (x - 104, 104), 7)
    elif pattern == "cross":  # Without colour vision, a red tint alone is just more floor.
        for left, right in ((35, 61), (61, 35)):
            pygame.draw.line(image, (255, 214, 204, 190), (left, 35), (right, 61), 8)
    elif pattern == "dot":
        pygame.draw.circle(image, (*colour, alpha), (48, 48), 7)
    return pygame.transform.smoothscale(image, (size, size))


def shade(surface: Surface, camera: Camera, heat: Mapping[Cell, float], colour: Colour) -> None:
    """A heat map from 0 to 1. Hotter cells have both a stronger tint and a larger square."""
    view, size, (left, top) = camera.cells(), camera.size, camera.origin
    surface.fblits(
        (_heat(size, colour, min(10, round(value * 9) + 1)), (left + x * size, top + y * size))
        for (x, y), value in heat.items()
        if value > 0.005 and view.collidepoint(x, y)
    )


@lru_cache(maxsize=64)
def _heat(size: int, colour: Colour, tenths: int) -> Surface:
    image = swatch(size, colour, 14 + 7 * tenths).copy()
    square = image.get_rect().scale_by(0.1 + 0.055 * tenths)
    pygame.draw.rect(image, (*colour, 160), square, border_radius=size // 10)
    return image


def fence(
    surface: Surface, camera: Camera, cells: Collection[Cell], colour: Colour, dotted: bool = True
) -> None:
    """Dot or tint a region, and draw its border."""
    view = camera.cells()
    fill = swatch(camera.size, colour, 110, "dot") if dotted else swatch(camera.size, colour, 22)
    for x, y in (cell for cell in cells if view.collidepoint(cell)):
        rect = camera.rect((x, y))
        surface.blit(fill, rect)
        corners = pairwise([rect.topleft, rect.topright, rect.bottomright, rect.bottomleft, rect.topleft])
        for beyond, (a, b) in zip(((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)), corners, strict=True):
            if beyond not in cells:
                pygame.draw.line(surface, colour, a, b, 2)


@lru_cache(maxsize=256)
def tag(text: str, size: int, colour: Colour, fill: Colour = theme.NIGHT) -> Surface:
    """A word on a pill, which reads over any floor."""
    words = theme.lettering(text, size, colour, True, size * 24)
    height = words.height + size // 6
    image = Surface((max(height, words.width + size), height), pygame.SRCALPHA)
    pygame.draw.rect(image, (*fill, 235), image.get_rect(), border_radius=height // 2)
    image.blit(words, words.get_rect(center=image.get_rect().center))
    return image


def brackets(surface: Surface, rect: Rect, colour: Colour, width: int = 2) -> None:
    """The four corners of a rectangle."""
    arm = rect.width // 4
    for x, dx in ((rect.left, arm), (rect.right - 1, -arm)):
        for y, dy in ((rect.top, arm), (rect.bottom - 1, -arm)):
            pygame.draw.lines(surface, colour, False, [(x + dx, y), (x, y), (x, y + dy)], width)


def knob(surface: Surface, centre: tuple[int, int], colour: Colour, radius: float) -> None:
    pygame.draw.aacircle(surface, theme.NIGHT, centre, radius + 2)
    pygame.draw.aacircle(surface, colour, centre, radius)
