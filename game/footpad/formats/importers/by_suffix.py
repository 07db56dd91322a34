"""Picks the importer for a map file, by its suffix."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from footpad.errors import FootpadError
from footpad.formats.files.pictures import decode, for_play
from footpad.formats.files.toml_file import read_bytes, read_text
from footpad.formats.importers.ascii_map import MapError, read_map
from footpad.formats.importers.draft import Draft

if TYPE_CHECKING:
    from PIL.Image import Image

_UVTT = (".dd2vtt", ".uvtt", ".df2vtt")
_TILED = (".tmx", ".tmj")
MAP_SUFFIXES = (*_UVTT, *_TILED, ".json", ".map", ".txt")

# Keys that only these formats have, for files that are just called .json.
_JSON_SIGNS = {b'"map_size"': ".uvtt", b'"tilewidth"': ".tmj"}


def map_suffix(path: Path) -> str | None:
    """The suffix of the kind of map that a file is, or None if it is not one."""
    suffix = path.suffix.lower()
    if suffix == ".json":
        data = read_bytes(path)
        return next((kind for sign, kind in _JSON_SIGNS.items() if sign in data), None)
    return suffix if suffix in MAP_SUFFIXES else None


def is_importable(path: Path) -> bool:
    return path.suffix.lower() in MAP_SUFFIXES


def import_map(path: Path, wall_layers: Sequence[str] = ()) -> Draft:
    suffix = map_suffix(path)
    try:
        if suffix in _TILED:
            from footpad.formats.importers.tiled.convert import read_tiled

            return read_tiled(path, wall_layers)
        if suffix in _UVTT:
            from footpad.formats.importers.uvtt import read_uvtt

            return read_uvtt(path)
        if suffix == ".map":
            from footpad.formats.importers.moving_ai import read_moving_ai

            return read_moving_ai(path)
        if suffix == ".txt":
            return Draft(list(read_map(read_text(path)).rows))
        raise FootpadError(
            "not a map that can be imported: Universal VTT (.dd2vtt, .uvtt, .df2vtt), Tiled (.tmx, .tmj),"
            " Moving AI (.map) or a drawn map (.txt)."
        )
    except MapError as error:
        raise FootpadError(f"{path}, line {error.line + 1}: {error}") from None
    except FootpadError as error:
        is_placed = str(error).startswith((f"{path}: ", f"{path}, "))
        raise FootpadError(str(error) if is_placed else f"{path}: {error}") from None


def load_picture(path: Path) -> "Image":
    """A picture file, or the picture of an importable map."""
    return read_picture(path)()


def read_picture(path: Path) -> "Callable[[], Image]":
    """Read a picture's files now. The result decodes it, or raises what was wrong with the files."""
    try:
        if not is_importable(path):
            return partial(_decode, read_bytes(path), str(path))
        picture = import_map(path).picture
    except FootpadError as error:
        return partial(_refuse, str(error))
    if picture is None:
        return partial(_refuse, f"{path}: it has no usable picture. Remove the level's picture key.")
    return picture.load


def _decode(data: bytes, label: str) -> "Image":
    return for_play(decode(data, label))


def _refuse(complaint: str) -> "Image":
    raise FootpadError(complaint)
