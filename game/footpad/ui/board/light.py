"""The light on a patch of the map, as colours to multiply the floor by."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from footpad.space.cells import Light
from footpad.space.features import FLAME, Lamp, Point
from footpad.ui.kit.theme import Colour

AMBIENT: dict[Light, Colour] = {"dark": (68, 82, 128), "dim": (116, 126, 168), "bright": (236, 228, 214)}
# Brightness by distance in radii. The two shelves are the rules' bright and dim light.
_RADII = (0, 0.5, 0.96, 1.12, 1.9, 2.08)
_STRENGTH = (1.3, 1.1, 0.96, 0.56, 0.36, 0)


class Pool(NamedTuple):
    """A lamp, and the polygon that its light reaches."""

    lamp: Lamp
    outline: tuple[Point, ...]


def reach(lamp: Lamp) -> float:
    return lamp.radius * _RADII[-1]


def glow_stops(colour: Colour | None, ambient: Light) -> tuple[tuple[float, Colour], ...]:
    """A lamp's light as a gradient: shares of its reach, each with its colour."""
    shares = [round(radius / _RADII[-1], 3) for radius in _RADII]
    return tuple((share, tuple(_ramp(colour, ambient)[round(255 * share)].tolist())) for share in shares)


def light_map(cells: Rect, grain: int, ambient: Light, pools: Iterable[Pool]) -> Surface:
    """The light on some cells, at `grain` pixels a cell. Scaling so coarse a map up softens the shadows."""
    image = Surface((cells.width * grain, cells.height * grain))
    image.fill(AMBIENT[ambient])
    for pool in pools:
        image.blit(
            _pool_on(pool, (cells.x, cells.y), image.size, grain, ambient), special_flags=pygame.BLEND_RGB_MAX
        )
    return image


@lru_cache(maxsize=256)
def _pool_on(
    pool: Pool, corner: tuple[int, int], size: tuple[int, int], grain: int, ambient: Light
) -> Surface:
    lamp, mask = pool.lamp, Surface(size)
    pygame.draw.polygon(mask, (255, 255, 255), ((np.array(pool.outline) - corner) * grain).tolist())
    x, y = ((np.arange(size[n]) + 0.5) / grain + corner[n] - lamp.at[n] - 0.5 for n in (0, 1))
    steps = np.hypot(x[:, None], y[None, :]) * (255 / reach(lamp))
    glow = pygame.surfarray.make_surface(_ramp(lamp.colour, ambient)[np.minimum(steps, 255).astype(np.uint8)])
    mask.blit(glow, special_flags=pygame.BLEND_RGB_MULT)
    return mask


@lru_cache(maxsize=64)
def _ramp(colour: Colour | None, ambient: Light) -> np.ndarray:
    flame = np.array(FLAME) if colour is None else (np.array(colour) + FLAME) / 2
    strength = np.interp(np.linspace(0, _RADII[-1], 256), _RADII, _STRENGTH)[:, None]
    night = np.array(AMBIENT[ambient])
    return np.asarray(np.clip(night + (flame - night) * strength, 0, 255), dtype=np.uint8)
