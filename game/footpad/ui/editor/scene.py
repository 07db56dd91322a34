"""The editor: what each key and click does. `screen.py` draws it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import dist

import pygame
from pygame import Rect

from footpad.editing import level_edits as edits
from footpad.editing.document import Document
from footpad.editing.level_edits import Thing
from footpad.editing.level_source import Source
from footpad.editing.sketch import Problem
from footpad.editing.wall_edits import WallFinder
from footpad.errors import FootpadError
from footpad.formats.level.levels import level_from_text
from footpad.ui.board.camera import PANS, Camera
from footpad.ui.editor import gestures, opening, screen
from footpad.ui.editor.files import DocumentFiles
from footpad.ui.editor.preview import LivePreview
from footpad.ui.editor.tools import TOOLS
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Command, Pixel, Scroll, Ui
from footpad.ui.shell.shell import App, Scene

_LARGEST_FIT = 56
_TICK_SECONDS = 0.2
_IDLE_SECONDS, _IDLE_FRAME_SECONDS = 0.15, 0.05
_SHIFTS = pygame.K_LSHIFT, pygame.K_RSHIFT


class EditorScene(Scene):
    def __init__(self, app: App, document: Document) -> None:
        super().__init__(app)
        self.document, self.preview, self.files = (
            document,
            LivePreview(document),
            DocumentFiles(app, document),
        )
        self.camera, self.tool = Camera(Rect(0, 0, 0, 0)), TOOLS["select"]
        self.gesture: gestures.Gesture | None = None
        self.laying = False
        """Each click adds a waypoint after the selected one."""
        self.running = self.shifted = False
        self.show_route = True
        self.side, self.side_scroll, self.tool_scroll = Rect(0, 0, 0, 0), Scroll(), Scroll()
        self._selected: Thing | None = None
        self._segments = WallFinder(document.source)
        self._fitted: object = None
        self._drawn: object = None
        self._grabbed: Pixel | None = None
        self._since_tick = self._touched = 0.0
        self._play_when_ready = False
        self.suggest_tool()

    @property
    def source(self) -> Source:
        return self.document.source

    @property
    def segments(self) -> WallFinder:
        if self._segments.walls != self.source.table.wall:
            self._segments = WallFinder(self.source)
        return self._segments

    @property
    def selected(self) -> Thing | None:
        """An undo or a reload can take it away."""
        thing = self._selected
        if thing and thing.kind == "wall":
            return thing if thing.number < len(self.source.table.wall) else None
        return thing if thing and edits.cell_of(self.source, thing) else None

    @selected.setter
    def selected(self, thing: Thing | None) -> None:
        self._selected = thing

    def choose(self, name: str) -> None:
        self.tool, self.laying = TOOLS[name], False
        if name != "select":
            self.selected = None

    def suggest_tool(self) -> None:
        """Whichever the level needs next."""
        rows = "".join(self.source.drawn.rows)
        needs = {"start": "@" not in rows, "exit": ">" not in rows, "sentry": not self.source.table.sentry}
        self.choose(next((name for name, needed in needs.items() if needed), "select"))

    def lay_waypoints(self) -> None:
        self.tool, self.laying = TOOLS["sentry"], not self.laying

    def show(self, problem: Problem) -> None:
        """Take the user to what is wrong, or hand them the tool for what is missing."""
        if problem.thing and problem.thing.number < 0:
            self.choose(problem.thing.kind)
        elif problem.cell:
            self.choose("select")
            self.selected = problem.thing
            if not self.camera.cells(-2).collidepoint(problem.cell):
                self.camera.centre = problem.cell

    def commands(self) -> Mapping[str, Command]:
        always: dict[str, Command] = {
            "back": self._back,
            "quit": self.app.quit,
            "open-file": partial(opening.ask, self.app),
        }
        if not self.document.loaded:
            return always
        pans = {
            action: partial(self.camera.pan, x, y)
            for way, (x, y) in PANS.items()
            for action in (f"pan-{way}", f"scroll-{way}")
        }
        return {
            **always,
            **pans,
            **{f"tool-{name}": partial(self.choose, name) for name in TOOLS},
            "edit": self.play,
            "save": self.files.save,
            "save-as": self.files.save_as,
            "undo": self._undo,
            "redo": self.document.redo,
            "remove": self.remove,
            "confirm": partial(setattr, self, "laying", False),
            "zoom-in": partial(self._zoom, 1),
            "zoom-out": partial(self._zoom, -1),
            "centre": self.fit,
            "earlier": lambda: self.slide(self.preview.tick - 1),
            "later": lambda: self.slide(self.preview.tick + 1),
            "pause": partial(setattr, self, "running", not self.running),
            "hint": partial(setattr, self, "show_route", not self.show_route),
        }

    def intercept(self, event: pygame.Event) -> bool:
        self._touched = self.app.now
        self.laying = self.laying and self.selected is not None and self.selected.kind == "sentry"
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _SHIFTS:
            self.shifted = event.type == pygame.KEYDOWN
        elif self.gesture:
            return self._continue(self.gesture, event)
        elif event.type == pygame.MOUSEBUTTONDOWN and self.side.collidepoint(event.pos):
            return self._drawn != (self.source, self.selected)  # The buttons there are for what has gone.
        return False

    def handle(self, event: pygame.Event) -> None:
        pointer, camera = self.app.pointer, self.camera
        on_board = pointer is not None and camera.area.collidepoint(pointer) and self.document.loaded
        if event.type == pygame.MOUSEWHEEL and on_board:
            self._zoom(max(-3, min(3, event.y)), pointer)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons[1:]):
            camera.pan(-event.rel[0], -event.rel[1])
        elif event.type == pygame.MOUSEBUTTONDOWN and on_board:
            self._grabbed = event.pos
            if event.button == pygame.BUTTON_LEFT:
                self.gesture = gestures.begin(self, camera.point(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            self.laying &= self._grabbed is not None and dist(self._grabbed, event.pos) > 4

    def update(self, seconds: float) -> None:
        if self.files.recover(self.preview.update):
            self.suggest_tool()
            return
        self.shifted = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        if self.app.now - self._touched > _IDLE_SECONDS and not self.running:
            self.preview.make_way(_IDLE_FRAME_SECONDS)
        self.preview.update(0 if self.gesture else seconds)
        self._since_tick += seconds
        if self.running and self.preview.showing and self._since_tick >= _TICK_SECONDS:
            self._since_tick, self.preview.tick = 0, (self.preview.tick + 1) % (self.preview.showing.span + 1)
        if self._play_when_ready:
            self.play()
        else:
            self.files.update(seconds, busy=self.gesture is not None)

    def draw(self, ui: Ui) -> None:
        self.laying = self.laying and self.selected is not None and self.selected.kind == "sentry"
        self._drawn = self.source, self.selected
        screen.draw(self, ui)

    def close(self) -> None:
        self.preview.rest()
        self.files.back_up()

    def holds_back(self, leave: Command) -> bool:
        if self.document.dirty:
            self.app.pop_to(self)
            self.gesture = None
            self.files.guard(leave)
        return self.document.dirty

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

    def play(self) -> None:
        """Play the level as it stands, saved or not."""
        document, showing = self.document, self.preview.showing
        self._play_when_ready = not self.preview.current
        if self._play_when_ready:
            return
        if self.preview.trouble or not showing:
            raise FootpadError(self.preview.trouble)
        if problem := next((each for each in showing.problems if each.stops_play), None):
            self.show(problem)
            self.app.toast(f"Not yet. {theme.sentence(problem.text)}")
            return
        source = self.source.set(("picture",), None) if showing.board.ground.trouble else self.source
        level = level_from_text(source.text, document.overrides, folder=document.folder, name=document.name)
        self.laying = False
        self.preview.rest()
        self.files.back_up()
        opening.play(self.app, replace(level, file=None if document.dirty else document.path))

    def _continue(self, gesture: gestures.Gesture, event: pygame.Event) -> bool:
        """Until a gesture ends, only the mouse is heard, and the key that cancels it."""
        if event.type == pygame.MOUSEMOTION and event.buttons[0]:
            gesture.drag(self.camera.point(event.pos))
        elif event.type == pygame.MOUSEMOTION or (event.type == pygame.MOUSEBUTTONUP and event.button == 1):
            self.gesture = None
            gesture.finish()
        elif event.type == pygame.KEYDOWN and self.app.keys.action(event, ["back"]):
            self.gesture = None
            gesture.apply(gesture.before)
        return event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN)

    def _fitting_size(self) -> int:
        area, (width, height) = self.camera.area, self.source.size
        return max(1, min((area.width - 12) // width, (area.height - 12) // height, _LARGEST_FIT))

    def _zoom(self, steps: int, about: Pixel | None = None) -> None:
        self.camera.zoom(steps, about, smallest=max(3, self._fitting_size() // 2))

    def _undo(self) -> None:
        thing = self.selected
        self.document.undo()
        if thing and self.laying and not self.selected:
            self.selected = thing._replace(part=thing.part - 1)

    def _back(self) -> None:
        if self.laying:
            self.laying = False
        elif self.selected:
            self.selected = None
        elif self.tool.name != "select" and self.document.loaded:
            self.choose("select")
        else:
            self.leave()

    def leave(self) -> None:
        self.files.guard(self.app.pop)
