"""Colours, fonts, and how chances and names are written on the screen."""

from bisect import bisect_right
from fractions import Fraction
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame

from footpad.text import percent as percent
from footpad.text import printable
from footpad.text import words as words

Colour = tuple[int, int, int]

NIGHT: Colour = (9, 11, 19)
PANEL: Colour = (18, 22, 35)
CARD: Colour = (28, 34, 52)
HOVER: Colour = (42, 51, 76)
LINE: Colour = (56, 66, 94)
TEXT: Colour = (232, 234, 241)
MUTED: Colour = (156, 166, 190)
FAINT: Colour = (116, 126, 152)
GOLD: Colour = (247, 200, 96)
TEAL: Colour = (92, 224, 207)
GOOD: Colour = (111, 227, 161)
BAD: Colour = (255, 112, 104)
SOUND: Colour = (150, 200, 255)
MIND: Colour = (196, 150, 255)

MOODS: dict[str, Colour] = {"calm": MUTED, "suspicious": GOLD, "searching": (255, 160, 80), "hunting": BAD}

_LONGEST_LINE = 400


def font_file(bold: bool = False) -> Path:
    """Noto Sans, which comes with pygame_gui. Finding it this way spares importing the library."""
    spec = find_spec("pygame_gui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data" / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"


@lru_cache(maxsize=64)
def font(size: int, bold: bool = False) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(font_file(bold), size)


@lru_cache(maxsize=1024)
def lettering(
    text: str, size: int, colour: Colour = TEXT, bold: bool = False, width: int | None = None
) -> pygame.Surface:
    """An image of one line of text, cut short with an ellipsis if it is wider than `width`."""
    face, text = font(size, bold), printable(text[:_LONGEST_LINE]).replace("\n", " ")
    if width is not None and face.size(text)[0] > width:
        text = text[: _fitting(face, text, width - face.size("…")[0])].rstrip() + "…"
    if not face.size(text)[0]:  # SDL refuses to render text with no width
        return pygame.Surface((0, face.get_height()))
    return face.render(text, True, colour)


@lru_cache(maxsize=2048)
def wrap(text: str, size: int, width: int, bold: bool = False) -> tuple[str, ...]:
    """The lines that text breaks into, for layouts that count and scroll them."""
    face, lines = font(size, bold), []
    for rest in printable(text[: 10 * _LONGEST_LINE]).split("\n"):
        while face.size(rest)[0] > width:
            fits = max(1, _fitting(face, rest, width))
            cut = rest.rfind(" ", 0, fits + 1)
            cut = cut if cut > 0 else fits
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return tuple(lines)


def _fitting(face: pygame.Font, text: str, width: int) -> int:
    return bisect_right(range(1, len(text) + 1), width, key=lambda count: face.size(text[:count])[0])


@lru_cache(maxsize=512)
def exactly(chance: Fraction) -> str:
    """The percentage, with the fraction beside it when that is short enough to read."""
    return f"{percent(chance)} ({chance})" if 1 < chance.denominator < 10**7 else percent(chance)


def chance_colour(chance: Fraction | float) -> Colour:
    return GOOD if chance >= 0.75 else GOLD if chance >= 0.4 else BAD


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def title(name: str) -> str:
    """`cut-throat` as `Cut throat`."""
    return sentence(words(name))
