"""Puts a new thing or waypoint on a cell, or says why it cannot go there."""

from footpad.editing import level_edits as edits
from footpad.editing.level_edits import MARKS, Thing
from footpad.sim.setup.locks import doors_at
from footpad.space.cells import Cell
from footpad.ui.editor.workspace import Workspace


def place(work: Workspace, cell: Cell) -> None:
    """Whatever the tool in hand makes."""
    if work.tool.name == "prompt":
        work.prompt_wanted_at = cell if edits.on_map(work.source, cell) else None
    elif work.tool.name == "lock" and not _has_door(work, cell):
        work.toast("A lock needs a door. Click a gate, or the cell beside a thin door.")
    elif _has_room(work, cell):
        _put(work, cell)


def lay_waypoint(work: Workspace, cell: Cell) -> None:
    """Add the next waypoint. A click on the last one, or on the first, ends the patrol."""
    last = work.selected
    assert last
    if cell in (edits.cell_of(work.source, last), edits.cell_of(work.source, last._replace(part=0))):
        work.laying = False
    elif _has_room(work, cell):
        work.document.apply(edits.add_waypoint(work.source, last, cell))
        work.selected = last._replace(part=last.part + 1)


def _has_door(work: Workspace, cell: Cell) -> bool:
    showing = work.preview.showing
    if not (edits.on_map(work.source, cell) and showing and work.preview.current):
        return edits.on_map(work.source, cell)  # A lock with no door is then listed as a problem.
    return bool(doors_at(showing.sketch.level.space, cell))


def _has_room(work: Workspace, cell: Cell) -> bool:
    if not edits.on_map(work.source, cell):
        return False
    character, makes, showing = (
        work.source.drawn.rows[cell[1]][cell[0]],
        work.tool.makes,
        work.preview.showing,
    )
    if makes in (*MARKS.values(), "optional") and character in MARKS:
        work.toast(f"The {MARKS[character]} is there. Pick another cell.")
    elif character in edits.SOLID_CHARACTERS:
        # A mark takes the cell's place, so that an exit can be a gap in a wall.
        if makes in MARKS.values() or (makes == "lamp" and character != "#"):
            return True
        work.toast("That cell is not floor. Pick another.")
    elif (
        makes != "lamp"
        and showing
        and work.preview.current
        and not showing.sketch.level.space.can_stand(cell)
    ):
        work.toast("A wall runs through that cell. Pick another.")
    else:
        return True
    return False


def _put(work: Workspace, cell: Cell) -> None:
    kind = work.tool.makes
    if kind == "ally":
        work.ally_wanted_at = cell
        return
    source, sentries = edits.put(work.source, kind, cell), work.source.table.sentry
    # Goblins come in bands.
    if kind == "sentry" and sentries and "creature" in sentries[-1].model_fields_set:
        source = source.set((kind, len(sentries), "creature"), sentries[-1].creature)
    work.document.apply(source)
    if kind in MARKS.values():
        work.selected = None
        if kind != "loot":
            work.suggest_tool()
    else:
        work.selected = Thing(kind, len(getattr(work.source.table, kind)) - 1)
        work.laying = kind == "sentry"
