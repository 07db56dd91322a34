"""The pictures of the editor's tools."""

from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface

from footpad.ui.board import tiles
from footpad.ui.board.shapes import brackets, stroke
from footpad.ui.board.sprites import sprite
from footpad.ui.editor.tools import Tool
from footpad.ui.kit import theme

INKS = {"wall": tiles.WALL_EDGE, "door": tiles.WOOD, "window": tiles.GLASS, "+": tiles.WOOD, "=": tiles.GLASS}
_SPRITES = {"start": "thief", "ally": "commoner", "sentry": "guard", "crowd": "commoner"}


@lru_cache(maxsize=128)
def icon(tool: Tool, size: int) -> Surface:
    if tool.name == "prompt":
        return bubble(size)
    if tool.group == "Place" or tool.name == "crowd":
        return sprite(_SPRITES.get(tool.name, tool.name), size)
    image = Surface((size, size), pygame.SRCALPHA)
    whole = image.get_rect()
    inner = whole.scale_by(0.6)
    if tool.group == "Paint cells":
        image.blit(tiles.tile(tool.makes, 0, size))
        if tool.makes in INKS:
            image.fill(INKS[tool.makes], whole.scale_by(1, 0.35))
    elif tool.name == "trace":
        corners = inner.bottomleft, inner.topleft, inner.topright, inner.midright
        for a, b in pairwise(corners):
            stroke(image, INKS[tool.makes], a, b, size / 7)
        for corner in corners:
            pygame.draw.aacircle(image, theme.GOLD, corner, size / 10)
    elif tool.name == "crop":
        for shift in -size // 8, size // 8:
            pygame.draw.rect(image, theme.TEXT, inner.move(shift, shift), 1)
    elif tool.group == "Thin walls":
        stroke(image, INKS[tool.makes], inner.bottomleft, inner.topright, size / 5)
    elif tool.name == "erase":
        stroke(image, theme.BAD, inner.bottomleft, inner.topright, size / 7)
        stroke(image, theme.BAD, inner.topleft, inner.bottomright, size / 7)
    else:
        brackets(image, whole.scale_by(0.8), theme.TEXT)
    return image


@lru_cache(maxsize=8)
def bubble(size: int) -> Surface:
    image = Surface((size, size), pygame.SRCALPHA)
    body = image.get_rect().scale_by(0.8, 0.55).move(0, -size // 10)
    pygame.draw.polygon(image, theme.SOUND, [body.center, body.midleft, (size * 0.3, size * 0.9)])
    pygame.draw.rect(image, theme.SOUND, body, border_radius=size // 5)
    for dot in -1, 0, 1:
        pygame.draw.aacircle(image, theme.NIGHT, (body.centerx + dot * size / 5, body.centery), size / 16)
    return image
