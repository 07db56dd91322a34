"""What can be done to a level's alarm ladder. Rungs count from 1, and 0 is none."""

from footpad.editing.level_source import Source
from footpad.space.cells import Cell


def shutting(source: Source, cell: Cell) -> int:
    """The rung on which the exit at a cell shuts."""
    return next((number for number, rung in enumerate(source.table.rung, 1) if cell in rung.shut), 0)


def set_shutting(source: Source, cell: Cell, number: int) -> Source:
    for index, rung in enumerate(source.table.rung):
        if (cell in rung.shut) != (index + 1 == number):
            cells = [each for each in rung.shut if each != cell] + [cell] * (index + 1 == number)
            source = source.set(("rung", index, "shut"), cells or None)
    return source


def add_rung(source: Source) -> Source:
    return source.add("rung", {"name": f"Alarm {len(source.table.rung) + 1}"})


def remove_top_rung(source: Source) -> Source:
    """The guards, lamps and patrols that it brought come a rung sooner. With no rung left, patrols stay."""
    table, top = source.table, len(source.table.rung)
    for kind in "sentry", "lamp":
        for number in (n for n, thing in enumerate(getattr(table, kind)) if thing.rung >= top):
            source = source.set((kind, number, "rung"), top - 1 or None)
    for number, sentry in enumerate(table.sentry):
        if sentry.reroute and sentry.reroute.rung >= top:
            key = "sentry", number, "reroute"
            source = source.set((*key, "rung"), top - 1) if top > 1 else source.delete(key)
    source = source.delete(("rung", top - 1))
    return source if top > 1 else source.set(("alarm",), None)
