"""The pictures in assets/sprites, at any size. Creatures are drawn from above, facing east."""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import pygame

from footpad.rules.core.creature import Creature
from footpad.ui.board.looks import Look, dye, with_initial
from footpad.ui.board.tokens import round_token, usable_token
from footpad.ui.kit.theme import Colour

BULK = {"tiny": 0.8, "small": 1.05, "medium": 1.3, "large": 1.6, "huge": 1.95, "gargantuan": 2.3}
"""How many cells wide a creature's picture is."""
WHITE: Colour = (255, 255, 255)
_TOKEN_SHARE = 0.74  # A sprite has room round it for a weapon, and a token needs none.
_BY_MIND = {"intelligent": "guard", "beast": "hound", "undead": "skeleton", "construct": "automaton"}


@cache
def _files() -> dict[str, Path]:
    return {file.stem: file for file in (Path(str(files("footpad.assets"))) / "sprites").glob("*.svg")}


def look_of(creature: Creature) -> Look:
    """Its token, or else its sprite, with a tint and an initial unless the sprite was drawn for it."""
    name = _sprite_of(creature)
    is_own = name == creature.name.lower() == (creature.look or "").lower()
    return Look(
        name, "" if is_own else creature.name, usable_token(creature.token) if creature.token else None
    )


def _sprite_of(creature: Creature) -> str:
    """The creature's own sprite, or else one that suits its mind and size."""
    if creature.look and creature.look.lower() in _files():
        return creature.look.lower()
    big = creature.mind == "intelligent" and BULK[creature.size] > BULK["medium"]
    return "giant" if big else _BY_MIND[creature.mind]


@lru_cache(maxsize=128)
def _drawn(name: str, size: int, wearer: str) -> pygame.Surface:
    image = pygame.image.load_sized_svg(_files()[name], (size, size))
    image = image.convert(pygame.Surface((1, 1), pygame.SRCALPHA))  # the pixel order that blits fastest
    if wearer:
        dye(image, wearer)
    return image


@lru_cache(maxsize=768)
def sprite(what: str | Look, size: int, degrees: int = 0, tint: Colour = WHITE) -> pygame.Surface:
    """Turned clockwise, though a token or an initial stays upright. It is shared, so do not draw on it."""
    look = Look(what) if isinstance(what, str) else what
    if look.token:
        image = round_token(look.token, max(1, round(size * _TOKEN_SHARE)))
    else:
        # Turning at twice the size keeps the outlines crisp.
        image = pygame.transform.rotate(_drawn(look.sprite, 2 * max(1, size), look.name), -degrees)
        image = pygame.transform.smoothscale(image, (image.width // 2, image.height // 2))
        if look.name:
            image = with_initial(image, look.name, size)
    if tint != WHITE:
        image.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    return image


@lru_cache(maxsize=64)
def halo(size: int, colour: Colour, alpha: int) -> pygame.Surface:
    """A soft disc, for glows and shadows."""
    image = pygame.Surface((48, 48), pygame.SRCALPHA)
    image.fill((*colour, 0))
    for radius in range(23, 0, -1):
        pygame.draw.circle(
            image, (*colour, round(alpha * min(1, (1 - radius / 24) * 1.6) ** 2)), (24, 24), radius
        )
    return pygame.transform.smoothscale(image, (size, size))


def stamp(surface: pygame.Surface, image: pygame.Surface, centre: tuple[float, float]) -> None:
    surface.blit(image, image.get_rect(center=centre))
