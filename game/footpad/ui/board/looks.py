"""How one creature is told from another that has the same sprite. It depends only on the creature."""

from colorsys import hsv_to_rgb
from typing import NamedTuple
from zlib import crc32

import numpy as np
import pygame

from footpad.ui.board.tokens import Token
from footpad.ui.kit import theme
from footpad.ui.kit.theme import Colour

_TWO_LETTERS_FROM = 34
_LETTER_FROM = 14
_MARGIN = 8  # The badge is at least this far out, or it would hide a small figure.
_LEAST_BRIGHTNESS = 0.6


class Look(NamedTuple):
    sprite: str
    name: str = ""
    """Gives the tint and the initial. It is empty for the creature that the sprite was drawn for."""
    token: Token | None = None


def colour_of(name: str) -> Colour:
    """The same on every machine, and in every level."""
    number = crc32(name.casefold().encode(errors="replace"))
    red, green, blue = hsv_to_rgb(number % 360 / 360, (0.5, 0.75)[number // 360 % 2], 1)
    # A pure blue would be lost on a night floor, and so would the dark letter on it.
    lift = max(0, 1 - (1 - _LEAST_BRIGHTNESS) / (1 - 0.3 * red - 0.59 * green - 0.11 * blue))
    red, green, blue = (round(255 * (part + (1 - part) * lift)) for part in (red, green, blue))
    return red, green, blue


def initials(name: str) -> str:
    """`Go` for a goblin, and `GB` for a goblin boss."""
    words = name.split() or ["?"]
    return words[0][0].upper() + (words[-1][0].upper() if words[1:] else words[0][1:2])


def dye(image: pygame.Surface, name: str) -> None:
    """Multiplying would turn a red coat black, so the colour goes by brightness. Outlines stay dark."""
    pixels = pygame.surfarray.pixels3d(image)
    dyed = (pixels.max(axis=2, keepdims=True) / 255) ** 0.7 * np.array(colour_of(name))
    pixels[:] = 0.85 * dyed + 0.15 * pixels


def with_initial(image: pygame.Surface, name: str, size: int) -> pygame.Surface:
    """A figure that is `size` pixels across, still in the middle, with a badge at its lower right."""
    if size < _LETTER_FROM:
        return image
    text = initials(name)[: 1 + (size >= _TWO_LETTERS_FROM)]
    letters = theme.lettering(text, min(18, max(10, round(size * 0.24))), theme.NIGHT, True)
    letters = letters.subsurface(letters.get_bounding_rect())
    marked = pygame.Surface((image.width + 2 * _MARGIN, image.height + 2 * _MARGIN), pygame.SRCALPHA)
    marked.blit(image, (_MARGIN, _MARGIN))
    whole, out = marked.get_rect(), max(_MARGIN, size * 0.27)
    badge = letters.get_rect(center=(whole.centerx + out, whole.centery + out)).inflate(4, 4)
    pygame.draw.rect(marked, theme.NIGHT, badge.inflate(2, 2), border_radius=4)
    pygame.draw.rect(marked, colour_of(name), badge, border_radius=3)
    marked.blit(letters, letters.get_rect(center=badge.center))
    return marked
