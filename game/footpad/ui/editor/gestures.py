"""What a press, a drag and a release on the map do."""

from cmath import phase, rect
from math import degrees, dist, floor, radians
from typing import TYPE_CHECKING, cast

from footpad.editing import level_edits as edits
from footpad.editing.level_edits import MARKS, Thing
from footpad.editing.level_source import Source
from footpad.editing.wall_edits import cut, draw_wall
from footpad.space.cells import Cell
from footpad.space.features import Point, WallKind
from footpad.ui.board.motion import ANGLES

if TYPE_CHECKING:
    from footpad.ui.editor.scene import EditorScene

_GRAB_PIXELS = 10
_CLICK_CELLS = 0.35


def cell_at(point: Point) -> Cell:
    return floor(point[0]), floor(point[1])


def cells_between(a: Point, b: Point) -> list[Cell]:
    """So that a quick drag leaves no gaps."""
    steps = int(2 * dist(a, b)) + 1
    return [
        cell_at((a[0] + (b[0] - a[0]) * n / steps, a[1] + (b[1] - a[1]) * n / steps))
        for n in range(steps + 1)
    ]


class Gesture:
    """From the press of the button to its release. It is one step of the history."""

    def __init__(self, scene: "EditorScene", point: Point) -> None:
        self.scene, self.before = scene, scene.source
        self.first = self.last = point

    def drag(self, point: Point) -> None:
        self.last = point

    def finish(self) -> None:
        pass

    def apply(self, source: Source) -> None:
        self.scene.document.apply(source, since=self.before)


class Painting(Gesture):
    def __init__(self, scene: "EditorScene", point: Point) -> None:
        super().__init__(scene, point)
        self.character, self._trail = scene.tool.makes, {cell_at(point)}

    @property
    def box(self) -> tuple[range, range] | None:
        """The columns and rows of the rectangle, while Shift is held."""
        if not self.scene.shifted:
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
        marks = {cell for mark in MARKS for cell in self.before.drawn.find(mark)}
        self.apply(edits.paint(self.before, self.cells - marks, self.character))


class Drawing(Gesture):
    @property
    def ends(self) -> tuple[Point, Point]:
        if dist(self.first, self.last) < _CLICK_CELLS:
            return self.scene.segments.stretch_at(self.first)
        return snapped(self.scene, self.first), snapped(self.scene, self.last)

    def finish(self) -> None:
        self.apply(draw_wall(self.before, *self.ends, cast(WallKind, self.scene.tool.makes)))


class Erasing(Gesture):
    """It keeps to the sort that it first met, so that rubbing out a wall spares the floor beside it."""

    def __init__(self, scene: "EditorScene", point: Point) -> None:
        super().__init__(scene, point)
        self._sort = ""
        self._done: set[Cell] = set()
        self.drag(point)

    def drag(self, point: Point) -> None:
        scene = self.scene
        for cell in cells_between(self.last, point):
            if self._sort in ("", "thing") and cell not in self._done:
                self._done.add(cell)
                for thing in edits.things_at(scene.source, cell)[:1]:
                    self._rub("thing", edits.remove(scene.source, thing))
        if self._sort in ("", "wall") and (found := wall_at(scene, point)):
            a, b = scene.source.table.wall[found.number].line[found.part : found.part + 2]
            if a != b:
                self._rub(
                    "wall",
                    cut(scene.source, *(scene.segments.stretch_at(point) if dist(a, b) > 2 else (a, b))),
                )
        if self._sort in ("", "cell"):
            marks = {cell for mark in MARKS for cell in scene.source.drawn.find(mark)}
            self._rub("cell", edits.paint(scene.source, set(cells_between(self.last, point)) - marks, "."))
        self.last = point

    def _rub(self, sort: str, source: Source) -> None:
        if source != self.scene.source:
            self._sort = sort
            self.apply(source)


class Moving(Gesture):
    def __init__(self, scene: "EditorScene", point: Point, thing: Thing) -> None:
        super().__init__(scene, point)
        self._thing = scene.selected = thing

    def drag(self, point: Point) -> None:
        cell, thing = cell_at(point), self._thing
        if cell != cell_at(self.last) and edits.on_map(self.before, cell):
            is_mark = thing.kind in MARKS.values()
            if is_mark and self.before.drawn.rows[cell[1]][cell[0]] in MARKS and cell != cell_at(self.first):
                return
            self.apply(edits.move(self.before, thing, cell))
            self.scene.selected = Thing(thing.kind, *cell) if is_mark else thing
        self.last = point


class HandleDrag(Gesture):
    """Drags one of the selected thing's `handles`."""

    def __init__(self, scene: "EditorScene", point: Point, handle: str | int) -> None:
        super().__init__(scene, point)
        assert scene.selected
        self._thing, self._handle = scene.selected, handle

    def drag(self, point: Point) -> None:
        source, (kind, number, _) = self.before, self._thing
        if isinstance(self._handle, int):
            self.apply(source.set(("wall", number, "line", self._handle), list(snapped(self.scene, point))))
            return
        x, y = edits.cell_of(source, Thing(kind, number)) or (0, 0)
        arm = complex(point[0] - x - 0.5, point[1] - y - 0.5)

        def turn_to(angle: float) -> float:
            return abs((degrees(phase(arm)) - angle + 180) % 360 - 180)

        if self._handle == "radius":
            source = source.set((kind, number, "radius"), max(0.5, round(2 * abs(arm)) / 2))
        elif self._handle == "cone":
            width = 2 * turn_to(_ahead(self.scene, number))
            source = source.set((kind, number, "cone"), max(10, round(width / 10) * 10))
        else:
            source = source.set((kind, number, "facing"), min(ANGLES, key=lambda way: turn_to(ANGLES[way])))
            source = source.set((kind, number, "range"), max(1, round(abs(arm) - 0.5)))
        self.apply(source)


