"""The lines that show where darkvision and blindsight end. They differ in shape as well as colour."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from footpad.ui.kit import theme
from footpad.ui.kit.theme import Colour

DARKVISION: Colour = (132, 208, 255)
BLINDSIGHT: Colour = (222, 150, 255)

Arc = np.ndarray
"""Points along a circle, as complex numbers of pixels from its centre."""


def draw_darkvision(surface: Surface, centre: complex, arc: Arc, size: float) -> None:
    """A line with teeth that point to the side on which it sees in the dark."""
    tips = arc * (1 - max(3, size * 0.17) / abs(arc[0]))
    # Out and back along each tooth, so that one call draws them all.
    pygame.draw.lines(surface, DARKVISION, False, _pixels(centre + np.column_stack([arc, tips, arc]).ravel()))
    _draw_line(surface, DARKVISION, centre, arc, size)


def draw_blindsight(surface: Surface, centre: complex, arc: Arc, size: float) -> None:
    """A double line, like a ripple."""
    inner = arc * (1 - max(3.5, size * 0.15) / abs(arc[0]))
    pygame.draw.aalines(surface, BLINDSIGHT, False, _pixels(centre + inner))
    _draw_line(surface, BLINDSIGHT, centre, arc, size)


@lru_cache(maxsize=4)
def sample(sense: str, size: int) -> Surface:
    """A piece of the edge of `darkvision` or `blindsight`, for a legend."""
    image = Surface((size, size), pygame.SRCALPHA)
    image.fill(theme.NIGHT)
    arc = 1.2 * size * np.exp(1j * np.linspace(-0.42, 0.42, 5))
    draw = draw_darkvision if sense == "darkvision" else draw_blindsight
    draw(image, complex(-0.45 * size, size / 2), arc, 1.5 * size)
    return image


def _draw_line(surface: Surface, colour: Colour, centre: complex, arc: Arc, size: float) -> None:
    """Thin lines side by side are smooth, where a thick one is jagged. The dark one is for lit floors."""
    for offset, ink in ((1.4, theme.NIGHT), (0.4, colour), (-0.4, colour))[: 3 if size >= 20 else 2]:
        pygame.draw.aalines(surface, ink, False, _pixels(centre + arc * (1 + offset / abs(arc[0]))))


def _pixels(points: Arc) -> list[list[float]]:
    pixels: list[list[float]] = points.view(float).reshape(-1, 2).tolist()
    return pixels
