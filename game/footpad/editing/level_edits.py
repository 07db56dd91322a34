"""What can be done to the cells of a level, and to the things that stand on them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from footpad.editing.level_source import Source
from footpad.errors import FootpadError
from footpad.formats.files.toml_text import level_toml
from footpad.formats.importers.ascii_map import check_size
from footpad.space.cells import Cell

MARKS = {"@": "start", ">": "exit", "$": "loot"}
SMALLEST_SIDE = 3


class Thing(NamedTuple):
    """Something on the map that can be selected: the kind, and its number among those of that kind.

    For a start, an exit or loot, `number` and `part` are the x and y of its cell.
    """

    kind: str
    number: int
    part: int = 0
    """A sentry's waypoint, or a wall's segment."""


def blank(width: int = 24, height: int = 16) -> Source:
    return Source.parse(level_toml({"light": "dim"}, _walled(["." * (width - 2)] * (height - 2)), {}))


def on_map(source: Source, cell: Cell) -> bool:
    return 0 <= cell[0] < source.size[0] and 0 <= cell[1] < source.size[1]


def paint(source: Source, cells: Iterable[Cell], character: str) -> Source:
    """Set these cells to a map character. A level has one start, so painting `@` removes the old one."""
    rows = [row.replace("@", ".") if character == "@" else row for row in source.drawn.rows]
    touched: dict[int, list[str]] = {}
    width, height = source.size
    for x, y in cells:
        if 0 <= x < width and 0 <= y < height:
            if y not in touched:
                touched[y] = list(rows[y])
            touched[y][x] = character
    return source.with_rows("".join(touched[y]) if y in touched else row for y, row in enumerate(rows))


def placed(source: Source) -> Iterator[tuple[Thing, Cell]]:
    """Each sentry, ally, waypoint, lamp and bell with its cell. Those drawn on top come first."""
    table = source.table
    for number, sentry in enumerate(table.sentry):
        yield Thing("sentry", number), sentry.route[0].at
    yield from ((Thing("ally", number), ally.at) for number, ally in enumerate(table.ally))
    for number, sentry in enumerate(table.sentry):
        yield from ((Thing("sentry", number, n), stop.at) for n, stop in enumerate(sentry.route) if n)
    yield from ((Thing("lamp", number), lamp.at) for number, lamp in enumerate(table.lamp))
    yield from ((Thing("bells", number), cell) for number, cell in enumerate(table.bells))


def things_at(source: Source, cell: Cell) -> list[Thing]:
    found = [thing for thing, at in placed(source) if at == cell]
    mark = MARKS.get(source.drawn.rows[cell[1]][cell[0]]) if on_map(source, cell) else None
    return [*found, Thing(mark, *cell)] if mark else found


def cell_of(source: Source, thing: Thing) -> Cell | None:
    """The cell that a thing is on. None for a wall, or for a thing that no longer exists."""
    if thing.kind in MARKS.values():
        cell = thing.number, thing.part
        return cell if thing in things_at(source, cell) else None
    return next((cell for each, cell in placed(source) if each == thing), None)


def put(source: Source, kind: str, cell: Cell) -> Source:
    """Add a new thing of this kind on a cell."""
    if kind in MARKS.values():
        return paint(source, [cell], next(mark for mark, name in MARKS.items() if name == kind))
    if kind == "bells":
        bells = source.table.bells
        return source.insert(("bells", len(bells)), cell) if bells else source.set(("bells",), [cell])
    return source.add(kind, {"route": [cell]} if kind == "sentry" else {"at": cell})


def move(source: Source, thing: Thing, cell: Cell) -> Source:
    if cell == cell_of(source, thing):
        return source
    if thing.kind in MARKS.values():
        return put(remove(source, thing), thing.kind, cell)
    if thing.kind == "sentry":
        return change_waypoint(source, thing, "at", list(cell))
    return source.set((thing.kind, thing.number, *["at"] * (thing.kind != "bells")), list(cell))


def remove(source: Source, thing: Thing) -> Source:
    """Remove a thing. Removing a sentry's first waypoint removes the sentry."""
    if thing.kind in MARKS.values():
        return paint(source, [(thing.number, thing.part)], ".")
    if thing.kind == "sentry" and thing.part:
        return source.delete(("sentry", thing.number, "route", thing.part))
    return source.delete((thing.kind, thing.number))


def add_waypoint(source: Source, after: Thing, cell: Cell) -> Source:
    route = "sentry", after.number, "route"
    all_tables = all(isinstance(stop, Mapping) for stop in source.get(route))
    return source.insert((*route, after.part + 1), {"at": cell} if all_tables else cell)


def change_waypoint(source: Source, thing: Thing, name: str, value: object) -> Source:
    key = "sentry", thing.number, "route", thing.part
    old = source.get(key)
    if isinstance(old, Mapping):
        return source.set((*key, name), value)
    return source if value is None else source.set(key, value if name == "at" else {"at": old, name: value})


def resize(source: Source, width: int, height: int) -> Source:
    """Grow or crop the map at the right and the bottom.

    A wall round the whole map moves with the edge. Things that end up outside are removed.
    """
    if (width, height) == source.size:
        return source
    check_size(width, height)
    if min(width, height) < SMALLEST_SIDE:
        raise FootpadError(f"a map needs at least {SMALLEST_SIDE} cells each way.")
    if source.table.picture:
        raise FootpadError(
            "the picture is stretched over the map, so a new size would part it from its walls."
        )
    rows = list(source.drawn.rows)
    rim = min(source.size) > 2 and set(rows[0] + rows[-1] + "".join(r[0] + r[-1] for r in rows)) == {"#"}
    rows = [row[1:-1] for row in rows[1:-1]] if rim else rows
    across, down = width - 2 * rim, height - 2 * rim
    rows = [row[:across].ljust(across, ".") for row in (rows + [""] * down)[:down]]
    return _cropped(source.with_rows(_walled(rows) if rim else rows), width - rim, height - rim)


def _walled(rows: list[str]) -> list[str]:
    edge = "#" * (len(rows[0]) + 2)
    return [edge, *(f"#{row}#" for row in rows), edge]


def _cropped(source: Source, width: int, height: int) -> Source:
    def outside(cell: Cell | None) -> bool:
        return cell is not None and (cell[0] >= width or cell[1] >= height)

    table = source.table
    gone = [thing for thing, cell in placed(source) if outside(cell)]
    gone += [Thing("prompt", n) for n, prompt in enumerate(table.prompt) if outside(prompt.at)]
    for name, cells in ("crowd", table.crowd), ("entrances", table.entrances):
        gone += [Thing(name, n) for n, cell in enumerate(cells) if outside(cell)]
    for number, wall in enumerate(table.wall):
        if all(x > width for x, _ in wall.line) or all(y > height for _, y in wall.line):
            gone.append(Thing("wall", number))
    for thing in sorted(gone, reverse=True):  # from the end, so that the numbers of the rest hold
        source = remove(source, thing)
    return source
