"""Cells, directions and the words for what a cell holds. x runs right and y down."""

from collections.abc import Iterable
from functools import lru_cache
from math import atan2, cos, hypot, pi, sqrt
from typing import Literal

Cell = tuple[int, int]
Direction = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
Light = Literal["dark", "dim", "bright"]
Cover = Literal["none", "half", "three-quarters", "total"]
Terrain = Literal["floor", "wall", "door", "window", "low-cover", "foliage", "noisy", "soft"]

FEET = 5
"""To the side of a cell."""
DIRECTIONS: tuple[Direction, ...] = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
LIGHTS: tuple[Light, ...] = ("dark", "dim", "bright")
COVERS: tuple[Cover, ...] = ("none", "half", "three-quarters", "total")
SOLID: tuple[Terrain, ...] = ("wall", "window", "low-cover")
"""Nobody can stand on these."""

OFFSETS: dict[Direction, Cell] = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}

LEGEND: dict[str, Terrain] = {
    "#": "wall",
    ".": "floor",
    "@": "floor",
    ">": "floor",
    "$": "floor",
    "+": "door",
    "=": "window",
    "c": "low-cover",
    "*": "foliage",
    "~": "noisy",
    ",": "soft",
}

# Keeps a cell exactly on a cone's edge or a range's limit inside, whatever the rounding.
SLACK = 1e-9

UNIT_VECTORS = {name: (x / hypot(x, y), y / hypot(x, y)) for name, (x, y) in OFFSETS.items()}
_EIGHTHS = {name: eighths for eighths, name in enumerate(DIRECTIONS)}


def toward(a: Cell, b: Cell) -> Direction:
    """The nearest of the eight directions from a to b; north if they are the same cell."""
    return _bearing(b[0] - a[0], b[1] - a[1])


@lru_cache(maxsize=4096)
def _bearing(dx: int, dy: int) -> Direction:
    return DIRECTIONS[round(atan2(dx, -dy) * 4 / pi) % 8]


def turn(direction: Direction, eighths: int) -> Direction:
    """Turn clockwise by eighths of a circle, or anticlockwise if negative."""
    return DIRECTIONS[(_EIGHTHS[direction] + eighths) % 8]


def adjacent(a: Cell, b: Cell) -> bool:
    """Whether two different cells share a side or a corner."""
    return -1 <= a[0] - b[0] <= 1 and -1 <= a[1] - b[1] <= 1 and a != b


def neighbours(cell: Cell) -> list[Cell]:
    """The eight cells round one, in the order of `DIRECTIONS`, on the map or off it."""
    x, y = cell
    return [(x + dx, y + dy) for dx, dy in OFFSETS.values()]


def in_cone(origin: Cell, facing: Direction, angle_degrees: float, cell: Cell) -> bool:
    """Whether a cell lies in a cone of this full width, at any distance. The edges are inside."""
    dx, dy = cell[0] - origin[0], cell[1] - origin[1]
    ahead_x, ahead_y = UNIT_VECTORS[facing]
    return dx * ahead_x + dy * ahead_y >= cos(angle_degrees * pi / 360) * hypot(dx, dy) - SLACK


def distance(a: Cell, b: Cell) -> float:
    """As the rules count it: straight, but with all eight neighbours at 1."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    squared = dx * dx + dy * dy
    return 1 if squared == 2 else sqrt(squared)


def squares(a: Cell, b: Cell) -> int:
    """The steps from one to the other, on open ground."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def bits(mask: int) -> list[int]:
    """The numbers of the doors, lamps or loot in a mask."""
    return [index for index in range(mask.bit_length()) if mask >> index & 1] if mask else []


def bends(walk: Iterable[Cell]) -> list[Cell]:
    """A walk's ends, and the cells where it changes direction."""
    found, heading = list[Cell](), None
    for cell in walk:
        if not found or cell != found[-1]:
            step = (cell[0] - found[-1][0], cell[1] - found[-1][1]) if found else None
            found[len(found) - (step is not None and step == heading) :] = [cell]
            heading = step
    return found
