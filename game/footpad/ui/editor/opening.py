"""The ways into the editor, and from it into play."""

from pathlib import Path

from footpad.editing.document import Document, stamp_of
from footpad.editing.level_source import Source
from footpad.errors import FootpadError
from footpad.formats.importers.by_suffix import is_importable
from footpad.formats.level.levels import find_level, load_level
from footpad.sim.setup.level import Level
from footpad.ui.dialogs.dialog import Dialog
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.editor.files import POLL_SECONDS, typed_path
from footpad.ui.kit import theme
from footpad.ui.shell.shell import App, Scene


def edit(app: App, document: Document | None = None) -> None:
    """Open the editor, on a blank map if there is no document."""
    from footpad.ui.editor.scene import EditorScene

    app.push(EditorScene(app, document or Document(None, app.overrides)))


def play(app: App, level: Level) -> None:
    from footpad.ui.play.scene import PlayScene, fresh_seed

    app.push(PlayScene(app, level, fresh_seed()))


def edit_played(app: App, level: Level) -> None:
    """Leave play: for the editor that it came from, or else for a new one."""
    if editor := _editor(app):
        app.pop_to(editor)
        return
    document = Document(level.file, app.overrides)
    if level.file is None and level.source:
        document.apply(Source.parse(level.source))
    app.pop_to(app.scenes[0])
    edit(app, document)


def open_file(app: App, path: Path) -> None:
    """Play a file that is ready for it, unless the editor is open. Nothing closes if it cannot be read."""
    document, level = Document(path, app.overrides), None
    rows = "".join(document.source.drawn.rows)
    if not _editor(app) and "@" in rows and ">" in rows:
        try:
            level = load_level(path, app.overrides)
        except FootpadError:
            level = None  # The editor says what is wrong, where it can be put right.

    def go() -> None:
        app.pop_to(app.scenes[0])
        if level:
            play(app, level)
        else:
            edit(app, document)

    app.leave(go)


def ask(app: App) -> None:
    """For those who would rather type a file's name than drop it on the window."""

    def accept(text: str) -> None:
        path = find_level(str(typed_path(text)))
        if stamp_of(path) is None:
            raise FootpadError(f"there is no file {path.absolute()}.")
        app.soon(lambda: open_file(app, path))

    text = "Drop a level or a battle map on this window, or type its path."
    app.push(TextDialog(app, "Open", text, "", accept))


class Reloader:
    """Starts a level in play afresh when its file is changed."""

    def __init__(self, app: App, level: Level) -> None:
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
        if path is None or self._waited < POLL_SECONDS:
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
            play(app, level)
            app.toast("Restarted, because the level's file changed")


class _BrokenDialog(Dialog):
    """It closes by itself when the file is saved again."""

    def __init__(self, app: App, path: Path, text: str) -> None:
        super().__init__(app, "The level's file is broken", text, colour=theme.BAD)
        self._path, self._stamp = path, stamp_of(path)

    def update(self, seconds: float) -> None:
        if stamp_of(self._path) != self._stamp:
            self.app.pop()


def _editor(app: App) -> Scene | None:
    from footpad.ui.editor.scene import EditorScene

    return next((scene for scene in app.scenes if isinstance(scene, EditorScene)), None)
