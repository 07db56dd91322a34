"""The drawn map of a level: a character for each cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import dedent

from footpad import limits
from footpad.errors import FootpadError
from footpad.space.cells import LEGEND, Cell

KEY = (
    "# wall, . floor, @ start, > exit, $ loot, + door, = window, c low cover, * foliage, ~ noisy, and , soft"
)

_UNKNOWN = re.compile(f"[^{re.escape(''.join(LEGEND))} ]")
_INDOORS = re.compile("[^ #+=>]")


class MapError(FootpadError):
    """A fault at one cell. `line` counts from 0 in the text that was given."""

    def __init__(self, line: int, cell: Cell, problem: str) -> None:
        super().__init__(f"map row {cell[1] + 1}, column {cell[0] + 1} (cell {cell[0]},{cell[1]}): {problem}")
        self.line = line


@dataclass(frozen=True, slots=True)
class DrawnMap:
    """Rows of equal length, the first of which was on line `first_line` of the text, counting from 0."""

    rows: tuple[str, ...]
    first_line: int

    def find(self, character: str) -> list[Cell]:
        pattern = re.compile(re.escape(character))
        return [(found.start(), y) for y, row in enumerate(self.rows) for found in pattern.finditer(row)]

    @property
    def start(self) -> Cell | None:
        """The first, if it has several."""
        return next(iter(self.find("@")), None)

    def error(self, cell: Cell, problem: str) -> MapError:
        return MapError(self.first_line + cell[1], cell, problem)


def check_size(width: float, height: float) -> None:
    if max(width, height) > limits.MAP_SIDE:
        side = limits.MAP_SIDE
        raise FootpadError(f"the map is {width}×{height} cells, and the limit is {side}×{side}. Crop it.")


def read_map(text: str) -> DrawnMap:
    """Read a map however it is indented, with whatever lies past its edges as wall."""
    body = text.strip()
    if not body:
        raise FootpadError(f"the map is empty. Draw one with {KEY}.")
    if (height := body.count("\n") + 1) > limits.MAP_SIDE:
        check_size(len(body.partition("\n")[0]), height)
    margin = text[: len(text) - len(text.lstrip())]
    lines = (margin.rpartition("\n")[2] + body).replace("\xa0", " ").replace("C", "c")
    rows = [row.rstrip() for row in dedent(lines.replace("\r", "")).split("\n")]
    width = max(map(len, rows))
    check_size(width, len(rows))

    drawn = DrawnMap(tuple(row.replace(" ", "#").ljust(width, "#") for row in rows), margin.count("\n"))
    for y, row in enumerate(rows):
        if found := _UNKNOWN.search(row):
            problem = f"unknown character {found[0]!r}. Use {KEY}."
            if found[0] == "\t":
                problem = "a tab has no fixed width. Indent every row alike, and draw floor as '.'."
            raise drawn.error((found.start(), y), problem)
    for cell, problem in _doubtful_blanks(rows):
        raise drawn.error(cell, problem)
    return drawn


def _doubtful_blanks(rows: Sequence[str]) -> Iterator[tuple[Cell, str]]:
    """Find blanks that may be meant as floor. They count as outside only round a fully walled shape."""
    if all(row and " " not in row for row in rows):
        return

    def is_blank(x: int, y: int) -> bool:
        return not (0 <= y < len(rows) and 0 <= x < len(rows[y])) or rows[y][x] == " "

    gaps = (
        (x + dx, y + dy)
        for y, row in enumerate(rows)
        for x in (found.start() for found in _INDOORS.finditer(row))
        for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))
        if is_blank(x + dx, y + dy)
    )
    indents = [len(row) - len(row.lstrip()) for row in rows]
    is_crooked_box = len({len(row.lstrip()) for row in rows}) == 1 and any(indents)
    if not is_crooked_box and next(gaps, None) is None:
        return
    usual = max(indents, key=indents.count)
    for y, row in enumerate(rows):
        if not row:
            yield (0, y), "a blank row inside the map. Delete it, or fill it with '#' or '.'."
    for y, row in enumerate(rows):
        if " " in row.lstrip():
            yield (row.index(" ", indents[y]), y), "a space could mean floor or wall. Write '.' or '#'."
    for y, indent in enumerate(indents):
        if indent != usual:
            cure = "Indent every row alike, or fill the gap with '#'."
            yield (0, y), f"this row is indented unlike the others, so its columns are in doubt. {cure}"
