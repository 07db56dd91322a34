"""Turns a name or a path into a file, for the things that Footpad ships some of."""

from functools import cache
from importlib.resources import files
from os.path import isfile
from pathlib import Path

from footpad.errors import FootpadError, unknown
from footpad.formats.files.paths import path_at


@cache
def shipped_files(kind: str) -> dict[str, Path]:
    """The shipped files of a kind, such as `creature`, by name."""
    folder = Path(str(files("footpad.assets"))) / f"{kind}s"
    return {file.stem: file for file in sorted(folder.glob("*.toml"))}


def find_file(kind: str, name: str | Path, folder: Path | None) -> Path:
    """The shipped file with this name, or else the file at this path from `folder`."""
    shipped = shipped_files(kind)
    if isinstance(name, str) and name.strip().lower() in shipped:
        return shipped[name.strip().lower()]
    path = path_at(folder, str(name))
    if isfile(path) or path.suffix or len(Path(name).parts) > 1:  # noqa: PTH113 (never raises, unlike is_file)
        return path
    raise FootpadError(f"{unknown(kind, str(name), shipped)} A file needs its whole name, with .toml.")
