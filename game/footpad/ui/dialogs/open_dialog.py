"""Opening a level or a map, and the list of those that were opened lately."""

from pathlib import Path

from footpad.errors import FootpadError
from footpad.formats.files.disk import stamp_of
from footpad.formats.importers.kinds import MAP_SUFFIXES
from footpad.formats.level.levels import shipped_levels
from footpad.text import printable
from footpad.ui.dialogs.file_browser import FileBrowser
from footpad.ui.saved.settings import UserSettings
from footpad.ui.shell.shell import Shell

_REMEMBERED = 8


def ask_to_open(app: Shell) -> None:
    def accept(chosen: Path) -> None:
        path = chosen if stamp_of(chosen) else shipped_levels().get(chosen.name.lower())
        if path is None:
            raise FootpadError(f"there is no file {chosen}.")
        app.soon(lambda: app.open_map(path))

    recent = recent_files(app)
    text = "A level, a battle map or a picture of one. You can also drop it on this window."
    folder = recent[0].parent if recent else Path.cwd()
    app.push(FileBrowser(app, "Open", text, folder, (".toml", *MAP_SUFFIXES), accept, recent=recent))


def recent_files(app: Shell) -> list[Path]:
    """The latest first, without any that have gone."""
    names = app.settings.value.recent_files[:_REMEMBERED]
    return [Path(name) for name in names if printable(name) == name and stamp_of(Path(name))]


def remember_file(app: Shell, path: Path | None) -> None:
    """Put a file at the top of the recent ones. Shipped levels are in the menu already."""
    if path is None or not stamp_of(path) or path in shipped_levels().values():
        return
    name = str(path.absolute())

    def remember(settings: UserSettings) -> None:
        settings.recent_files = list(dict.fromkeys([name, *settings.recent_files]))[:_REMEMBERED]

    if printable(name) == name and app.settings.value.recent_files[:1] != [name]:
        app.settings.change(remember)
