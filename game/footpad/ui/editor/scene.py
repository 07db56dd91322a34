"""The editor: what each key and click does. `screen.py` draws it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from math import dist

import pygame

from footpad.editing.cast_edits import Reference, add_ally
from footpad.editing.document import Document
from footpad.editing.level_edits import Thing
from footpad.editing.level_source import Source
from footpad.editing.reframing import check_sides, crop
from footpad.errors import FootpadError
from footpad.formats.level.levels import level_from_text
from footpad.sim.setup.level import Level
from footpad.ui.assess.scene import AssessScene
from footpad.ui.board.camera import PANS
from footpad.ui.dialogs.open_dialog import ask_to_open, remember_file
from footpad.ui.editor import gestures
from footpad.ui.editor.cast.creature_picker import CreaturePicker
from footpad.ui.editor.exporting import ask_to_export
from footpad.ui.editor.files import DocumentFiles
from footpad.ui.editor.grid.scene import GridScene
from footpad.ui.editor.long_edit import long_edit
from footpad.ui.editor.prompts import ask_for_prompt
from footpad.ui.editor.screen import EditorScreen
from footpad.ui.editor.tools import TOOLS
from footpad.ui.editor.workspace import Workspace
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Command, Pixel, Ui, wheel_steps
from footpad.ui.shell.shell import Scene, Shell

_TICK_SECONDS = 0.2
_IDLE_SECONDS, _IDLE_FRAME_SECONDS = 0.15, 0.05
_SHIFTS = pygame.K_LSHIFT, pygame.K_RSHIFT


def edit(app: Shell, document: Document | None = None) -> None:
    """Open the editor, on a blank map if there is no document."""
    app.push(EditorScene(app, document or Document(None, app.overrides)))
    remember_file(app, document.path if document else None)


class EditorScene(Scene):
    def __init__(self, app: Shell, document: Document) -> None:
        super().__init__(app)
        self.work, self.files = Workspace(document, app.toast), DocumentFiles(app, document)
        self.gesture: gestures.Gesture | None = None
        self._screen = EditorScreen(app, self.work, self._leave)
        self._drawn: object = None
        self._grabbed: Pixel | None = None
        self._since_tick = self._touched = 0.0
        self._when_ready: Command | None = None
        self._needs_grid = document.has_suggested_grid

    def commands(self) -> Mapping[str, Command]:
        work = self.work
        always: dict[str, Command] = {
            "back": self._back,
            "quit": self.app.quit,
            "open-file": partial(ask_to_open, self.app),
        }
        if not work.document.loaded:
            return always
        pans = {
            action: partial(work.camera.pan, x, y)
            for way, (x, y) in PANS.items()
            for action in (f"pan-{way}", f"scroll-{way}")
        }
        return {
            **always,
            **pans,
            **{f"tool-{name}": partial(work.choose, name) for name in TOOLS},
            "edit": self.play,
            "assess": self.assess,
            "save": partial(self._unhindered, self.files.save),
            "save-as": partial(self._unhindered, self.files.save_as),
            "export": self.export,
            "undo": work.undo,
            "redo": work.document.redo,
            "remove": work.remove,
            "confirm": work.end_chain,
            "zoom-in": partial(work.zoom, 1),
            "zoom-out": partial(work.zoom, -1),
            "centre": work.fit,
            "earlier": lambda: work.slide(work.preview.tick - 1),
            "later": lambda: work.slide(work.preview.tick + 1),
            "pause": partial(setattr, work, "running", not work.running),
            "hint": partial(setattr, work, "show_route", not work.show_route),
        }

    def intercept(self, event: pygame.Event) -> bool:
        work = self.work
        self._touched = self.app.now
        work.check_laying()
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _SHIFTS:
            work.shifted = event.type == pygame.KEYDOWN
        elif self.gesture:
            return self._continue(self.gesture, event)
        elif event.type == pygame.MOUSEBUTTONDOWN and self._screen.side.collidepoint(event.pos):
            return self._drawn != (work.source, work.selected)  # The buttons there are for what has gone.
        return False

    def handle(self, event: pygame.Event) -> None:
        pointer, camera = self.app.pointer, self.work.camera
        on_board = pointer is not None and camera.area.collidepoint(pointer) and self.work.document.loaded
        if event.type == pygame.MOUSEWHEEL and on_board:
            self.work.zoom(wheel_steps(event), pointer)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons[1:]):
            camera.pan(-event.rel[0], -event.rel[1])
        elif event.type == pygame.MOUSEBUTTONDOWN and on_board:
            self._grabbed = event.pos
            if event.button == pygame.BUTTON_LEFT:
                self.gesture = gestures.begin(self.work, camera.point(event.pos))
                self._ask_for_ally()
                self._ask_for_prompt()
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            has_panned = self._grabbed is not None and dist(self._grabbed, event.pos) > 4
            if not has_panned:
                self.work.end_chain()

    def update(self, seconds: float) -> None:
        work = self.work
        if self.files.recover(work.preview.update):
            self._needs_grid = False
            work.suggest_tool()
            return
        if self._needs_grid:
            self._needs_grid = False
            self.app.push(GridScene(self.app, work.document))
            return
        work.shifted = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        if self.app.now - self._touched > _IDLE_SECONDS and not work.running:
            work.preview.make_way(_IDLE_FRAME_SECONDS)
        work.preview.update(0 if self.gesture else seconds)
        self._since_tick += seconds
        if work.running and work.preview.showing and self._since_tick >= _TICK_SECONDS:
            self._since_tick, work.preview.tick = 0, (work.preview.tick + 1) % (work.preview.showing.span + 1)
        if self._when_ready:
            self._when_ready()
        else:
            self.files.update(seconds, busy=self.gesture is not None)

    def draw(self, ui: Ui) -> None:
        self.work.check_laying()
        self._drawn = self.work.source, self.work.selected
        self._screen.draw(ui, self.commands(), self.gesture)

    def close(self) -> None:
        self.work.preview.rest()
        self.files.back_up()

    def holds_back(self, leave: Command) -> bool:
        if self.work.document.dirty:
            self.app.pop_to(self)
            self.gesture = None
            self.files.guard(leave)
        return self.work.document.dirty

    def play(self) -> None:
        self._open(self.app.play_level)

    def assess(self) -> None:
        self._open(lambda level: self.app.push(AssessScene(self.app, level)))

    def export(self) -> None:
        self._open(partial(ask_to_export, self.app, self.work.document), playable=False)

    def _open(self, start: Callable[[Level], object], *, playable: bool = True) -> None:
        """Start on the level as it stands, saved or not."""
        work = self.work
        document, showing = work.document, work.preview.showing
        self._when_ready = None if work.preview.current else partial(self._open, start, playable=playable)
        if self._when_ready:
            return
        if work.preview.trouble or not showing:
            raise FootpadError(work.preview.trouble)
        if problem := next((each for each in showing.problems if playable and each.stops_play), None):
            work.go_to(problem)
            self.app.toast(f"Not yet. {theme.sentence(problem.text)}")
            return
        source = work.source.set(("picture",), None) if showing.board.ground.trouble else work.source
        level = level_from_text(
            source.text, document.overrides, folder=document.folder, name=document.name, playable=playable
        )
        work.laying = False
        work.preview.rest()
        self.files.back_up()
        start(replace(level, file=None if document.dirty else document.path))

    def _unhindered(self, command: Command) -> None:
        """Stop the solver first, since its thread slows everything else."""
        self.work.preview.rest()
        command()

    def _ask_for_ally(self) -> None:
        work, cell = self.work, self.work.ally_wanted_at
        if cell is None:
            return

        def give(source: Source, creature: Reference) -> Source:
            work.selected = Thing("ally", len(source.table.ally))
            return add_ally(source, cell, creature, work.document.folder)

        work.ally_wanted_at = None
        work.preview.rest()
        self.app.push(
            CreaturePicker(self.app, "Who joins the party?", work.document, None, give, for_party=True)
        )

    def _ask_for_prompt(self) -> None:
        cell, self.work.prompt_wanted_at = self.work.prompt_wanted_at, None
        if cell:
            ask_for_prompt(self.app, self.work, cell)

    def _crop(self) -> None:
        work = self.work
        box, work.crop_wanted = work.crop_wanted, None
        if box:
            check_sides(*map(len, box))
            work.choose("select")
            work.selected = None
            long_edit(self.app, work.document, partial(crop, columns=box[0], rows=box[1]))

    def _continue(self, gesture: gestures.Gesture, event: pygame.Event) -> bool:
        """Handle an event during a gesture. Every key is ignored but the one that cancels it."""
        if event.type == pygame.MOUSEMOTION and event.buttons[0]:
            gesture.drag(self.work.camera.point(event.pos))
        elif event.type == pygame.MOUSEMOTION or (event.type == pygame.MOUSEBUTTONUP and event.button == 1):
            self.gesture = None
            gesture.finish()
            self._crop()
        elif event.type == pygame.KEYDOWN and self.app.keys.action(event, ["back"]):
            self.gesture = None
            gesture.apply(gesture.before)
        return event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN)

    def _back(self) -> None:
        work = self.work
        if work.laying or work.trace.corners:
            work.end_chain()
        elif work.selected:
            work.selected = None
        elif work.tool.name != "select" and work.document.loaded:
            work.choose("select")
        else:
            self._leave()

    def _leave(self) -> None:
        self.files.guard(self.app.pop)
