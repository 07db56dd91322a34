"""Watches the file of the level in play."""

from pathlib import Path

from footpad.editing.document import stamp_of
from footpad.errors import FootpadError
from footpad.formats.importers.by_suffix import is_importable
from footpad.formats.level.levels import load_level
from footpad.sim.setup.level import Level
from footpad.ui.dialogs.dialog import Dialog
from footpad.ui.kit import theme
from footpad.ui.shell.shell import Shell

_POLL_SECONDS = 0.5


class Reloader:
    """Starts a level in play afresh when its file is changed."""

    def __init__(self, app: Shell, level: Level) -> None:
        self._app, self._level = app, level
        self._stamp, self._waited = stamp_of(level.file), 0.0

    def interrupts(self, seconds: float) -> bool:
        """Let time pass. True if another scene is now on top."""
        scene = self._app.scene
        self._poll(seconds)
        return self._app.scene is not scene

    def _poll(self, seconds: float) -> None:
        app, path = self._app, self._level.file
        self._waited += seconds
        if path is None or self._waited < _POLL_SECONDS:
            return
        self._waited, stamp = 0, stamp_of(path)
        if stamp in (None, self._stamp) or is_importable(path):
            return
        self._stamp = stamp
        try:
            level = load_level(path, app.overrides)
        except FootpadError as error:
            text = f"{error}\nPlay goes on with the level as it was."
            app.push(_BrokenDialog(app, path, text))
            return
        if level.source != self._level.source:
            app.pop()
            app.play_level(level)
            app.toast("Restarted, because the level's file changed")


class _BrokenDialog(Dialog):
    """It closes by itself when the file is saved again."""

    def __init__(self, app: Shell, path: Path, text: str) -> None:
        super().__init__(app, "The level's file is broken", text, colour=theme.BAD)
        self._path, self._stamp = path, stamp_of(path)

    def update(self, seconds: float) -> None:
        if stamp_of(self._path) != self._stamp:
            self.app.pop()
