"""One cell of each terrain, as it would look in full light."""

from functools import lru_cache
from itertools import product
from math import pi, sin
from random import Random

import pygame
from pygame import Rect, Surface

from footpad.ui.board.sprites import halo, sprite, stamp
from footpad.ui.kit import theme
from footpad.ui.kit.theme import Colour

VARIANTS = 8
FACE = 0.36
"""The share of a wall's cell in which its south face shows."""
WALL_TOP: Colour = theme.NIGHT
WALL_EDGE: Colour = (128, 140, 176)
GLASS: Colour = (150, 214, 255)
WOOD: Colour = (186, 128, 66)
FLAT: dict[str, Colour] = {
    ".": (178, 170, 164),
    "#": (30, 30, 40),
    "+": (176, 120, 62),
    "=": GLASS,
    "c": (168, 123, 71),
    "*": (66, 140, 79),
    "~": (222, 160, 88),  # so warm that it is still brown under the night's blue
    ",": (150, 116, 140),
}
_SIDE = 96
_GAP: Colour = (72, 44, 24)


@lru_cache(maxsize=256)
def tile(character: str, variant: int, size: int) -> Surface:
    """Plain floor, for a character that has no tile of its own, such as a door's or the start's."""
    master = _master(character if character in "#c*~," else ".", variant)
    return pygame.transform.smoothscale(master, (size, size))


def variant_at(x: int, y: int) -> int:
    return hash((x, y, x * y)) % VARIANTS


@lru_cache(maxsize=128)
def _master(character: str, variant: int) -> Surface:
    image, chance = Surface((_SIDE, _SIDE)), Random(variant)
    {"~": _boards, ",": _carpet, "#": _masonry, "*": _earth}.get(character, _flagstones)(image, chance)
    if character in "c*":
        stamp(image, halo(120, (0, 0, 0), 220), (52, 54))
        name, degrees = ("crate", chance.randint(-5, 5)) if character == "c" else ("bush", variant * 45)
        stamp(image, sprite(name, _SIDE, degrees), (48, 48))
    return image


def _shade(colour: Colour, change: int) -> Colour:
    red, green, blue = (min(255, max(0, part + change)) for part in colour)
    return red, green, blue


def _flagstones(image: Surface, chance: Random) -> None:
    base = _shade(FLAT["."], chance.randint(-6, 6))
    image.fill(_shade(FLAT["."], -42))
    pygame.draw.rect(image, _shade(base, 12), (2, 2, 92, 92), border_radius=7)
    pygame.draw.rect(image, base, (4, 5, 90, 89), border_radius=7)
    for _ in range(14):
        spot = chance.randint(12, 84), chance.randint(12, 84)
        pygame.draw.circle(image, _shade(base, chance.randint(-9, 7)), spot, chance.randint(2, 7))
    if chance.random() < 0.3:
        x = chance.randint(20, 70)
        pygame.draw.lines(
            image, _shade(base, -28), False, [(x, 3), (x + 7, 17), (x + 2, 26), (x + 11, 38)], 2
        )


def _earth(image: Surface, chance: Random) -> None:
    image.fill((84, 108, 78))
    for _ in range(30):
        x, y = chance.randint(0, _SIDE), chance.randint(0, _SIDE)
        pygame.draw.line(image, (108, 140, 90), (x, y), (x + chance.randint(-3, 3), y - 8), 2)


def _boards(image: Surface, chance: Random) -> None:
    """A plank runs on from cell to cell and seldom ends, since short ones look like bricks."""
    image.fill(_GAP)
    for y, change in (0, 0), (32, -20), (64, 12):
        wood = _shade(FLAT["~"], change)
        image.fill(wood, (0, y + 2, _SIDE, 28))
        for depth in 9, 16, 23:
            sway, waves = chance.uniform(-3.5, 3.5), chance.choice((1, 2))
            grain = [(x, y + depth + sway * sin(pi * waves * x / _SIDE)) for x in range(0, _SIDE + 1, 8)]
            pygame.draw.lines(image, _shade(wood, -34), False, grain, 2)
        x, mark = chance.randint(20, 76), chance.random()
        if mark < 0.15:  # a plank's end, nailed down
            image.fill(_GAP, (x - 1, y, 3, 32))
            for dx, dy in product((-8, 9), (9, 23)):
                pygame.draw.circle(image, _GAP, (x + dx, y + dy), 3)
        elif mark < 0.35:  # a knot
            pygame.draw.ellipse(image, _shade(wood, -40), (x - 13, y + 9, 26, 14))
            pygame.draw.ellipse(image, _shade(wood, -85), (x - 6, y + 12, 12, 8))


def _carpet(image: Surface, chance: Random) -> None:
    image.fill(FLAT[","])
    pygame.draw.rect(image, _shade(FLAT[","], -14), image.get_rect(), 2)
    pygame.draw.polygon(image, (178, 142, 160), [(48, 12), (84, 48), (48, 84), (12, 48)], 3)
    pygame.draw.polygon(image, (204, 172, 150), [(48, 39), (57, 48), (48, 57), (39, 48)])


def _masonry(image: Surface, chance: Random) -> None:
    image.fill((62, 58, 62))
    for row, y in enumerate(range(_SIDE - 36, _SIDE, 12)):
        for x in range(-16 * (row % 2), _SIDE, 32):
            image.fill(
                _shade((168, 156, 148), chance.randint(-14, 10) - 20 * row), Rect(x + 1, y + 1, 30, 10)
            )


@lru_cache(maxsize=16)
def wall_shadow(size: int, degrees: int) -> Surface:
    """The dark at the foot of a wall to the north, turned anticlockwise for the other sides."""
    strip = Surface((1, 16), pygame.SRCALPHA)
    for y in range(6):
        strip.set_at((0, y), (0, 0, 8, round(120 * (1 - y / 6) ** 2)))
    return pygame.transform.rotate(pygame.transform.smoothscale(strip, (size, size)), degrees)
