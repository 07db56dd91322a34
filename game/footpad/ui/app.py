"""The app: the shell, and which scene each of its requests opens. No scene imports this module."""

from pathlib import Path

from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.errors import FootpadError
from footpad.formats.level.levels import load_level
from footpad.formats.replays import is_replay
from footpad.sim.setup.level import Level
from footpad.ui.dialogs.dialog import Dialog
from footpad.ui.dialogs.open_dialog import remember_file
from footpad.ui.dialogs.settings_dialog import SettingsDialog
from footpad.ui.editor.scene import EditorScene, edit
from footpad.ui.history.session import Session
from footpad.ui.kit import theme
from footpad.ui.play.scene import PlayScene, fresh_seed
from footpad.ui.playback.replay_scene import open_replay
from footpad.ui.shell.shell import Shell


class App(Shell):
    """Opens the window. Push a scene, then `run`, or call `frame` to drive it yourself."""

    def show_error(self, message: str) -> None:
        # A message may begin with a file's name, whose case matters.
        text = theme.sentence(message) if message.partition(" ")[0].isalpha() else message
        self.push(Dialog(self, "That did not work", text, colour=theme.BAD))

    def open_settings(self) -> None:
        if not isinstance(self.scene, SettingsDialog):
            self.push(SettingsDialog(self))

    def open_dropped(self, path: Path) -> None:
        if is_replay(path):
            open_replay(self, path)
        else:
            self.open_map(path)

    def open_map(self, path: Path) -> None:
        """A playable level is played, unless the editor is open. Nothing closes if the file is unreadable."""
        document, level = Document(path, self.overrides), None
        rows = "".join(document.source.drawn.rows)
        if not self._editor and "@" in rows and ">" in rows:
            try:
                level = load_level(path, self.overrides)
            except FootpadError:
                level = None  # The editor says what is wrong, where it can be put right.

        def go() -> None:
            self.pop_to(self.scenes[0])
            if level:
                self.play_level(level)
                remember_file(self, path)
            else:
                edit(self, document)

        self.leave(go)

    def play_level(self, level: Level) -> None:
        scene = PlayScene(self, level, fresh_seed())
        scene.modes.from_editor = bool(self.scenes) and self.scene is self._editor
        self.push(scene)

    def resume_play(self, session: Session) -> None:
        scene = PlayScene(self, session.game.level, session.game.seed)
        scene.adopt(session)
        self.push(scene)

    def edit_played(self, level: Level) -> None:
        """Go back to the editor that play was started from, or else open a new one."""
        if editor := self._editor:
            self.pop_to(editor)
            return
        document = Document(level.file, self.overrides)
        if level.file is None and level.source:
            document.apply(Source.parse(level.source))
        self.pop_to(self.scenes[0])
        edit(self, document)

    @property
    def _editor(self) -> EditorScene | None:
        return next((scene for scene in self.scenes if isinstance(scene, EditorScene)), None)
