"""A level's floor as a picture, for a program that brings its own light, doors and tokens."""

import pygame
from PIL import Image

from footpad.sim.setup.level import Level
from footpad.ui.board.ground import GroundLayer

_DRAWN_CELL, _LARGEST_CELL = 70, 256
_LONGEST_SIDE = 8192


def floor_of(level: Level) -> tuple[Image.Image, int]:
    """The level's own picture if it has one, and else the drawn one; with its pixels to a cell."""
    space = level.space
    most = _LONGEST_SIDE // max(space.width, space.height)
    if not level.picture:
        floor, walls = drawn_floor(level, cell := min(_DRAWN_CELL, most))
        floor.paste(walls, mask=walls)
        return floor, cell
    image = level.picture()
    cell = min(max(1, round(image.width / space.width)), _LARGEST_CELL, most)
    return image.resize((space.width * cell, space.height * cell), Image.Resampling.LANCZOS), cell


def drawn_floor(level: Level, cell: int) -> tuple[Image.Image, Image.Image]:
    """As the window draws them before it adds light: the floor, and the walls on a clear ground."""
    floor, tops = GroundLayer(level).unlit(cell)
    return (
        Image.frombytes("RGB", floor.size, pygame.image.tobytes(floor, "RGB")),
        Image.frombytes("RGBA", tops.size, pygame.image.tobytes(tops, "RGBA")),
    )
