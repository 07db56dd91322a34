"""Scenes, and the shell that stacks them in the window and feeds them input and time."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

import pygame

from footpad.errors import FootpadError
from footpad.formats.options.overrides import NO_OVERRIDES, Overrides
from footpad.sim.setup.level import Level
from footpad.ui.board.tokens import token_troubles_to
from footpad.ui.history.session import Session
from footpad.ui.kit import layout, theme
from footpad.ui.kit.keys import Keys
from footpad.ui.kit.sounds import Speaker
from footpad.ui.kit.widgets import Button, Command, Hotspot, Pixel, Ui
from footpad.ui.saved.file import SavedFile
from footpad.ui.saved.progress import Progress
from footpad.ui.saved.settings import TEXT_SCALES, UserSettings
from footpad.ui.shell.display import USUAL, open_window
from footpad.ui.shell.held_keys import HeldKeys

_TOAST_SECONDS = 2.5
_BUSY_SECONDS = 0.011
"""Work that can wait is done only this far into a frame, which leaves a margin for a busy machine."""


def is_click(event: pygame.Event) -> bool:
    return bool(event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT)


class Scene:
    """One screen of the window. Scenes are stacked, and only the top one gets input and time."""

    overlay = False
    """Whether the scene beneath is drawn too, as it is behind a dialog."""

    def __init__(self, app: "Shell") -> None:
        self.app = app

    def commands(self) -> Mapping[str, Command]:
        """What each action of the key table does here."""
        return {"back": self.app.pop}

    def key_button(self, label: str, action: str, on: bool = False) -> Button:
        """A button that does what the action's key does."""
        return Button(label, lambda: self.commands()[action](), action, on)

    def intercept(self, event: pygame.Event) -> bool:
        """See an event before the key bindings and widgets do. Return True to keep it from them."""
        return False

    def handle(self, event: pygame.Event) -> None:
        """An event that no key binding or widget took."""

    def update(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def work_ahead(self, deadline: float) -> None:
        """The frame is on the screen. Fill caches for the next, until `perf_counter` is at `deadline`."""

    def holds_back(self, leave: Command) -> bool:
        """Return True to stop the scene being closed, because it has unsaved work.

        It must then ask the user what to do, and call `leave` if they agree to go.
        """
        return False

    def close(self) -> None:
        """Called once the scene has been taken off the stack."""


class Shell(ABC):
    """The app as a scene sees it: the stack of scenes, toasts, sound and the user's saved files.

    It knows no particular scene. A scene that leads to one which it cannot import calls one of the abstract
    methods, and `App` opens the right one.
    """

    def __init__(self, overrides: Overrides = NO_OVERRIDES, size: Pixel = USUAL) -> None:
        self.window = open_window(size)
        self.surface = self.window.get_surface()
        self.overrides = overrides
        self._soon: list[Command] = []
        self.settings = SavedFile("settings.toml", UserSettings, self._complain)
        self.progress = SavedFile("progress.toml", Progress, self._complain)
        self.keys, self.text_scale = Keys(self.settings.value.keys), self.settings.value.text_scale
        self.speaker = Speaker()
        self.scenes: list[Scene] = []
        self.pointer: Pixel | None = None
        self.now = 0.0
        self.ui = Ui(self.surface, 1, self.keys)
        """The top scene's widgets, as last drawn."""
        self._drawn: Scene | None = None
        self._dragged: Hotspot | None = None
        self._toast = "", 0.0
        self._held = HeldKeys()

    @abstractmethod
    def show_error(self, message: str) -> None:
        """Open a dialog that says what went wrong."""

    @abstractmethod
    def open_settings(self) -> None:
        """Open the settings dialog, unless it is already on top."""

    @abstractmethod
    def open_dropped(self, path: Path) -> None:
        """Open a file that was dropped on the window: a replay, a level or a battle map."""

    @abstractmethod
    def open_map(self, path: Path) -> None:
        """Close what is open, and play or edit a level or a battle map."""

    @abstractmethod
    def play_level(self, level: Level) -> None:
        """Start playing a level, with a new seed."""

    @abstractmethod
    def resume_play(self, session: Session) -> None:
        """Start playing from the end of a run's history."""

    @abstractmethod
    def edit_played(self, level: Level) -> None:
        """Leave play, and edit the level that was being played."""

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def scale(self) -> float:
        width, height = self.surface.size
        return max(0.9, min(width / USUAL[0], height / USUAL[1]) ** 0.75) * self.text_scale

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def pop(self) -> None:
        self.scenes.pop().close()

    def pop_to(self, scene: Scene | None) -> None:
        """Close everything above a scene; with None, everything."""
        while self.scenes and self.scene is not scene:
            self.pop()

    def leave(self, then: Command) -> None:
        """Run a command that closes scenes. A scene with unsaved work asks the user first."""
        if not any(scene.holds_back(then) for scene in self.scenes[::-1]):
            then()

    def quit(self) -> None:
        self.leave(lambda: self.pop_to(None))

    def toast(self, text: str) -> None:
        """Say something briefly, without stopping play. With no text, take back what was said."""
        self._toast = text, self.now + _TOAST_SECONDS + len(text) / 30

    def soon(self, command: Command) -> None:
        """Run a command after the current event has been handled, and any dialog it answered has shut."""
        self._soon.append(command)

    def sound(self, names: Iterable[str | None]) -> None:
        if not self.settings.value.mute:
            self.speaker.play(names)

    def toggle(self, setting: str) -> None:
        on = not getattr(self.settings.value, setting)
        self.settings.change(lambda settings: setattr(settings, setting, on))
        self.toast(f"{theme.title(setting)}: {'on' if on else 'off'}")
        if setting == "full_screen" and on:
            self.window.set_fullscreen(desktop=True)
        elif setting == "full_screen":
            self.window.set_windowed()

    def _complain(self, message: str) -> None:
        def fail() -> None:
            raise FootpadError(message)

        self.soon(fail)

    def _catch_up(self) -> None:
        while self._soon and self.scenes:
            with self.showing_errors():
                self._soon.pop(0)()

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show a FootpadError in a dialog, and carry on."""
        try:
            yield
        except FootpadError as error:
            self.show_error(str(error))

    def run(self) -> None:
        clock = pygame.Clock()
        self.speaker.open()
        if self.settings.value.full_screen:
            self.window.set_fullscreen(desktop=True)
        shown: list[Scene] = []
        while self.scenes:
            if (full := [scene for scene in self.scenes if not scene.overlay]) != shown:
                shown = full
                settle_memory()
            self.frame(min(clock.tick(60) / 1000, 0.1))
        self.window.destroy()

    def frame(self, seconds: float = 1 / 60) -> None:
        began = perf_counter()
        self.now += seconds
        self._catch_up()
        keyed_in = None
        for event in self._held.meant(pygame.event.get()):
            if event.type == pygame.KEYMAPCHANGED:
                layout.forget()
            # The key that opens a text field must not also be typed into it.
            if self.scenes and not (event.type == pygame.TEXTINPUT and keyed_in not in (None, self.scene)):
                keyed_in = self.scene if event.type == pygame.KEYDOWN else None
                with self.showing_errors():
                    self._dispatch(event)
                self._catch_up()
        if self.scenes:
            with self.showing_errors():
                self.scene.update(seconds)
            self._draw()
            self.window.flip()
            with self.showing_errors():
                self.scene.work_ahead(began + _BUSY_SECONDS)

    def _draw(self) -> None:
        self.surface = self.window.get_surface()
        first = max((n for n, scene in enumerate(self.scenes) if not scene.overlay), default=0)
        for scene in self.scenes[first:]:
            self.ui = Ui(self.surface, self.scale, self.keys, self.pointer if scene is self.scene else None)
            self.ui.covered = self._toast_box(self.ui)
            with token_troubles_to(self.toast):
                scene.draw(self.ui)
        self._drawn = self.scene
        if box := self._toast_box(ui := self.ui):
            ui.box(box, theme.PANEL, theme.GOLD)
            ui.paragraph(self._toast[0], box.inflate(-ui.px(28), -ui.px(14)).topleft, ui.px(520))

    def _toast_box(self, ui: Ui) -> pygame.Rect | None:
        text, until = self._toast
        if not text or until <= self.now:
            return None
        lines = ui.lines(text, ui.px(520))
        inner = pygame.Rect(0, 0, max(map(ui.width, lines)), len(lines) * ui.line_height())
        inner.bottom = self.surface.height - ui.px(128)  # above the buttons, and clear of a level's prompts
        inner.centerx = max(ui.px(290), (self.surface.width - ui.px(330)) // 2)
        return inner.inflate(ui.px(28), ui.px(14))

    def _dispatch(self, event: pygame.Event) -> None:
        # Input can outrun drawing, and must not reach the last scene's widgets.
        if self._drawn is not self.scene:
            self._draw()
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.pointer = self.ui.pointer = event.pos
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = None
        if self.scene.intercept(event):
            return
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.open_dropped(Path(event.file))
        elif not (self._press(event) if event.type == pygame.KEYDOWN else self._point(event)):
            self.scene.handle(event)

    def _press(self, event: pygame.Event) -> bool:
        commands = {
            "larger-text": lambda: self.resize_text(0.1),
            "smaller-text": lambda: self.resize_text(-0.1),
            "full-screen": lambda: self.toggle("full_screen"),
            "mute": lambda: self.toggle("mute"),
            "settings": self.open_settings,
            **self.scene.commands(),
        }
        if action := self.keys.action(event, commands):
            commands[action]()
        return action is not None

    def _point(self, event: pygame.Event) -> bool:
        spot = None
        if is_click(event):
            spot = self.ui.spot_at(event.pos)
            self._dragged = spot if spot and spot.drags else None
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragged = None
        elif event.type == pygame.MOUSEMOTION and self._dragged:
            spot = next((each for each in self.ui.spots if each.label == self._dragged.label), None)
        elif event.type == pygame.MOUSEWHEEL and self.pointer:
            for area, scroll in reversed(self.ui.scrolls):  # the innermost first
                if area.collidepoint(self.pointer):
                    scroll.offset -= event.y * self.ui.px(48)
                    return True
        if spot and spot.command:
            spot.command()
        return spot is not None

    def resize_text(self, change: float) -> None:
        self.text_scale = min(max(round(self.text_scale + change, 1), TEXT_SCALES[0]), TEXT_SCALES[1])
        self.settings.change(lambda settings: setattr(settings, "text_scale", self.text_scale))
        self.toast(f"Text size {self.text_scale:.0%}")


def settle_memory() -> None:
    """Exempt all that is loaded from garbage collection, whose scans would stall a frame now and then."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    # Plans arrive in thousands of pieces, which would bring on a full scan every few seconds.
    gc.set_threshold(*gc.get_threshold()[:2], 1_000)
