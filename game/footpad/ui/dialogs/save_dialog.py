"""Asks where to save a file, and asks again before replacing one."""

from collections.abc import Callable
from os.path import expanduser, lexists
from pathlib import Path

from footpad.errors import FootpadError
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.shell.shell import Shell


class SaveDialog(TextDialog):
    def __init__(
        self, app: Shell, title: str, text: str, name: str, suffix: str, save: Callable[[Path], object]
    ) -> None:
        super().__init__(app, title, text, name + suffix, self._save_as)
        self._suffix, self._save = suffix, save
        self._confirmed: Path | None = None

    def _save_as(self, name: str) -> None:
        if not (name := name.strip()):
            raise FootpadError("give the file a name.")
        path = Path(expanduser(name if name.lower().endswith(self._suffix) else name + self._suffix))  # noqa: PTH111 (never raises)
        if lexists(path) and path != self._confirmed:
            self._confirmed = path
            raise FootpadError(f"there is already a {path}. Choose OK again to replace it.")
        self._save(path)
        self.app.toast(f"Saved {path.absolute()}")
