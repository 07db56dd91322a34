"""Suggests a picture's grid, from its file's name and from its own lines."""

import re
from typing import NamedTuple

from PIL.Image import Image

from footpad.formats.files.framing import Grid
from footpad.formats.importers.plain_picture.lines import find_grid

_CELLS = re.compile(r"(?<![\d.])(?=(\d{1,4})[ _]?[x×][ _]?(\d{1,4})(?!\d))")
_SIZE = re.compile(
    r"(?<![\dx×])(\d{2,3})[ _-]?(?:ppi|dpi|ppg|ppc|pps|px)(?![a-z])|(?:ppi|dpi)[ _-]?(\d{2,3})(?!\d)"
)
_SMALLEST_CELL = 8  # pixels, so that 1920x1080 in a name is not taken for cells
_SAME = 0.02


class Suggestion(NamedTuple):
    grid: Grid
    reason: str
    """Where it came from, in whole sentences."""


def suggest_grid(image: Image, name: str) -> Suggestion | None:
    """A count of cells in the name comes first, then the lines, then a size in the name.

    The size is last because it goes stale when a picture is scaled, and lines can be the paving's.
    """
    drawn, counted, sized = find_grid(image), _by_count(name, image.size), _by_size(name)
    if counted and not (drawn and _agree(drawn, counted)):
        other = f" Its lines suggest {drawn.size:.4g} pixels a cell." if drawn else ""
        return Suggestion(counted, f"The grid is from the count of cells in the file's name.{other}")
    if drawn:
        other = (
            f" Its name suggests {sized.size:g} pixels a cell." if sized and not _agree(drawn, sized) else ""
        )
        return Suggestion(drawn, f"The grid is from the picture's own lines.{other}")
    if sized:
        return Suggestion(sized, "The picture shows no grid, so the size is from the file's name.")
    return None


def _agree(one: Grid, other: Grid) -> bool:
    return abs(one.size / other.size - 1) <= _SAME


def _by_count(name: str, pixels: tuple[int, int]) -> Grid | None:
    """As in `crypt_30x20`, either way round, if that makes square cells."""
    for found in _CELLS.finditer(name.lower()):
        counts = int(found[1]), int(found[2])
        for columns, rows in (counts, counts[::-1]) if min(counts) > 1 else ():
            grid = Grid(pixels[0] / columns)
            if grid.size >= _SMALLEST_CELL and abs(pixels[1] / grid.size - rows) < 0.5:
                return grid
    return None


def _by_size(name: str) -> Grid | None:
    """As in `crypt 70ppi`. A cell is printed an inch wide."""
    found = _SIZE.search(name.lower())
    size = int(found[1] or found[2]) if found else 0
    return Grid(size) if size >= _SMALLEST_CELL else None
