"""Picks the importer for a map file: by its suffix, or for JSON by its keys."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from footpad.errors import FootpadError
from footpad.formats.files.disk import read_bytes, read_text
from footpad.formats.files.pictures import decode_for_play
from footpad.formats.importers import kinds
from footpad.formats.importers.ascii_map import MapError, read_map
from footpad.formats.importers.draft import Draft
from footpad.formats.importers.kinds import Kind, kind_by_keys, kind_by_name
from footpad.formats.importers.reading import parse_json
from footpad.formats.options.overrides import NO_GRID, GridChoice

if TYPE_CHECKING:
    from PIL.Image import Image


def is_importable(path: Path) -> bool:
    return path.suffix.lower() in kinds.MAP_SUFFIXES


def is_picture(path: Path) -> bool:
    return kind_by_name(path) is kinds.PICTURE


def holds_picture(path: Path) -> bool:
    """Whether a level that names this file as its picture means the picture inside another program's map."""
    return is_importable(path) and not is_picture(path)


def import_map(path: Path, wall_layers: Sequence[str] = (), grid: GridChoice = NO_GRID) -> Draft:
    try:
        if grid.is_given and not is_picture(path):
            raise FootpadError("only a plain picture takes a size of cell, a count of cells or an offset.")
        return _read(path, wall_layers, grid)
    except MapError as error:
        complaint = f"{path}, line {error.line + 1}: {error}"
    except FootpadError as error:
        is_placed = str(error).startswith((f"{path}: ", f"{path}, "))
        complaint = str(error) if is_placed else f"{path}: {error}"
    raise FootpadError(_mislabelled(path) or complaint)


def _read(path: Path, wall_layers: Sequence[str], grid: GridChoice) -> Draft:
    kind, table = kind_by_name(path), None
    if kind is kinds.UVTT or path.suffix.lower() == ".json":
        table = parse_json(read_bytes(path), kind.name if kind else "JSON file")
        kind = kind or kind_by_keys(table)
    # Each importer is loaded only when it is needed, as some bring heavy libraries.
    match kind:
        case kinds.PICTURE:
            from footpad.formats.importers.plain_picture.convert import read_plain_picture

            return read_plain_picture(path, grid)
        case kinds.UVTT:
            from footpad.formats.importers.uvtt import read_uvtt

            return read_uvtt(table, path)
        case kinds.FOUNDRY:
            from footpad.formats.importers.foundry.convert import read_foundry

            return read_foundry(table, path)
        case kinds.ONE_PAGE:
            from footpad.formats.importers.one_page import read_one_page

            return read_one_page(table)
        case kinds.TILED:
            from footpad.formats.importers.tiled.convert import read_tiled

            return read_tiled(path, wall_layers)
        case kinds.MOVING_AI:
            from footpad.formats.importers.moving_ai import read_moving_ai

            return read_moving_ai(path)
        case kinds.DRAWN:
            return Draft(list(read_map(read_text(path)).rows))
    raise FootpadError(f"not a map that can be imported. {kinds.WHAT_WE_READ}.")


def _mislabelled(path: Path) -> str | None:
    """The complaint about a file that could not be read, if that is because it is of another kind."""
    data, table = b"", None
    with suppress(FootpadError):
        data = read_bytes(path)
        table = parse_json(data, "")
    expected: Kind | None = kind_by_keys(table) if path.suffix.lower() == ".json" else kind_by_name(path)
    found = kinds.what_it_is(data, table, expected)
    return found and f"{path}: not a whole {expected.name if expected else 'map'}, but {found}."


def load_picture(path: Path) -> "Image":
    """A picture file, or the picture of an importable map."""
    return read_picture(path)()


def read_picture(path: Path) -> "Callable[[], Image]":
    """Read a picture's files now. The result decodes it, or raises what was wrong with the files."""
    try:
        if not holds_picture(path):
            return partial(decode_for_play, read_bytes(path), str(path))
        picture = import_map(path).picture
    except FootpadError as error:
        return partial(_refuse, str(error))
    if picture is None:
        return partial(_refuse, f"{path}: it has no usable picture. Remove the level's picture key.")
    return picture.load


def _refuse(complaint: str) -> "Image":
    raise FootpadError(complaint)
