"""The monster files that the user has opened. They are remembered in the settings, for every level."""

from functools import lru_cache
from pathlib import Path

from footpad.errors import FootpadError
from footpad.formats.creature.monsters import Imported, sound_monsters
from footpad.formats.files.disk import stamp_of
from footpad.ui.saved.settings import UserSettings
from footpad.ui.shell.shell import Shell

_REMEMBERED = 5


def open_monster_file(app: Shell, path: Path) -> None:
    path = path.absolute()
    monsters, faults = _read(path, stamp_of(path))
    if not monsters:
        raise FootpadError(faults[0])

    def remember(settings: UserSettings) -> None:
        settings.monster_files = list(dict.fromkeys([str(path), *settings.monster_files]))[:_REMEMBERED]

    app.settings.change(remember)
    if faults:
        app.toast(f"{len(faults)} of its monsters cannot be read. {faults[0]}")


def remembered_monsters(app: Shell) -> dict[Path, list[Imported]]:
    """The newest file first. One that has gone or been damaged has no monsters."""
    found: dict[Path, list[Imported]] = {}
    for path in map(Path, app.settings.value.monster_files[:_REMEMBERED]):
        try:
            found[path] = _read(path, stamp_of(path))[0]
        except FootpadError:
            found[path] = []
    return found


@lru_cache(maxsize=_REMEMBERED)
def _read(path: Path, stamp: object) -> tuple[list[Imported], list[str]]:
    return sound_monsters(path)
