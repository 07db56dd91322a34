"""A creature's own picture, cut round. One that cannot be read is said once, and the sprite stands in."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from footpad.errors import FootpadError
from footpad.formats.files.disk import read_bytes, stamp_of
from footpad.formats.files.pictures import decode
from footpad.text import printable
from footpad.ui.kit import theme

_SIDE = 256
_tell: ContextVar[Callable[[str], object]] = ContextVar("tell", default=logging.getLogger("footpad").warning)


class Token(NamedTuple):
    path: str
    stamp: object
    """Changes when the file does."""


@contextmanager
def token_troubles_to(tell: Callable[[str], object]) -> Iterator[None]:
    """Inside the block, `tell` hears of a bad picture. Elsewhere it is logged, to standard error."""
    before = _tell.set(tell)
    try:
        yield
    finally:
        _tell.reset(before)


def usable_token(path: str) -> Token | None:
    token = Token(path, stamp_of(Path(path)))
    return token if _is_sound(token) else None


def read_token(path: Path) -> pygame.Surface:
    """The square from the middle of a picture. It raises FootpadError for a bad file."""
    from PIL import ImageOps

    image = decode(read_bytes(path), str(path))
    square = ImageOps.fit(image.reduce(max(1, min(image.size) // (2 * _SIDE))), (_SIDE, _SIDE))
    return pygame.image.frombytes(square.convert("RGBA").tobytes(), square.size, "RGBA")


@cache
def _is_sound(token: Token) -> bool:
    return _square(token) is not None


@lru_cache(maxsize=256)
def _square(token: Token) -> pygame.Surface | None:
    try:
        return read_token(Path(token.path))
    except FootpadError as error:
        _tell.get()(printable(f"A token is drawn as a plain figure. {error}"))
        return None


def round_token(token: Token, size: int) -> pygame.Surface:
    """A disc `size` pixels across, with a pale rim."""
    image = pygame.Surface((2 * size, 2 * size), pygame.SRCALPHA)
    image.fill(theme.CARD)
    if square := _square(token):
        image.blit(pygame.transform.smoothscale(square, image.size))
    pygame.draw.circle(image, theme.TEXT, (size, size), size, max(2, size // 12))
    mask = pygame.Surface(image.size, pygame.SRCALPHA)
    pygame.draw.circle(mask, "white", (size, size), size)
    image.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.smoothscale(image, (size, size))
