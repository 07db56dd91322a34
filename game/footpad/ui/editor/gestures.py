"""What a press, a drag and a release on the map do."""

from cmath import phase, rect
from math import degrees, dist, floor, radians
from typing import cast

from footpad.editing import level_edits as edits
from footpad.editing.level_edits import MARKS, Thing
from footpad.editing.level_source import Source
from footpad.editing.wall_edits import cut, draw_wall
from footpad.space.cells import Cell
from footpad.space.features import Point, WallKind
from footpad.ui.board.motion import ANGLES
from footpad.ui.editor import placing
from footpad.ui.editor.workspace import Workspace

_GRAB_PIXELS = 10
_CLICK_CELLS = 0.35


def cell_at(point: Point) -> Cell:
    return floor(point[0]), floor(point[1])


def cells_between(a: Point, b: Point) -> list[Cell]:
    """The cells along a line between two points, so that a quick drag leaves no gaps."""
    steps = int(2 * dist(a, b)) + 1
    return [
        cell_at((a[0] + (b[0] - a[0]) * n / steps, a[1] + (b[1] - a[1]) * n / steps))
        for n in range(steps + 1)
    ]


class Gesture:
    """A drag on the map, from the press of the button to its release. It is undone as one step."""

    def __init__(self, work: Workspace, point: Point) -> None:
        self.work, self.before = work, work.source
        self.first = self.last = point

    def drag(self, point: Point) -> None:
        self.last = point

    def finish(self) -> None:
        pass

    def apply(self, source: Source) -> None:
        self.work.document.apply(source, since=self.before)


class Painting(Gesture):
    """Paints terrain on the cells dragged over, or on a rectangle while Shift is held."""

    def __init__(self, work: Workspace, point: Point) -> None:
        super().__init__(work, point)
        self.character, self._trail = work.tool.makes, {cell_at(point)}

    @property
    def box(self) -> tuple[range, range] | None:
        """The columns and rows of the rectangle, while Shift is held."""
        if not self.work.shifted:
            return None
        ends = zip(cell_at(self.first), cell_at(self.last), self.before.size, strict=True)
        columns, rows = (range(max(0, min(a, b)), min(side, max(a, b) + 1)) for a, b, side in ends)
        return columns, rows

    @property
    def cells(self) -> set[Cell]:
        return {(x, y) for x in box[0] for y in box[1]} if (box := self.box) else self._trail

    def drag(self, point: Point) -> None:
        self._trail.update(cells_between(self.last, point))
        self.last = point

    def finish(self) -> None:
        if self.character == "crowd":
            self.apply(edits.add_crowd(self.before, self.cells))
            return
        marks = {cell for mark in MARKS for cell in self.before.drawn.find(mark)}
        self.apply(edits.paint(self.before, self.cells - marks, self.character))


class Drawing(Gesture):
    """Draws a thin wall, a door or a window."""

    @property
    def ends(self) -> tuple[Point, Point]:
        if dist(self.first, self.last) < _CLICK_CELLS:
            return self.work.segments.stretch_at(self.first)
        return snapped(self.work, self.first), snapped(self.work, self.last)

    def finish(self) -> None:
        self.apply(draw_wall(self.before, *self.ends, cast(WallKind, self.work.tool.makes)))


class Cropping(Gesture):
    """Marks the part of the map to keep, from corner to corner."""

    @property
    def box(self) -> tuple[range, range]:
        ends = zip(self.first, self.last, strict=True)
        columns, rows = (range(round(min(a, b)), round(max(a, b))) for a, b in ends)
        return columns, rows

    def finish(self) -> None:
        self.work.crop_wanted = self.box if all(self.box) else None


class Erasing(Gesture):
    """Erases only the sort it meets first (things, walls or terrain), so a wall goes without the floor."""

    def __init__(self, work: Workspace, point: Point) -> None:
        super().__init__(work, point)
        self._sort = ""
        self._done: set[Cell] = set()
        self.drag(point)

    def drag(self, point: Point) -> None:
        work = self.work
        for cell in cells_between(self.last, point):
            if self._sort in ("", "thing") and cell not in self._done:
                self._done.add(cell)
                for thing in edits.things_at(work.source, cell)[:1]:
                    self._rub("thing", edits.remove(work.source, thing))
        if self._sort in ("", "wall") and (found := wall_at(work, point)):
            a, b = work.source.table.wall[found.number].line[found.part : found.part + 2]
            if a != b:
                self._rub(
                    "wall",
                    cut(work.source, *(work.segments.stretch_at(point) if dist(a, b) > 2 else (a, b))),
                )
        if self._sort in ("", "cell"):
            marks = {cell for mark in MARKS for cell in work.source.drawn.find(mark)}
            self._rub("cell", edits.paint(work.source, set(cells_between(self.last, point)) - marks, "."))
        self.last = point

    def _rub(self, sort: str, source: Source) -> None:
        if source != self.work.source:
            self._sort = sort
            self.apply(source)


