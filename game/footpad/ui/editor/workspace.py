"""The state that the editor's gestures, inspector and screen share."""

from collections.abc import Callable

from pygame import Rect

from footpad.editing import cast_edits
from footpad.editing import level_edits as edits
from footpad.editing.document import Document
from footpad.editing.level_edits import Thing
from footpad.editing.level_source import Source
from footpad.editing.sketch import Problem
from footpad.editing.wall_edits import WallFinder
from footpad.rules.core.creature import Creature
from footpad.space.cells import Cell
from footpad.ui.board.camera import Camera
from footpad.ui.editor.preview import LivePreview
from footpad.ui.editor.tools import TOOLS
from footpad.ui.editor.tracing import Trace
from footpad.ui.kit.widgets import Pixel

_LARGEST_FIT = 56


class Workspace:
    """A document and how it is being edited: the tool, the selection, the camera and the preview."""

    def __init__(self, document: Document, toast: Callable[[str], object]) -> None:
        self.document, self.preview, self.toast = document, LivePreview(document), toast
        self.camera, self.tool = Camera(Rect(0, 0, 0, 0)), TOOLS["select"]
        self.laying = False
        """Each click adds a waypoint after the selected one."""
        self.running = False
        """The patrols are running in the preview."""
        self.shifted = False
        """Shift is held."""
        self.show_route = True
        self.ally_wanted_at: Cell | None = None
        """A click has asked for an ally here, and the scene is to ask who."""
        self.prompt_wanted_at: Cell | None = None
        """Likewise for a prompt, and its words."""
        self.crop_wanted: tuple[range, range] | None = None
        """A drag has asked to keep only these columns and rows."""
        self.trace = Trace(document)
        self._selected: Thing | None = None
        self._segments, self._segments_of = WallFinder(document.source), document.source
        self._cast: list[tuple[cast_edits.Reference, Creature]] = []
        self._cast_of: Source | None = None
        self._fitted: object = None
        self.suggest_tool()

    @property
    def source(self) -> Source:
        return self.document.source

    @property
    def segments(self) -> WallFinder:
        if self._segments_of is not self.source and self._segments.walls != self.source.table.wall:
            self._segments = WallFinder(self.source)
        self._segments_of = self.source
        return self._segments

    @property
    def cast(self) -> list[tuple[cast_edits.Reference, Creature]]:
        if self._cast_of is not self.source:
            self._cast, self._cast_of = cast_edits.loaded(self.source, self.document.folder), self.source
        return self._cast

    @property
    def selected(self) -> Thing | None:
        """The selected thing, or None if an undo or a reload has removed it."""
        thing = self._selected
        if thing and thing.kind in ("wall", "prompt"):  # These need not be on a cell.
            return thing if thing.number < len(getattr(self.source.table, thing.kind)) else None
        return thing if thing and edits.cell_of(self.source, thing) else None

    @selected.setter
    def selected(self, thing: Thing | None) -> None:
        self._selected = thing

    def choose(self, name: str) -> None:
        self.tool, self.laying = TOOLS[name], False
        self.trace.end()
        if name != "select":
            self.selected = None

    def suggest_tool(self) -> None:
        """Choose the tool for what the level lacks: a picture's walls, a start, an exit, then a sentry."""
        rows = "".join(self.source.drawn.rows)
        table = self.source.table
        is_bare = bool(table.picture) and not table.wall and not rows.strip(".")
        needs = {
            "trace": is_bare,
            "start": "@" not in rows,
            "exit": ">" not in rows,
            "sentry": not table.sentry,
        }
        self.choose(next((name for name, needed in needs.items() if needed), "select"))

    def lay_waypoints(self) -> None:
        self.tool, self.laying = TOOLS["sentry"], not self.laying

    def end_chain(self) -> None:
        """End the patrol or the wall that is being clicked out."""
        self.laying = False
        self.trace.end()

    def check_laying(self) -> None:
        """Stop laying waypoints if no sentry is selected any more."""
        self.laying = self.laying and self.selected is not None and self.selected.kind == "sentry"

    def go_to(self, problem: Problem) -> None:
        """Select the thing that a problem is about, or choose the tool for what is missing."""
        if problem.thing and problem.thing.number < 0:
            self.choose(problem.thing.kind)
        elif problem.cell:
            self.choose("select")
            self.selected = problem.thing
            if not self.camera.cells(-2).collidepoint(problem.cell):
                self.camera.centre = problem.cell

    def place(self, area: Rect) -> None:
        """Fit the map to the view whenever either changes size, and keep some of it in sight."""
        camera, (width, height) = self.camera, self.source.size
        camera.area = area
        if self._fitted != (area.size, width, height):
            self._fitted = area.size, width, height
            self.fit()
        camera.centre = min(max(camera.centre[0], 0), width), min(max(camera.centre[1], 0), height)

    def fit(self) -> None:
        width, height = self.source.size
        self.camera.size, self.camera.centre = self._fitting_size(), (width / 2, height / 2)

    def slide(self, tick: float) -> None:
        self.preview.tick, self.running = max(0, round(tick)), False

    def remove(self) -> None:
        if thing := self.selected:
            self.document.apply(edits.remove(self.source, thing))
            self.selected = thing._replace(part=thing.part - 1) if thing.kind == "sentry" else None

    def _fitting_size(self) -> int:
        area, (width, height) = self.camera.area, self.source.size
        return max(1, min((area.width - 12) // width, (area.height - 12) // height, _LARGEST_FIT))

    def zoom(self, steps: int, about: Pixel | None = None) -> None:
        self.camera.zoom(steps, about, smallest=max(3, self._fitting_size() // 2))

    def undo(self) -> None:
        thing = self.selected
        self.document.undo()
        if thing and self.laying and not self.selected:
            self.selected = thing._replace(part=thing.part - 1)
