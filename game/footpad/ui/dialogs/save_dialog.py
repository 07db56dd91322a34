"""Asks where to save a file, and asks again before replacing one."""

from collections.abc import Callable
from os.path import lexists
from pathlib import Path

from footpad.errors import FootpadError
from footpad.ui.dialogs.file_browser import FileBrowser
from footpad.ui.shell.shell import Shell


class SaveDialog(FileBrowser):
    """`name` has no suffix. It may have a folder, which is then where the browsing starts."""

    def __init__(
        self, app: Shell, title: str, text: str, name: str, suffix: str, save: Callable[[Path], object]
    ) -> None:
        path = Path(name + suffix).absolute()
        super().__init__(app, title, text, path.parent, (suffix,), self._save_as, name=path.name)
        self._suffix, self._save = suffix, save
        self._confirmed: Path | None = None

    def _save_as(self, path: Path) -> None:
        if not path.name.lower().endswith(self._suffix):
            path = path.with_name(path.name + self._suffix)
        if lexists(path) and path != self._confirmed:
            self._confirmed = path
            raise FootpadError(f"there is already a {path.name}. Choose Save again to replace it.")
        self._save(path)
        self.app.toast(f"Saved {path}")
