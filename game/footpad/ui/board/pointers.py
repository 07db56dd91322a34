"""Badges round the edge of the view, which point to the loot and exits that lie outside it."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

import pygame
from pygame import Surface, Vector2

from footpad.sim.game import Game
from footpad.space.cells import Cell
from footpad.ui.board.camera import Camera
from footpad.ui.board.sprites import sprite, stamp
from footpad.ui.kit import theme

_COLOURS = {"loot": theme.GOLD, "optional": theme.MIND, "exit": theme.GOOD}
_MOST_OF_A_KIND = 3


def pointers(camera: Camera, game: Game, margin: int) -> Iterator[tuple[str, Vector2, Vector2]]:
    """The nearest of each kind: its sprite, the pixel for its badge, and the way to it from there."""
    level, inner = game.level, camera.area.inflate(-2 * margin, -2 * margin)
    left = [cell for number, cell in enumerate(level.loot) if not game.state.world.taken >> number & 1]
    kinds: dict[str, list[Cell]] = {
        "exit": list(game.exits),
        "optional": [cell for cell in left if cell in level.optional],
        "loot": [cell for cell in left if cell not in level.optional],
    }
    for name, cells in kinds.items():
        beyond = (cell for cell in cells if not camera.area.collidepoint(camera.middle(cell)))
        for cell in sorted(beyond, key=lambda cell: dist(cell, camera.centre))[:_MOST_OF_A_KIND]:
            if line := inner.clipline(inner.center, camera.middle(cell)):
                yield name, Vector2(line[1]), (Vector2(camera.middle(cell)) - inner.center).normalize()


def draw_pointers(surface: Surface, camera: Camera, game: Game, radius: int) -> None:
    for name, at, way in pointers(camera, game, round(1.7 * radius)):
        tip = [at + way * 1.6 * radius, *(at + way.rotate(turn) * radius for turn in (-35, 35))]
        pygame.draw.polygon(surface, _COLOURS[name], tip)
        stamp(surface, _badge(name, radius), (at.x, at.y))


@lru_cache(maxsize=12)
def _badge(name: str, radius: int) -> Surface:
    image = Surface((2 * radius + 3, 2 * radius + 3), pygame.SRCALPHA)
    middle = image.get_rect().center
    pygame.draw.aacircle(image, _COLOURS[name], middle, radius)
    pygame.draw.aacircle(image, theme.NIGHT, middle, radius - 2)
    stamp(image, sprite(name, round(1.3 * radius)), middle)
    return image