class Moving(Gesture):
    """Drags a thing or a waypoint to another cell."""

    def __init__(self, work: Workspace, point: Point, thing: Thing) -> None:
        super().__init__(work, point)
        self._thing = work.selected = thing

    def drag(self, point: Point) -> None:
        cell, thing = cell_at(point), self._thing
        if cell != cell_at(self.last) and edits.on_map(self.before, cell):
            is_mark = thing.kind in MARKS.values()
            if is_mark and self.before.drawn.rows[cell[1]][cell[0]] in MARKS and cell != cell_at(self.first):
                return
            self.apply(edits.move(self.before, thing, cell))
            self.work.selected = Thing(thing.kind, *cell) if is_mark else thing
        self.last = point


class HandleDrag(Gesture):
    """Drags one of the selected thing's `handles`."""

    def __init__(self, work: Workspace, point: Point, handle: str | int) -> None:
        super().__init__(work, point)
        assert work.selected
        self._thing, self._handle = work.selected, handle

    def drag(self, point: Point) -> None:
        source, (kind, number, _) = self.before, self._thing
        if isinstance(self._handle, int):
            self.apply(source.set(("wall", number, "line", self._handle), list(snapped(self.work, point))))
            return
        x, y = edits.cell_of(source, Thing(kind, number)) or (0, 0)
        arm = complex(point[0] - x - 0.5, point[1] - y - 0.5)

        def turn_to(angle: float) -> float:
            return abs((degrees(phase(arm)) - angle + 180) % 360 - 180)

        if self._handle == "radius":
            source = source.set((kind, number, "radius"), max(0.5, round(2 * abs(arm)) / 2))
        elif self._handle == "cone":
            width = 2 * turn_to(_ahead(self.work, number))
            source = source.set((kind, number, "cone"), max(10, round(width / 10) * 10))
        else:
            source = source.set((kind, number, "facing"), min(ANGLES, key=lambda way: turn_to(ANGLES[way])))
            source = source.set((kind, number, "range"), max(1, round(abs(arm) - 0.5)))
        self.apply(source)


def snapped(work: Workspace, point: Point) -> Point:
    width, height = work.source.size
    x, y = min(max(point[0], 0), width), min(max(point[1], 0), height)
    return (round(x * 16) / 16, round(y * 16) / 16) if work.shifted else work.segments.snap((x, y))


def wall_at(work: Workspace, point: Point) -> Thing | None:
    return work.segments.near(point, min(0.3, _GRAB_PIXELS / work.camera.size))


def handles(work: Workspace) -> dict[str | int, Point]:
    """The selected thing's draggable knobs: a wall's corners by number, and others by what they set."""
    if not work.selected or work.laying or work.preview.tick:
        return {}
    (kind, number, _), table = work.selected, work.source.table
    if kind == "wall":
        return dict(enumerate(table.wall[number].line))

    def out(cell: Cell, length: float, angle: float) -> Point:
        """The end of an arm from a cell, shortened if it would be out of view."""
        arm, camera = rect(length, radians(angle)), work.camera
        tip = cell[0] + 0.5 + arm.real, cell[1] + 0.5 + arm.imag
        view = camera.area.inflate(-2 * _GRAB_PIXELS, -2 * _GRAB_PIXELS)
        shown = view.clipline(camera.middle(cell), camera.pixel(tip))
        return camera.point(shown[1]) if shown else tip

    if kind in ("lamp", "prompt"):
        thing = getattr(table, kind)[number]
        return {"radius": out(thing.at, max(0.7, thing.radius), 0)} if thing.at else {}
    if kind != "sentry":
        return {}
    sentry, ahead = table.sentry[number], _ahead(work, number)
    post, reach = sentry.route[0].at, max(1, sentry.range) + 0.5
    return {
        "aim": out(post, reach, ahead),
        "cone": out(post, max(0.8, (reach - 0.5) / 2), ahead + sentry.cone / 2),
    }


def _ahead(work: Workspace, number: int) -> float:
    showing = work.preview.showing
    return ANGLES[work.source.table.sentry[number].facing or (showing and showing.facing(number)) or "s"]


def begin(work: Workspace, point: Point) -> Gesture | None:
    """Handle a press of the left button on the map. Returns the gesture that it starts, if any."""
    tool, cell = work.tool, cell_at(point)
    if tool.group == "Paint cells":
        return Painting(work, point)
    if tool.name == "crop":
        return Cropping(work, point)
    if tool.name == "trace":
        work.trace.add(snapped(work, point))
        return None
    if tool.group == "Thin walls":
        return Drawing(work, point) if _near_map(work.source, point) else None
    if tool.name == "erase":
        return Erasing(work, point)
    reach = _GRAB_PIXELS / work.camera.size
    if work.selected and any(each[:2] == work.selected[:2] for each in edits.things_at(work.source, cell)):
        reach = min(reach, dist(point, (cell[0] + 0.5, cell[1] + 0.5)))  # A waypoint that is nearer wins.
    for handle, knob in handles(work).items():
        if dist(knob, point) <= reach:
            return HandleDrag(work, point, handle)
    if work.laying:
        placing.lay_waypoint(work, cell)
        return None
    found = [each for each in edits.things_at(work.source, cell) if tool.makes in ("", each.kind)]
    if found:
        return Moving(work, point, work.selected if work.selected in found else found[0])
    if tool.name == "select":
        work.selected = wall_at(work, point)
    else:
        placing.place(work, cell)
    return None


def _near_map(source: Source, point: Point) -> bool:
    return all(-0.5 <= along <= side + 0.5 for along, side in zip(point, source.size, strict=True))
