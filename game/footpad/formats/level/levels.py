"""Finds and loads level files, and any importable map as one."""

from dataclasses import replace
from importlib.resources import files
from os.path import exists
from pathlib import Path

from footpad.errors import FootpadError, unknown
from footpad.formats.files.disk import read_text
from footpad.formats.files.toml_file import parse_toml
from footpad.formats.importers.by_suffix import (
    import_map,
    is_importable,
    read_picture,
)
from footpad.formats.importers.kinds import MAP_SUFFIXES
from footpad.formats.level.checks import check_length
from footpad.formats.level.reader import LevelReader
from footpad.formats.options.overrides import NO_OVERRIDES, Overrides
from footpad.sim.setup.level import Level
from footpad.text import printable


def shipped_levels() -> dict[str, Path]:
    """The shipped levels by name: those at the top first, then each subfolder's."""
    folder = Path(str(files("footpad.levels")))
    return {file.stem: file for file in [*sorted(folder.glob("*.toml")), *sorted(folder.glob("*/*.toml"))]}


def find_level(name_or_path: str | Path) -> Path:
    """The shipped level with this name, or else the file at this path."""
    shipped, path = shipped_levels(), Path(name_or_path)
    if isinstance(name_or_path, str) and name_or_path.strip().lower() in shipped:
        return shipped[name_or_path.strip().lower()]
    if exists(path) or path.suffix or len(path.parts) > 1:  # noqa: PTH110 (never raises, unlike Path.exists)
        return path
    raise FootpadError(f"{unknown('level', str(name_or_path), shipped)} A file needs its whole name.")


def load_level(
    name_or_path: str | Path, overrides: Overrides = NO_OVERRIDES, *, playable: bool = True
) -> Level:
    """A shipped level, a level file or an importable map. Only a `playable` one needs a start and an exit."""
    path = find_level(name_or_path)
    draft = import_map(path, overrides.walls, overrides.grid) if is_importable(path) else None
    text = draft.text(path.stem, picture=path.name) if draft else read_text(path)
    check_length(text, str(path))
    try:
        file = parse_toml(text, str(path))
    except FootpadError as error:
        hint = f" A map from another program must end in {', '.join(MAP_SUFFIXES)}."
        raise FootpadError(str(error) + hint * (path.suffix.lower() != ".toml")) from None
    if draft:
        file = replace(file, text="")  # its lines are ours, and would mean nothing to the user
    # The level holds its picture's bytes, so that nothing done to the files afterwards changes it.
    imported = draft.picture if draft else None
    reader = LevelReader(
        file, overrides, path.parent, (lambda _: imported.load) if imported else read_picture
    )
    level = reader.level(path.stem, playable=playable)
    notes = tuple(map(printable, draft.notes)) if draft else ()
    return replace(level, source=text, notes=notes, file=path)


def level_from_text(
    text: str,
    overrides: Overrides = NO_OVERRIDES,
    *,
    folder: Path | None = None,
    name: str = "level",
    playable: bool = True,
) -> Level:
    """A level from its file's text. With no folder, it goes without a picture that cannot be found."""
    check_length(text, name)
    file = parse_toml(text.removeprefix("\ufeff").replace("\r\n", "\n"), name)
    return replace(LevelReader(file, overrides, folder).level(name, playable=playable), source=text)