def snapped(scene: "EditorScene", point: Point) -> Point:
    width, height = scene.source.size
    x, y = min(max(point[0], 0), width), min(max(point[1], 0), height)
    return (round(x * 16) / 16, round(y * 16) / 16) if scene.shifted else scene.segments.snap((x, y))


def wall_at(scene: "EditorScene", point: Point) -> Thing | None:
    return scene.segments.near(point, min(0.3, _GRAB_PIXELS / scene.camera.size))


def handles(scene: "EditorScene") -> dict[str | int, Point]:
    """The knobs of the selected thing: a wall's corners by number, or else by what they set."""
    if not scene.selected or scene.laying or scene.preview.tick:
        return {}
    (kind, number, _), table = scene.selected, scene.source.table
    if kind == "wall":
        return dict(enumerate(table.wall[number].line))

    def out(cell: Cell, length: float, angle: float) -> Point:
        """Drawn in along its arm if it would be out of sight."""
        arm, camera = rect(length, radians(angle)), scene.camera
        tip = cell[0] + 0.5 + arm.real, cell[1] + 0.5 + arm.imag
        view = camera.area.inflate(-2 * _GRAB_PIXELS, -2 * _GRAB_PIXELS)
        shown = view.clipline(camera.middle(cell), camera.pixel(tip))
        return camera.point(shown[1]) if shown else tip

    if kind == "lamp":
        return {"radius": out(table.lamp[number].at, max(0.7, table.lamp[number].radius), 0)}
    if kind != "sentry":
        return {}
    sentry, ahead = table.sentry[number], _ahead(scene, number)
    post, reach = sentry.route[0].at, max(1, sentry.range) + 0.5
    return {
        "aim": out(post, reach, ahead),
        "cone": out(post, max(0.8, (reach - 0.5) / 2), ahead + sentry.cone / 2),
    }


def _ahead(scene: "EditorScene", number: int) -> float:
    showing = scene.preview.showing
    return ANGLES[scene.source.table.sentry[number].facing or (showing and showing.facing(number)) or "s"]


def begin(scene: "EditorScene", point: Point) -> Gesture | None:
    """The left button has gone down on the map."""
    tool, cell = scene.tool, cell_at(point)
    if tool.group == "Paint cells":
        return Painting(scene, point)
    if tool.group == "Thin walls":
        return Drawing(scene, point) if _near_map(scene.source, point) else None
    if tool.name == "erase":
        return Erasing(scene, point)
    reach = _GRAB_PIXELS / scene.camera.size
    if scene.selected and any(each[:2] == scene.selected[:2] for each in edits.things_at(scene.source, cell)):
        reach = min(reach, dist(point, (cell[0] + 0.5, cell[1] + 0.5)))  # A waypoint that is nearer wins.
    for handle, knob in handles(scene).items():
        if dist(knob, point) <= reach:
            return HandleDrag(scene, point, handle)
    if scene.laying:
        return _lay(scene, point)
    found = [each for each in edits.things_at(scene.source, cell) if tool.makes in ("", each.kind)]
    if found:
        return Moving(scene, point, scene.selected if scene.selected in found else found[0])
    if tool.name == "select":
        scene.selected = wall_at(scene, point)
    elif _has_room(scene, cell):
        _place(scene, cell)
    return None


def _near_map(source: Source, point: Point) -> bool:
    return all(-0.5 <= along <= side + 0.5 for along, side in zip(point, source.size, strict=True))


def _has_room(scene: "EditorScene", cell: Cell) -> bool:
    if not edits.on_map(scene.source, cell):
        return False
    character, makes, showing = (
        scene.source.drawn.rows[cell[1]][cell[0]],
        scene.tool.makes,
        scene.preview.showing,
    )
    if makes in MARKS.values() and character in MARKS:
        scene.app.toast(f"The {MARKS[character]} is there. Pick another cell.")
    elif character in "#=c":  # A mark takes the cell's place, so that an exit can be a gap in a wall.
        if makes in MARKS.values() or (makes == "lamp" and character != "#"):
            return True
        scene.app.toast("That cell is not floor. Pick another.")
    elif (
        makes != "lamp"
        and showing
        and scene.preview.current
        and not showing.sketch.level.space.can_stand(cell)
    ):
        scene.app.toast("A wall runs through that cell. Pick another.")
    else:
        return True
    return False


def _place(scene: "EditorScene", cell: Cell) -> None:
    kind = scene.tool.makes
    scene.document.apply(edits.put(scene.source, kind, cell))
    if kind in MARKS.values():
        scene.selected = None
        if kind != "loot":
            scene.suggest_tool()
    else:
        scene.selected = Thing(kind, len(getattr(scene.source.table, kind)) - 1)
        scene.laying = kind == "sentry"


def _lay(scene: "EditorScene", point: Point) -> Gesture | None:
    """The next waypoint. A click on the last one, or on the first, ends the patrol."""
    last, cell = scene.selected, cell_at(point)
    assert last
    if cell in (edits.cell_of(scene.source, last), edits.cell_of(scene.source, last._replace(part=0))):
        scene.laying = False
    elif _has_room(scene, cell):
        scene.document.apply(edits.add_waypoint(scene.source, last, cell))
        scene.selected = last._replace(part=last.part + 1)
    return None
