"""The map's symbols, each drawn on a pen's cell 0,0. None relies on colour."""

from collections.abc import Callable, Sequence
from math import cos, pi, sin

from footpad.space.cells import OFFSETS, Direction
from footpad.space.features import Point
from footpad.studies.handout.pen import Pen

WALL = 70
_MIDDLE = 0.5, 0.5
_ACROSS = (0, 0.5), (1, 0.5)


def thin_wall(pen: Pen, points: Sequence[Point]) -> None:
    pen.line(points, 0, 0.16)


def door(pen: Pen, points: Sequence[Point] = _ACROSS, *, is_open: bool = False) -> None:
    pen.line(points, 0, 0.32, dash=0.12 * is_open)
    pen.line(points, 255, 0.2)


def window(pen: Pen, points: Sequence[Point] = _ACROSS) -> None:
    pen.line(points, 0, 0.14, dash=0.1)


def route(pen: Pen, points: Sequence[Point] = _ACROSS) -> None:
    pen.line(points, 0, 0.07, dash=0.24)


def light_edge(pen: Pen, points: Sequence[Point] = _ACROSS) -> None:
    pen.line(points, 60, 0.04, dash=0.05)


def arrow(pen: Pen, at: Point, way: Direction, near: float, far: float) -> None:
    dx, dy = (each / (1.414 if len(way) == 2 else 1) for each in OFFSETS[way])
    half, (x, y) = 0.6 * (far - near), (at[0] + dx * near, at[1] + dy * near)
    tip = at[0] + dx * far, at[1] + dy * far
    pen.shape([tip, (x - dy * half, y + dx * half), (x + dy * half, y - dx * half)], 0)


def sentry(pen: Pen, number: str = "1", facing: Direction = "e") -> None:
    arrow(pen, _MIDDLE, facing, 0.42, 0.78)
    pen.disc(_MIDDLE, 0.47, 0, 255)
    pen.letters(number, _MIDDLE, (0.62, 0.5, 0.36)[min(len(number), 3) - 1], 255)


def latecomer(pen: Pen, number: str = "1") -> None:
    pen.disc(_MIDDLE, 0.47, 200, 0)
    pen.letters(number, _MIDDLE, (0.62, 0.5, 0.36)[min(len(number), 3) - 1])


def _watched(pen: Pen) -> None:
    """Stripes, which let a picture show through and run on from cell to cell."""
    for stripe in (((0, 0.5), (0.5, 0)), ((0, 1), (1, 0)), ((0.5, 1), (1, 0.5))):
        pen.line(stripe, 130, 0.025)


def _pane(pen: Pen) -> None:
    pen.box((0, 0), (1, 1), 255, 0)
    for share in (0.33, 0.67):
        pen.line([(0, share), (1, share)], 0, 0.03)
        pen.line([(share, 0), (share, 1)], 0, 0.03)


def _crate(pen: Pen) -> None:
    pen.box((0.12, 0.12), (0.76, 0.76), 225, 0)
    pen.line([(0.12, 0.12), (0.88, 0.88)], 0, 0.03)
    pen.line([(0.88, 0.12), (0.12, 0.88)], 0, 0.03)


def _bush(pen: Pen) -> None:
    lobes = [(2 * pi * n / 24, 0.36 + 0.08 * (n % 4 in (1, 2))) for n in range(24)]
    pen.shape([(0.5 + far * cos(turn), 0.5 + far * sin(turn)) for turn, far in lobes], 200, 60, 0.03)


def _noisy(pen: Pen) -> None:
    pen.line([(0.15 + 0.14 * n, 0.42 + 0.16 * (n % 2)) for n in range(6)], 70, 0.04)


def _soft(pen: Pen) -> None:
    for spot in ((0.3, 0.3), (0.7, 0.7)):
        pen.disc(spot, 0.045, 120)


def _lamp(pen: Pen) -> None:
    rays = [(pi * n / 8, 0.45 if n % 2 else 0.22) for n in range(16)]
    pen.shape([(0.5 + far * cos(turn), 0.5 + far * sin(turn)) for turn, far in rays], 255, 0, 0.04)


def _ringed(letter: str) -> Callable[[Pen], None]:
    def draw(pen: Pen) -> None:
        pen.disc(_MIDDLE, 0.44, 255, 0)
        pen.letters(letter, _MIDDLE, 0.58)

    return draw


def _boxed(letter: str) -> Callable[[Pen], None]:
    def draw(pen: Pen) -> None:
        pen.box((0.1, 0.1), (0.8, 0.8), 255, 0)
        pen.letters(letter, _MIDDLE, 0.62)

    return draw


def _loot(pen: Pen) -> None:
    pen.shape([(0.5, -0.05), (1.05, 0.5), (0.5, 1.05), (-0.05, 0.5)], 255, 0, 0.06)
    pen.letters("$", _MIDDLE, 0.58)


SYMBOLS: dict[str, Callable[[Pen], None]] = {
    "wall": lambda pen: pen.box((0, 0), (1, 1), WALL),
    "thin wall": lambda pen: thin_wall(pen, _ACROSS),
    "door": door,
    "open door": lambda pen: door(pen, is_open=True),
    "window or water": _pane,
    "window": window,
    "low cover": _crate,
    "foliage": _bush,
    "noisy floor": _noisy,
    "soft floor": _soft,
    "crowd": lambda pen: pen.letters("c", _MIDDLE, 0.6, 90, bold=False),
    "lamp": _lamp,
    "edge of bright light": light_edge,
    "start": _ringed("S"),
    "ally": _ringed("A"),
    "exit": _boxed("E"),
    "loot": _loot,
    "optional loot": _ringed("$"),
    "lock": _boxed("L"),
    "alarm bell": _boxed("B"),
    "sentry": sentry,
    "sentry that the alarm brings": latecomer,
    "in view at the start": _watched,
    "patrol, with its stops": route,
}
"""By their names in the key, and in its order."""
