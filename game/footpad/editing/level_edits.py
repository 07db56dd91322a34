"""What can be done to the cells of a level, and to the things that stand on them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from footpad.editing.ladder_edits import set_shutting, shutting
from footpad.editing.level_source import Source
from footpad.formats.files.toml_text import level_toml
from footpad.space.cells import LEGEND, SOLID, Cell

MARKS = {"@": "start", ">": "exit", "$": "loot"}
SOLID_CHARACTERS = {character for character, terrain in LEGEND.items() if terrain in SOLID}
CELL_LISTS = "bells", "crowd", "entrances", "optional"


class Thing(NamedTuple):
    """Something on the map that can be selected: the kind, and its number among those of that kind.

    For a start, an exit or loot, `number` and `part` are the x and y of its cell.
    """

    kind: str
    number: int
    part: int = 0
    """A sentry's waypoint, or a wall's segment."""


def blank(width: int = 24, height: int = 16) -> Source:
    return Source.parse(level_toml({"light": "dim"}, walled(["." * (width - 2)] * (height - 2)), {}))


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
    """Each thing that stands on a cell, with the cell. Those drawn on top come first."""
    table = source.table
    for number, sentry in enumerate(table.sentry):
        yield Thing("sentry", number), sentry.route[0].at
    yield from ((Thing("ally", number), ally.at) for number, ally in enumerate(table.ally))
    for number, sentry in enumerate(table.sentry):
        yield from ((Thing("sentry", number, n), stop.at) for n, stop in enumerate(sentry.route) if n)
    yield from ((Thing("lamp", number), lamp.at) for number, lamp in enumerate(table.lamp))
    yield from ((Thing("lock", number), lock.at) for number, lock in enumerate(table.lock))
    yield from ((Thing("prompt", number), each.at) for number, each in enumerate(table.prompt) if each.at)
    for kind in CELL_LISTS:
        yield from ((Thing(kind, number), cell) for number, cell in enumerate(getattr(table, kind)))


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
    if kind in CELL_LISTS:
        cells = getattr(source.table, kind)
        return source.insert((kind, len(cells)), cell) if cells else source.set((kind,), [cell])
    return source.add(kind, {"route": [cell]} if kind == "sentry" else {"at": cell})


def add_crowd(source: Source, cells: Iterable[Cell]) -> Source:
    """Put a crowd on those of these cells that are floor."""
    rows, crowd = source.drawn.rows, source.table.crowd
    fresh = sorted(
        (x, y)
        for x, y in {*cells} - {*crowd}
        if on_map(source, (x, y)) and rows[y][x] not in SOLID_CHARACTERS
    )
    return source.set(("crowd",), [*crowd, *fresh]) if fresh else source


def set_cue(source: Source, number: int, cue: str) -> Source:
    """Change when a prompt is shown. Only one that is shown `near` has a place, at first the map's middle."""
    key, (width, height) = ("prompt", number), source.size
    at = list(source.table.prompt[number].at or (width // 2, height // 2)) if cue == "near" else None
    return source.set((*key, "when"), cue).set((*key, "at"), at)


def move(source: Source, thing: Thing, cell: Cell) -> Source:
    if cell == cell_of(source, thing):
        return source
    if thing.kind in MARKS.values():
        moved = put(remove(source, thing), thing.kind, cell)
        return set_shutting(moved, cell, shutting(source, (thing.number, thing.part)))
    source = _without_chest(source, thing)
    if thing.kind == "sentry":
        return change_waypoint(source, thing, "at", list(cell))
    return source.set((thing.kind, thing.number, *["at"] * (thing.kind not in CELL_LISTS)), list(cell))


def remove(source: Source, thing: Thing) -> Source:
    """Remove a thing. Removing a sentry's first waypoint removes the sentry."""
    if thing.kind in MARKS.values():
        cell = thing.number, thing.part
        return set_shutting(paint(source, [cell], "."), cell, 0)
    if thing.kind == "sentry" and thing.part:
        return source.delete(("sentry", thing.number, "route", thing.part))
    return _without_chest(source, thing).delete((thing.kind, thing.number))


def _without_chest(source: Source, thing: Thing) -> Source:
    """Optional loot may be drawn as `$` too, which left behind would be loot that a win needs."""
    cell = cell_of(source, thing) if thing.kind == "optional" else None
    return paint(source, [cell], ".") if cell and cell in source.drawn.find("$") else source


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


def walled(rows: list[str]) -> list[str]:
    edge = "#" * (len(rows[0]) + 2)
    return [edge, *(f"#{row}#" for row in rows), edge]
